# PyInstaller's recipe for all three systems. Run it through packaging/build_app.py.
import shutil
import subprocess
import sys
import sysconfig
from fnmatch import fnmatch
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImageReader

HERE = Path(SPECPATH)
PACKAGE = Path(find_spec("atomic_desktop").origin).parent
QTAWESOME = Path(find_spec("qtawesome").origin).parent
# PyInstaller would run this first in every process, and so load Qt into a forecast's workers.
QT_HOOK = Path(find_spec("PyInstaller").origin).parent / "hooks" / "rthooks" / "pyi_rth_pyside6.py"
FILE_TYPE = "org.atomic-desktop.encounter"

# Qt's plug-ins that the app has no use for. Each would bring its libraries: GTK, QML and more.
UNUSED_PLUGINS = (
    "egldeviceintegrations/*", "generic/*", "networkinformation/*", "tls/*", "xcbglintegrations/*",
    "wayland-graphics-integration-*", "*qgtk3*", "*qpdf*", "*virtualkeyboard*", "*qeglfs*",
    "*qlinuxfb*", "*qminimal*", "*qvkkhrdisplay*", "*qvnc*",
)
# Every Linux has these, and its graphics drivers fail with older ones than its own.
LEFT_TO_THE_SYSTEM = ("libstdc++.so.6", "libgcc_s.so.1")


def without_unused_plugins():
    """They must go before the analysis, which follows each plug-in to its libraries."""
    from PyInstaller.utils.hooks.qt import pyside6_library_info as qt

    collect = qt.collect_plugins

    def wanted(plugin):
        name = "/".join(Path(plugin).parts[-2:])
        return not any(fnmatch(name, pattern) for pattern in UNUSED_PLUGINS)

    qt.collect_plugins = lambda kind: [it for it in collect(kind) if wanted(it[0])]


def icon(name, side):
    reader = QImageReader(str(PACKAGE / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(side, side))
    path = str(Path(workpath, name))
    if not reader.read().save(path):
        sys.exit(f"Qt could not write {path}")
    return path


def licences(binaries):
    """As rows for COLLECT. The Python packages bring their own."""
    texts = {path.name: path for path in (HERE / "licences").iterdir()}
    homes = sysconfig.get_path("stdlib"), sys.base_prefix
    texts["Python.txt"] = next(it for home in homes for it in Path(home).glob("LICENSE.txt"))
    if shutil.which("dpkg-query"):
        system = [f"*/{name}" for name, path, _ in binaries if path.startswith(("/lib", "/usr/lib"))]
        owners = subprocess.run(["dpkg-query", "-S", *system], capture_output=True, text=True)
        for package in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
            if (text := Path("/usr/share/doc", package, "copyright")).is_file():
                texts[f"system/{package}.txt"] = text
    return [(f"licences/{name}", str(path), "DATA") for name, path in texts.items()]


drawing = QGuiApplication(["spec", "-platform", "offscreen"])
ICO, ICNS = icon("icon.ico", 256), icon("icon.icns", 1024)

# Many modules are imported only when they are first needed, so all are named here.
modules = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
]
# render/paint/icons.py finds qtawesome's folder and reads one font, without importing it.
font = [(str(path), "qtawesome/fonts") for path in QTAWESOME.glob("fonts/materialdesignicons6-*")]
without_unused_plugins()
analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(HERE), str(QT_HOOK.parent)],
    hiddenimports=[*modules, QT_HOOK.stem],
    datas=[
        *collect_data_files("atomic_desktop"),
        # The version for About, and the licences of the libraries.
        *copy_metadata("atomic-desktop", recursive=True),
        (str(QTAWESOME / "__init__.py"), "qtawesome"),
        *font,
    ],
    excludes=["qtawesome", "qtpy", "PySide6.QtNetwork", "readline", "setuptools", "tkinter"],
)
code = PYZ(analysis.pure)
programs = [
    EXE(
        code,
        [it for it in analysis.scripts if it[0] != QT_HOOK.stem],
        exclude_binaries=True,
        name=name,
        console=console,
        icon={"win32": ICO, "darwin": ICNS}.get(sys.platform),
        upx=False,
    )
    for name, console in (("atomic-encounter", True), ("atomic-desktop", False))
]
binaries = [it for it in analysis.binaries if it[0] not in LEFT_TO_THE_SYSTEM]
folder = COLLECT(
    *programs,
    binaries,
    licences(binaries),
    # The app is in English only.
    [it for it in analysis.datas if not it[0].endswith(".qm")],
    name="atomic-desktop",
    upx=False,
)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Atomic Desktop.app",
        icon=ICNS,
        bundle_identifier="org.atomic-desktop.app",
        version=version("atomic-desktop"),
        info_plist={
            "CFBundleExecutable": "atomic-desktop",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Atomic Desktop encounter",
                    "CFBundleTypeIconFile": "icon.icns",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [FILE_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": FILE_TYPE,
                    "UTTypeDescription": "Atomic Desktop encounter",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["atomic"]},
                }
            ],
        },
    )
