"""What the real program has loaded with its first screen shown. Each package delays launch."""

import sys
from pathlib import Path

import pytest

from benchmarks.terminal import Terminal
from studyknn.model.lessons import Milestone
from studyknn.services.course import milestones

PACKAGES = {
    *("studyknn", "studyknn_data", "fsrs_rs_python", "platformdirs"),
    *("sqlalchemy", "cython_runtime", "typing_extensions"),
    *("textual", "markdown_it", "mdurl", "pygments", "rich"),
    *("typer", "annotated_doc", "shellingham"),
}
FEATURES = {
    *("cards", "course", "dialogs", "exam", "home", "lab"),
    *("mistakes", "mock", "progress", "study", "transfer"),
}

# Timers never fire, since they load what is wanted later.
PROGRAM = """
import atexit, functools, pathlib, sys

at_start = set(sys.modules)
from studyknn.__main__ import launch
from textual.message_pump import MessagePump

MessagePump.set_timer = functools.partialmethod(MessagePump.set_timer, pause=True)
listing = pathlib.Path("loaded.txt")
atexit.register(lambda: listing.write_text(" ".join(set(sys.modules) - at_start)))
launch()
"""


@pytest.mark.parametrize(
    ("command", "words", "feature"),
    [(["review"], "Show answer", "study"), ([], "All decks", "home")],
)
def test_the_first_screen_loads_only_what_it_needs(collection, path, command, words, feature):
    milestones.reach(collection, Milestone.LESSON_DONE, "neighbours")
    with Terminal([sys.executable, "-c", PROGRAM, "--db", path, *command]) as terminal:
        terminal.wait_for(words)
        terminal.send("q")
        terminal.settle(60)  # which reads what it writes, until it ends
        assert terminal.process.wait(60) == 0
    names = [name.split(".") for name in Path("loaded.txt").read_text().split()]
    packages = {name[0] for name in names if not name[0].startswith("_")}
    assert packages - sys.stdlib_module_names <= PACKAGES
    interface = {name[2] for name in names if name[:2] == ["studyknn", "tui"] and name[2:]}
    assert interface & FEATURES == {feature}
