"""Sets up Atomic Desktop inside this checkout, and opens it.

    python3 packaging/start.py [FILE]           opens the app
    python3 packaging/start.py test [ARGS...]   runs the tests without a display

Only the first start needs a network. Everything but Linux's own libraries goes into .venv.
"""

import ctypes
import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST, NEWEST = (3, 11), (3, 14)
# This comes first, because an old Python cannot run the rest. It must still parse it: no `:=`.
if not OLDEST <= sys.version_info[:2] <= NEWEST:
    sys.exit(
        "Atomic Desktop needs Python 3.11 to 3.14, and this is " + sys.version.split()[0] + ".\n"
        "Start it with one of those, such as: python3.13 packaging/start.py"
    )

ROOT = Path(__file__).resolve().parent.parent

# Each library that Qt loads, with its package for apt and for pacman.
# dnf and zypper find a package from the name of the library.
DRAWING = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "zstd"),
}
X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil"),
    "libxcb-render.so.0": ("libxcb-render0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}
WAYLAND = {
    "libwayland-client.so.0": ("libwayland-client0", "wayland"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
}
LIBRARIES = DRAWING | X11 | WAYLAND
FONT = "a font"
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")

# Each package manager's way to install, and its package with a font.
MANAGERS = {
    "apt-get": ("install -y --no-install-recommends", "fonts-dejavu-core"),
    "dnf": ("install -y", "dejavu-sans-fonts"),
    "pacman": ("-S --needed --noconfirm", "ttf-dejavu"),
    "zypper": ("--non-interactive install", "dejavu-fonts"),
}


def main(arguments: list[str]) -> int:
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    testing = arguments[:1] == ["test"]
    if sys.platform == "linux":
        provide_libraries(testing)
    provide_environment(testing)
    if testing:
        os.chdir(ROOT)
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        return hand_over([program("python"), "-m", "pytest", *arguments[1:]])
    return hand_over([program("atomic-desktop"), *arguments])


def program(name: str) -> str:
    return str(ROOT / ".venv" / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}"))


def hand_over(command: list[str]) -> int:
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


def succeeds(command: list[str], quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, capture_output=quietly, check=False).returncode == 0
    except OSError:
        return False


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def provide_environment(testing: bool) -> None:
    folder, python = ROOT / ".venv", program("python")
    pins = ROOT / "packaging" / "constraints.txt"
    record = folder / "installed.txt"
    recipe = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + pins.read_bytes()
    wanted = [hashlib.sha256(recipe).hexdigest(), *(["dev"] if testing else [])]
    installed = record.read_text().split() if record.exists() else []
    if set(wanted) <= set(installed) and Path(python).exists():
        return

    if not succeeds([python, "-m", "pip", "--version"], quietly=True):
        make_environment(folder)
    say("Installing the Python packages. This happens once, and takes a minute or two.")
    record.unlink(missing_ok=True)
    install = [python, "-m", "pip", "install", "--disable-pip-version-check", "-c", str(pins)]
    if not succeeds([*install, "-e", f"{ROOT}[dev]" if testing else str(ROOT)]):
        sys.exit("The packages could not be installed; pip says why above. Is the network up?")
    record.write_text("\n".join(wanted))


def make_environment(folder: Path) -> None:
    if not (importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip")):
        package = f"python3.{sys.version_info[1]}-venv"
        if package_manager() != "apt-get":
            sys.exit("This Python lacks its venv or ensurepip module. Install a complete Python.")
        install_or_exit("This Python lacks its venv module.", "apt-get", [package])
    say(f"Making an environment in {folder}")
    # Only what is surely a broken environment is emptied first.
    clear = ["--clear"] if (folder / "pyvenv.cfg").exists() else []
    if not succeeds([sys.executable, "-m", "venv", *clear, str(folder)]):
        sys.exit(f"No environment could be made in {folder}; Python says why above.")


def provide_libraries(testing: bool) -> None:
    display = {} if testing else X11 | (WAYLAND if "WAYLAND_DISPLAY" in os.environ else {})
    missing = [name for name in DRAWING | display if not loads(name)]
    if not has_font():
        missing.append(FONT)
    if not missing:
        return
    problem = f"Qt needs {', '.join(missing)}."
    manager = package_manager()
    if manager:
        install_or_exit(problem, manager, sorted({package(manager, name) for name in missing}))
    else:
        say(f"{problem} If the start fails, install that with this system's package manager.")


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        # One that only lacks another library is there, and installing it again would not help.
        return not str(error).startswith(library)
    return True


def has_font() -> bool:
    return any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in FONT_FOLDERS)


def package_manager() -> str | None:
    return next(filter(shutil.which, MANAGERS), None)


def package(manager: str, need: str) -> str:
    if need == FONT:
        return MANAGERS[manager][1]
    apt, pacman = LIBRARIES[need]
    return {"apt-get": apt, "pacman": pacman}.get(manager, f"{need}()(64bit)")


def install_or_exit(problem: str, manager: str, packages: list[str]) -> None:
    root = os.geteuid() == 0
    commands = [[manager, *MANAGERS[manager][0].split(), *packages]]
    if manager == "apt-get":
        commands.insert(0, [manager, "update"])
    commands = [command if root else ["sudo", *command] for command in commands]
    shown = "".join(f"\n    {shlex.join(command)}" for command in commands)

    can_ask = sys.stdin is not None and sys.stdin.isatty()
    if root or (shutil.which("sudo") and (can_ask or succeeds(["sudo", "-n", "true"], True))):
        say(f"{problem} Installing with:{shown}")
        # One stale source makes an update fail, though the install may still work.
        if [succeeds(command) for command in commands][-1]:
            return
    sys.exit(f"{problem} Run this, and then start again:{shown}")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
