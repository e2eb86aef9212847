; An Inno Setup 6.3 installer for the user's own folders. Untested. Run build_app.py first, then:
;     iscc /DVersion=0.2.0 packaging\windows\atomic-desktop.iss
#define Program "{app}\atomic-desktop.exe"
#define FileType "AtomicDesktop.Encounter"

[Setup]
AppId=AtomicDesktop
AppName=Atomic Desktop
AppVersion={#Version}
DefaultDirName={autopf}\Atomic Desktop
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
DisableProgramGroupPage=yes
UninstallDisplayIcon={#Program}
OutputDir=..\..\dist
OutputBaseFilename=atomic-desktop-{#Version}-setup

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\..\dist\atomic-desktop\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Atomic Desktop"; Filename: "{#Program}"

[Registry]
Root: HKA; Subkey: "Software\Classes\.atomic"; ValueType: string; ValueData: "{#FileType}"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\{#FileType}"; ValueType: string; ValueData: "Atomic Desktop encounter"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\{#FileType}\DefaultIcon"; ValueType: string; ValueData: "{#Program},0"
Root: HKA; Subkey: "Software\Classes\{#FileType}\shell\open\command"; ValueType: string; ValueData: """{#Program}"" ""%1"""

[Run]
Filename: "{#Program}"; Description: "Open Atomic Desktop"; Flags: postinstall nowait skipifsilent
