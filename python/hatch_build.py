"""Builds the jars with Maven, and puts them in the wheel."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

MODULE = "java/integrations"


class JarsHook(BuildHookInterface):  # type: ignore[type-arg]
    """NESTNER_BUILT=1 takes the jars of the last "mvn package"."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("nestner has no editable install, because its jars are copied. Leave out -e.")
        if not os.environ.get("NESTNER_BUILT"):
            self._run_maven()
        target = Path(self.root, MODULE, "target")
        jars = (target / "classpath.txt").read_text().strip().split(os.pathsep)
        jars.append(str(target / f"nestner-integrations-{self.metadata.version}.jar"))
        for jar in jars:
            build_data["force_include"][jar] = f"nestner/jars/{Path(jar).name}"

    def _run_maven(self) -> None:
        maven = shutil.which("mvn")
        if maven is None:
            raise RuntimeError("Building nestner from source needs Maven, JDK 17 or later and a C++ compiler.")
        command = [maven, "-B", "-q", "-Dquick", "-DskipTests", "-pl", MODULE, "-am", "package"]
        subprocess.run(command, cwd=self.root, stdin=subprocess.DEVNULL, check=True)
