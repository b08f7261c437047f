"""The command line that starts the Java program."""

import os
import re
import shutil
from pathlib import Path

from ._errors import JavaError

BUNDLE = Path(__file__).parent / "java"
INSTALL = (
    "mixrate needs Java 17 or later. Install it with `conda install -c conda-forge openjdk`, "
    "`sudo apt install default-jre-headless`, `brew install --cask temurin` or "
    "`winget install EclipseAdoptium.Temurin.21.JRE`; or set JAVA_HOME to one that you have."
)
_OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "MIXRATE_JAVA_OPTS")


def command() -> list[str]:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=os.path.join(home, "bin") if home else None)
    if java is None:
        raise JavaError((f"JAVA_HOME is {home}, which has no bin/java. " if home else "Java is missing. ") + INSTALL)
    options = [f"@{BUNDLE / 'bin' / 'jvm.options'}"]
    # Java refuses two collectors, and the user's options, or a file that they name, may pick one.
    if not any(re.search(r"Use\w+GC|AggressiveHeap|File=|Flags=|@", os.getenv(name, "")) for name in _OPTION_VARIABLES):
        options += [f"@{BUNDLE / 'bin' / name}" for name in ("collector.options", "server.options")]
    options += os.getenv("MIXRATE_JAVA_OPTS", "").split()
    return [java, *options, "-jar", str(BUNDLE / "lib" / "mixrate.jar"), "serve"]


def environment() -> dict[str, str]:
    """Java reads the names of files in the locale's encoding, and the plain locale has only ASCII."""
    locale = os.getenv("LC_ALL") or os.getenv("LC_CTYPE") or os.getenv("LANG") or "C"
    return {**os.environ, "LC_ALL": "C.UTF-8"} if locale in ("C", "POSIX") else dict(os.environ)
