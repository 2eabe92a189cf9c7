"""The installed program on its worst days."""

import json
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks import kills
from benchmarks.support import STUDYKNN
from benchmarks.terminal import Terminal
from studyknn.model.cards import Rating
from studyknn.model.errors import StaleCardError
from studyknn.services.opening import open_collection
from studyknn.services.study.review import start_review
from studyknn.services.transfer import importing
from tests.support import answer, dump, easy, sql, study


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    kills.prepare(folder := tmp_path_factory.mktemp("kills"))
    return folder


@pytest.mark.parametrize("trial", kills.TRIALS)
def test_a_kill_loses_nothing(prepared, trial):
    # Each try checks the file; they go on until a kill comes before the program has finished.
    assert any(kills.try_once(trial, prepared, seed) for seed in range(1, 40))


def test_two_reviews_an_import_and_an_export_at_once(cli, prepared, path):
    cli("config", "new_per_day", "300")
    cli("import", prepared / "small.csv")

    def review():
        with open_collection(path) as collection:
            sitting = start_review(collection, collection.find_deck("small"))
            while sitting.next():
                try:
                    answer(sitting, Rating.EASY)
                except StaleCardError:
                    continue
            return len(sitting.answers)

    commands = [["import", prepared / "large.csv"], ["export", "cards", "-o", "out.apkg"]]
    with ThreadPoolExecutor(4) as pool:
        others = [
            pool.submit(subprocess.run, [STUDYKNN, *each], capture_output=True, check=True)
            for each in commands
        ]
        reviews = [pool.submit(review) for _ in range(2)]
    assert all(b"locked" not in each.result().stderr for each in others)
    assert sum(each.result() for each in reviews) == 300
    assert sql(path, "select count(*), count(distinct card_id) from log") == [(300, 300)]
    assert sql(path, "select count(*) from notes where front like 'large%'") == [(kills.ROWS,)]


def test_a_full_disk_gets_one_sentence_and_loses_nothing(prepared, path):
    before = dump(path)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

    ran = subprocess.run(
        [STUDYKNN, "import", prepared / "large.csv"],
        capture_output=True,
        text=True,
        preexec_fn=limit_file_size,
    )
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "full" in ran.stderr
    assert dump(path) == before


def test_a_read_only_folder_gets_one_sentence(cli, path):
    path.parent.chmod(0o500)
    try:
        assert cli("add", "a", "b").refused("read-only")
        assert cli("due").code == 0
    finally:
        path.parent.chmod(0o700)


def test_a_closed_pipe_is_silent():
    ran = subprocess.run(
        f"{STUDYKNN} worksheet --count 300 | head -1", shell=True, capture_output=True, text=True
    )
    assert (ran.stdout, ran.stderr) == ("# Worksheet\n", "")


def test_ctrl_c_gets_one_sentence_and_saves_nothing(path):
    before = dump(path)
    Path("notes.txt").write_text("What is k?\nA count.\n")
    with Terminal([STUDYKNN, "import", "notes.txt"]) as terminal:
        terminal.wait_for("Import it")
        terminal.settle(1)  # Python misses a signal that comes between a prompt and its read
        terminal.send("\x03")
        terminal.wait_for("Cancelled")
        assert terminal.process.wait(30) == 130
        assert "Traceback" not in terminal.text
    assert dump(path) == before


@pytest.mark.parametrize(
    "leave",
    [
        Terminal.hang_up,
        lambda terminal: terminal.send("\x03"),
        lambda terminal: terminal.process.send_signal(signal.SIGTERM),
    ],
)
def test_a_closed_terminal_ends_the_program_and_leaves_one_whole_file(cli, path, leave):
    cli("config", "lessons", "off")
    with Terminal([STUDYKNN, "review"]) as terminal:
        terminal.wait_for("the idea behind")
        terminal.send(" 3")
        terminal.wait_for("does classification predict")
        leave(terminal)
        terminal.process.wait(30)
    assert not Path(f"{path}-wal").exists()
    assert sql(path, "select rating from log") == [(3,)]


def test_no_color_sends_no_colour(path):
    with Terminal([STUDYKNN, "lab"], NO_COLOR="1") as terminal:
        terminal.wait_for("CV accuracy")
        cells = [cell for line in terminal.screen.buffer.values() for cell in line.values()]
    assert {colour for cell in cells for colour in (cell.fg, cell.bg)} == {"default"}
    assert any(cell.reverse for cell in cells)


def test_ctrl_c_while_the_editor_waits_returns_to_the_form(path):
    # Not a shell script: a shell can miss a signal that comes while it starts a command.
    Path("wait.py").write_text(
        "import pathlib, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.SIG_DFL)\n"
        "file = pathlib.Path(sys.argv[1])\n"
        "file.write_text(file.read_text().replace('draft', 'drafted'))\n"
        "print('waiting', flush=True)\n"
        "signal.pause()\n"
    )
    with Terminal([STUDYKNN, "add"], VISUAL=f"'{sys.executable}' wait.py") as terminal:
        terminal.wait_for("Preview")
        terminal.send("my draft\tits answer\x0f")
        terminal.wait_for("waiting")
        terminal.send("\x03")
        terminal.wait_for("my drafted")
        terminal.send("\x13")
        terminal.wait_for("Added 1 card")
    assert sql(path, "select back from notes where front = 'my drafted'") == [("its answer",)]


def test_importing_the_open_collection_itself_leaves_it_locked(collection, time, path):
    """Closing any handle on a file lets go of all of a process's locks on it."""
    (result,) = importing.import_all(collection, [path], importing.Options(), None)
    subprocess.run([STUDYKNN, "due"], check=True, capture_output=True)
    study(collection, time, rate=easy)
    ran = subprocess.run([STUDYKNN, "stats", "--json"], capture_output=True)
    assert json.loads(ran.stdout)["reviews"] == 20
    assert "collection itself" in str(result)


def test_page_keys_straight_after_opening_the_palette(path):
    with Terminal([STUDYKNN]) as terminal:
        terminal.wait_for("All decks")
        terminal.send("\x10" + "\x1b[6~" * 25)
        terminal.wait_for("Every answer is already saved")
        terminal.send("\r")  # the last command is Quit
        assert "fault in" not in terminal.text
        while terminal.read(30):
            pass
        assert terminal.process.wait(30) == 0


def test_it_still_ends_after_much_output_to_a_terminal_that_is_gone(path):
    """The signal is held back, as when the terminal goes in the middle of a paint."""
    program = (
        "from studyknn.tui.app import StudyApp\n"
        "from studyknn.cli.main import main\n"
        "end = StudyApp._end_now\n"
        "def late(app, ending):\n"
        "    for _ in range(1000): app._driver.write('x' * 9000)\n"
        "    end(app, ending)\n"
        "StudyApp._end_now = late\n"
        "main()"
    )
    with Terminal([sys.executable, "-c", program]) as terminal:
        terminal.wait_for("All decks")
        terminal.hang_up()
        terminal.process.wait(30)
    assert not Path(f"{path}-wal").exists()
