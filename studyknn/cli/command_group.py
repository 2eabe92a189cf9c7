"""Finds a command. Typer takes time to build each, so a module's are built on first need."""

from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup, TyperOption

# As help lists them.
_MODULES = (
    "study",
    "learn",
    "questions",
    "cards",
    "show",
    "maintenance",
    "export",
    "exam",
    "mock",
    "readiness",
    "mistakes",
    "sheet",
)


class CommandGroup(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._unloaded = list(_MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        while self._unloaded and cmd_name not in self.commands:
            self._load_next_module()
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        while self._unloaded:
            self._load_next_module()
        return super().list_commands(ctx)

    def _load_next_module(self) -> None:
        app = typer.Typer(rich_markup_mode=None)
        app.add_typer(import_module(f"studyknn.cli.{self._unloaded.pop(0)}").app)
        for command in typer.main.get_group(app).commands.values():
            self.add_command(command)
            inside = command.commands.values() if isinstance(command, TyperGroup) else ()
            for each in (command, *inside):
                each.params.append(_LATE_DB)


def _use_collection(context: Any, option: object, file: str | None) -> None:
    if file is not None:
        context.find_root().obj = Path(file)


# `--db` belongs to the program, but people also type it after the command.
_LATE_DB = TyperOption(
    param_decls=["--db"], hidden=True, expose_value=False, callback=_use_collection
)
