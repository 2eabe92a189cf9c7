"""The `studyknn` command."""

import gc
import io
import os
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from studyknn.cli import advice
from studyknn.cli.command_group import CommandGroup
from studyknn.cli.shared import open_collection, require_terminal, run_app, tell
from studyknn.cli.watched_output import OutputError, WatchedOutput
from studyknn.model.errors import UserError
from studyknn.model.system_errors import explanation

_INTERRUPTED = 130  # Typer's exit code for Ctrl-C

# The collector stays off for the commands that must start at once, until the interface is up.
_DAILY_COMMANDS = (None, "review", "due")
_GC_THRESHOLD = 50_000  # Python's own 700 slows the loading of every command
_GC_THRESHOLD_OF_IMPORT = 300_000  # nearly all that an import makes is needed to its end

app = typer.Typer(
    cls=CommandGroup,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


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
    command = context.invoked_subcommand
    if command not in _DAILY_COMMANDS:
        context.call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
        gc.set_threshold(_GC_THRESHOLD_OF_IMPORT if command == "import" else _GC_THRESHOLD)
        gc.enable()
    if command is None:
        require_terminal("due")
        run_app(open_collection(context))


def run(arguments: list[str]) -> int:
    """Run a command and return its exit code. A user's mistake prints one sentence."""
    try:
        with redirect_stdout(WatchedOutput(sys.stdout)):
            code = app(arguments, prog_name="studyknn", standalone_mode=False)
            sys.stdout.flush()
    except UserError as error:
        tell(advice.explain(error))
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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    code = run(sys.argv[1:])
    gc.freeze()  # spares a last, useless collection on the way out
    sys.exit(code)
