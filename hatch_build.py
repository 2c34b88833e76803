"""Compiles the translations whenever the package is built or installed, with no need for gettext."""

from pathlib import Path
from typing import Any

from babel.messages.frontend import CommandLineInterface
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root, "training", "locale")
        if CommandLineInterface().run(["pybabel", "-q", "compile", "-D", "django", "-d", str(folder)]):
            raise RuntimeError("A translation does not compile. Its error is above.")
