"""The `studyknn` command."""

import gc
import io
import os
import sys
from contextlib import redirect_stdout
from copy import copy
from pathlib import Path
from typing import Annotated

import typer

from studyknn.cli import cards, exam, export, manage, questions, study
from studyknn.cli.output import OutputError, WatchedOutput
from studyknn.cli.shared import open_collection, require_terminal, run_app, tell
from studyknn.model.errors import UserError
from studyknn.model.failures import explanation

_INTERRUPTED = 130  # Typer's exit code for Ctrl-C
_NEW_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Python's own 700 slows the loading of every command

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (study, questions, cards, manage):
    app.add_typer(commands.app)
app.add_typer(export.app, name="export")
app.add_typer(exam.app, name="exam")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"studyknn {version('studyknn')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    db: Annotated[
        Path | None,
        typer.Option(envvar="STUDYKNN_DB", metavar="FILE", help="Use this collection."),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """Spaced repetition and computed questions for machine learning.

    With no command, opens the home screen.
    """
    context.obj = db
    if context.invoked_subcommand is None:
        require_terminal("due")
        run_app(open_collection(context))


def run(arguments: list[str]) -> int:
    """Run a command and return its exit code. A user's mistake prints one sentence."""
    try:
        arguments = _with_db_first(arguments)
        with redirect_stdout(WatchedOutput(sys.stdout)):
            code = _only(arguments)(arguments, prog_name="studyknn", standalone_mode=False)
            sys.stdout.flush()
    except UserError as error:
        tell(str(error))
        return 1
    except typer.TyperException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "studyknn")
        tell(f"{error.format_message().rstrip('.')}; see `{command} --help`.")
        return error.exit_code
    except typer.Abort:
        return 1
    except OutputError as error:
        # Python flushes again on exit, which would report the same failure as a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not error.reader_left:
            tell(str(error))
        return 1
    except Exception as error:
        if (sentence := explanation(error)) is None:
            raise
        error.__traceback__ = None  # lets go of what the command held, in case memory ran out
        tell(sentence)
        return 1
    if code == _INTERRUPTED:
        tell("\nCancelled. What was unfinished has left no trace.")
    return code if isinstance(code, int) else 0


def main() -> None:
    if _is_daily(_with_db_first(sys.argv[1:])):
        # Loading makes many objects and no garbage. The interface turns collection back on.
        gc.disable()
    else:
        gc.set_threshold(_NEW_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    code = run(sys.argv[1:])
    gc.freeze()  # spares a last, useless collection on the way out
    sys.exit(code)


def _is_daily(arguments: list[str]) -> bool:
    """Whether this is the home screen, `review` or `due`, which must start at once."""
    if "_STUDYKNN_COMPLETE" in os.environ:  # the shell asks for completions, with no arguments
        return False
    after_db = arguments[2:] if arguments[:1] == ["--db"] else arguments
    return not after_db or after_db[0] in ("review", "due")


def _only(arguments: list[str]) -> typer.Typer:
    """Typer builds every command it has, so the daily ones are run without the rest."""
    if not _is_daily(arguments):
        return app
    daily = copy(app)
    daily.registered_groups = app.registered_groups[:1]
    return daily


def _with_db_first(arguments: list[str]) -> list[str]:
    """`--db` belongs to the program, but people also type it after the command."""
    for index, argument in enumerate(arguments):
        if argument == "--":
            break
        if argument.startswith("--db=") or (argument == "--db" and arguments[index + 1 :]):
            end = index + (2 if argument == "--db" else 1)
            return arguments[index:end] + arguments[:index] + arguments[end:]
    return arguments
