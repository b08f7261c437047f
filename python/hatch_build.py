"""Puts the Java program into the package: built with Maven in a checkout, and already there in an sdist."""

import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUILD_FOLDER = "target/clients"


class JavaHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        bundle = Path(self.root, "src", "mixrate", "java")
        if (checkout / "mixrate-dist").is_dir():
            build(checkout)
            shutil.rmtree(bundle, ignore_errors=True)
            unpack(checkout / BUILD_FOLDER / f"mixrate-{self.metadata.version}.zip", bundle)
        if not (bundle / "lib" / "mixrate.jar").is_file():
            raise RuntimeError("mixrate's Java sources are missing; build from a whole checkout, or from an sdist")


def build(checkout: Path) -> None:
    maven = shutil.which("mvn")
    if maven is None:
        raise RuntimeError("Building mixrate needs Maven 3.8 or later and a JDK 17 or later; install them, or a wheel")
    options = ["-B", "-q", "-Dmixrate.launcher", f"-Dbuild.folder={BUILD_FOLDER}", "-pl", "mixrate-dist", "-am"]
    subprocess.run([maven, *options, "package"], cwd=checkout, check=True)


def unpack(archive: Path, bundle: Path) -> None:
    with zipfile.ZipFile(archive) as files:
        for entry in files.infolist():
            name = entry.filename.partition("/")[2]
            if name.startswith(("lib/", "licenses/", "LICENSE")) or name.endswith(".options"):
                entry.filename = name
                files.extract(entry, bundle)
