"""Installs the last commit from a wheel and from git, and runs each away from the checkout.

Each goes into a temporary environment of its own. It needs git and a network.
"""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from scratch import new_environment, pip, run
from smoke import smoke_test
from start import ROOT, say

SELF_TEST = ROOT / "packaging" / "app" / "self_test.py"


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    with TemporaryDirectory() as name:
        work = Path(name)
        source = work / "source"
        run("git", "clone", "--quiet", ROOT, source, folder=work)
        for way in ("wheel", "git"):
            programs = new_environment(work / way)
            if way == "wheel":
                pip(programs, "wheel", "--no-deps", "--wheel-dir", work, source)
                pip(programs, "install", *work.glob("*.whl"))
            else:
                pip(programs, "install", f"git+{source.as_uri()}")
            smoke_test(source, programs, [programs / "python", "-I", SELF_TEST])
    say("Both the wheel and the install from git work.")


if __name__ == "__main__":
    main()
