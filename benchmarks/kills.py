"""Kills the real program at random moments, and checks that nothing it had moved past is lost."""

import re
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.support import STUDYKNN
from benchmarks.terminal import Terminal

ROWS = 20_000


def one(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchone()[0]


def run(path, *arguments):
    subprocess.run([STUDYKNN, "--db", path, *arguments], check=True, capture_output=True)


def prepare(folder):
    """A collection with 300 cards to learn, a large table to import, and a backup that holds it."""
    for name, rows in (("small", 300), ("large", ROWS)):
        (folder / f"{name}.csv").write_text(
            "".join(f"{name} Q{n:05d},A{n:05d}\n" for n in range(rows))
        )
    run(folder / "start.db", "config", "new_per_day", "300")
    run(folder / "start.db", "import", folder / "small.csv")
    run(shutil.copy(folder / "start.db", folder / "full.db"), "import", folder / "large.csv")


def kill_while_writing(path, arguments, random, within):
    """The moment is counted from the program's first sign of opening the file."""
    before = set(path.parent.iterdir())
    with subprocess.Popen([STUDYKNN, "--db", path, *arguments], stdout=subprocess.DEVNULL) as child:
        while child.poll() is None and set(path.parent.iterdir()) == before:
            time.sleep(0.001)
        time.sleep(random.uniform(0, within))
        child.kill()
    return child.returncode != 0


def reviewing(folder, path, random):
    with Terminal([STUDYKNN, "--db", path, "review", "small"]) as terminal:
        for passed in range(random.randint(2, 25)):
            terminal.wait_for(f"Q{passed:05d}")
            terminal.send(" 4")
        time.sleep(random.uniform(0, 0.012))
    assert passed <= one(path, "select count(*) from log") <= passed + 1
    assert one(path, "select count(*) from cards where state") == one(
        path, "select sum(reviews) from day_totals"
    )
    return True


def editing(folder, path, random):
    with Terminal([STUDYKNN, "--db", path, "review", "small"]) as terminal:
        terminal.wait_for("Q00000")
        for saved in range(random.randint(1, 3)):
            terminal.wait_for("Review.*\n[^$]*" + "x" * saved + "small")
            terminal.send("e")
            terminal.wait_for("Preview")
            terminal.send("x")
            terminal.wait_for("x" * (saved + 1) + "small")
            terminal.send("\x13")
        time.sleep(random.uniform(0, 0.03))
    front = one(path, "select front from notes where back = 'A00000'")
    assert re.fullmatch(f"x{{{saved},{saved + 1}}}small Q00000", front)
    assert one(path, "select text from searchable where text like '%a00000'").startswith(
        front.lower()
    )
    return True


def importing(folder, path, random):
    interrupted = kill_while_writing(path, ["import", folder / "large.csv"], random, 0.4)
    assert one(path, "select count(*) from notes where front like 'large%'") in (0, ROWS)
    return interrupted


def migrating(folder, path, random):
    path.unlink()
    interrupted = kill_while_writing(path, ["due"], random, 0.2)
    run(path, "due")
    assert one(path, "select count(*) from cards") == one(
        folder / "start.db", "select count(*) - 300 from cards"
    )
    return interrupted


def restoring(folder, path, random):
    interrupted = kill_while_writing(path, ["restore", folder / "full.db"], random, 0.08)
    assert one(path, "select count(*) from notes where front like 'large%'") in (0, ROWS)
    return interrupted


TRIALS = (reviewing, editing, importing, migrating, restoring)


def try_once(trial, folder, seed):
    """Returns whether the kill came before the program had finished."""
    with TemporaryDirectory() as own:
        path = Path(shutil.copy(folder / "start.db", own))
        interrupted = trial(folder, path, Random(seed))
        assert one(path, "pragma integrity_check") == "ok"
        assert one(path, "select count(*) from pragma_foreign_key_check") == 0
        assert one(path, "select count(distinct note_id) from cards") == one(
            path, "select count(*) from notes"
        )
        run(path, "due")
    return interrupted


def main():
    wanted, kills = int(sys.argv[1]) if sys.argv[1:] else 100, Counter()
    with TemporaryDirectory() as folder:
        prepare(Path(folder))
        for trial in TRIALS:
            seed = 0
            while kills[trial.__name__] < wanted // len(TRIALS):
                kills[trial.__name__] += try_once(trial, Path(folder), seed := seed + 1)
    print(f"{kills.total()} kills, nothing lost: {dict(kills)}")


if __name__ == "__main__":
    main()
