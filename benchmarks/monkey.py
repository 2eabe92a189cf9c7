"""A seeded monkey on the real screens, beside a second process that imports and restores.

Run as `python -m benchmarks.monkey [STEPS] [FIRST_SEED]`. It fails on any unforeseen error, on any
answer that a screen counted and no file holds, and on a collection that does not add up. The seed
fixes the monkey's draws; the timing of the second process still varies.
"""

import asyncio
import os
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import chdir, closing, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from benchmarks.events import key_event, mouse_event
from benchmarks.support import STUDYKNN
from studyknn.model.days import Clock
from studyknn.services.opening import open_collection
from studyknn.tui.app import StudyApp

STEPS_IN_A_RUN = 2500

# With no slash and no tilde, nothing that the monkey types names a file outside its own folder.
LETTERS = "abcdefghijklmnoprstuvwxyzJKXYLMR<>0123456789 -+@?[](){}$*.,:=^\\\"'"
KEYS = ["enter", "escape", "tab", "shift+tab", "up", "down", "left", "right", "pageup", "pagedown"]
KEYS += ["home", "end", "backspace", "delete", "ctrl+u", "ctrl+z", "ctrl+y", "ctrl+p", "f1"]
KEYS += ["f2", "f3"]
PASTES = [
    *("deck.md", "table.csv", "notes.txt", "out.apkg", "out.md", "missing.csv", ".", "a\0b"),
    *("2026-03-20", "23 Jan", "9" * 400, "1e999", "sqrt(13)", "0.5", "(1, 2)", "A", "-"),
    *("[/b]", "[@click=app.quit]x", "\x1b[2J", "漢字 😀", "two\nlines", "n" * 300, "A::B"),
    *("is:deleted", "is:due", 'deck:"', "$\\frac{a}{b}$", "{{c1::x}} [y]", "!figure knn k=99"),
    *("3-7", "none", "-(a or b", "front:*a*", "prop:ivl>3", "added:0"),
    *("a = 1..9\nanswer = 2a", "{{a}}", "KNN course"),
]
# From home, a step at a time: chance alone would seldom get this far into a screen.
ERRANDS = [
    ["enter", *["space", "3", "space", "1", "space", "4"] * 3],
    ["home", "down", "enter", *["enter", "4"] * 9],
    ["c", *["space", "2"] * 3, "e", "x", "ctrl+s"],
    ["z", "enter", "ctrl+g", "enter", "ctrl+g", "escape"],
    ["z", "enter", "f2", "f2", "f2", "f3", *["1", "enter", "2", "enter", "f2"] * 3, "f4"],
    ["a", "w", "tab", "z", "ctrl+t", "ctrl+s"],
    ["b", "enter", "space", "space"],
    ["b", *"is:deleted", "enter", "d"],
    ["b", "enter", "space", "space", "w", *"0-2", "enter", "u", "w", "0", "enter", "v"],
    ["b", *"(knn or added:1)", "enter", "v", "w", "1", "enter", "u", "space", "4"],
    ["b", "enter", "space", "v", "space", "4", "c", "space", "3", "escape", "c", "escape", "x"],
    ["down", "o", "3", "tab", "0", "enter", "enter"],
    ["i", *"deck.md", "enter"],
    ["i", *"notes.txt", "enter"],
    ["e", *"2026-04-01", "enter"],
    ["x", "down", "enter", "enter"],
    ["m", "enter", *["a", "enter", "1", "ctrl+f", "ctrl+n"] * 3],
    ["m", "enter", "b", "enter", "2", "escape", "h", "y", "enter", "m", "p", "ctrl+g", "enter"],
    ["s"],
    ["l"],
    ["l", "4", "f", "g", "up", "+", "p"],
    ["l", "M", "enter", "h", "enter", "M", "end", "enter", "t", "enter"],
]
SIZES = [(80, 24)] * 4 + [(120, 40), (200, 50), (40, 12), (20, 6), (5, 2)]
DECK = """Q: Plain {n}?\nA: $x^{n}$\n\nC: [One] and [two {n}]\n
<!-- type: typed -->\nQ: Typed?\nA: {n}\n\n<!-- type: reversed -->\nQ: Left\nA: Right {n}\n
<!-- type: formula -->\nQ: Twice {{{{a}}}}?\nA: a = 1..9\nanswer = 2a\n"""
_ANSWERS = """select guid, ordinal, at, rating from log
    join cards on cards.id = card_id join notes on notes.id = note_id where rating"""


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


class Ledger:
    """The answers that the screens have counted as saved, each with the card that was shown."""

    def __init__(self):
        self._sessions = set()

    def watch(self, app):
        self._sessions |= {each.session for each in app.screen_stack if hasattr(each, "session")}

    def check(self, path):
        """A restore takes later answers out of the collection, but keeps them in a backup."""
        files = [path, *path.parent.glob("*-backups/*-before-restore.db")]
        stored = {row for file in files for row in rows(file, _ANSWERS)}
        counted = {
            (answer.card.guid, answer.card.ordinal, answer.row.at, answer.row.rating)
            for session in self._sessions
            for answer in session.answers
        }
        assert counted <= stored, f"lost, or saved to another card: {counted - stored}"
        return len(counted)


class Monkey:
    def __init__(self, path, seed, chores_every):
        self.path, self.random, self.chores_every = path, Random(seed), chores_every
        self.seconds = datetime(2026, 3, 2, 9, tzinfo=UTC).timestamp()
        self.ledger, self.seen, self.other = Ledger(), Counter(), None
        self.errand = []

    def now(self):
        return self.seconds

    async def play(self, steps):
        while self.seen["steps"] < steps:  # it may quit, and then starts again
            self.wait_for_the_other()
            with open_collection(self.path, Clock(self.now, UTC, self.now)) as collection:
                app = StudyApp(collection)
                app.suspend = nullcontext  # there is no terminal to hand to the editor
                async with app.run_test(notifications=True):
                    while self.seen["steps"] < steps and app.return_code is None:
                        await self.step(app)
                        if app.faults:
                            raise app.faults[0]
        self.wait_for_the_other()

    async def step(self, app):
        self.seen.update(["steps", type(app.screen).__name__])
        self.seconds += self.random.choice([86_400, 900, *[2] * 200])
        if self.random.random() < 1 / self.chores_every:
            self.start_the_other()
        for event in self.some_input(app):
            event.set_sender(app)
            app.post_message(event)
        await asyncio.sleep(0.003)
        await app.inputs.all_done()
        self.ledger.watch(app)

    def some_input(self, app):
        random = self.random
        if self.errand and random.random() < 0.95:
            return [key_event(self.next_of_the_errand(app))]
        if random.random() < 0.05:
            self.errand = ["home screen", *random.choice(ERRANDS)]
        x, y = random.randrange(app.size.width), random.randrange(app.size.height)
        size = Size(*random.choice(SIZES))
        wheel = random.choice([events.MouseScrollUp, events.MouseScrollDown])
        exercise = getattr(app.screen, "exercise", None)
        right = "\t".join(part.shown for part in exercise.problem.parts) if exercise else " "
        choices = [
            (50, [self.some_key(app)]),
            (8, [self.some_key(app) for _ in range(random.randint(2, 8))]),
            (8, ["escape"]),
            (8, [{"\t": "tab", "/": "÷"}.get(key, key) for key in right] + ["enter"]),
            (8, [events.Paste(random.choice(PASTES)), *random.choice([[], ["enter"]])]),
            (8, [mouse_event(kind, x, y) for kind in (events.MouseDown, events.MouseUp)]),
            (1, [mouse_event(kind, x, y, 3) for kind in (events.MouseDown, events.MouseUp)]),
            (2, [mouse_event(random.choice([wheel, events.MouseMove]), x, y, 0)]),
            (2, [events.Resize(size, size)]),
        ]
        weights, inputs = zip(*choices, strict=True)
        (chosen,) = random.choices(inputs, weights)
        return [key_event(each) if isinstance(each, str) else each for each in chosen]

    def next_of_the_errand(self, app):
        if self.errand[0] != "home screen":
            return self.errand.pop(0)
        screen = type(app.screen).__name__
        if screen == "HomeScreen":
            self.errand.pop(0)
            return "home"
        return "y" if screen == "Confirm" else "escape"

    def some_key(self, app):
        bound = sorted(set(app.active_bindings) - {"slash", "ctrl+q", "ctrl+c", "q"})
        pools = [bound or KEYS, KEYS, LETTERS, ["q", "ctrl+c", "y"]]
        return self.random.choice(self.random.choices(pools, [60, 20, 20, 0.5])[0])

    def start_the_other(self):
        number, chore = self.random.randrange(4), self.random.choice(["import", "restore"])
        if self.other and self.other.poll() is None:
            return
        self.wait_for_the_other()
        Path("deck.md").write_text(DECK.format(n=number), "utf-8")
        backups = sorted(self.path.parent.glob("*-backups/*-manual.db"))
        arguments = ["deck.md", "table.csv"] if chore == "import" else [backups[number % 2]]
        command = [STUDYKNN, "--db", self.path, chore, *arguments]
        self.other = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.seen[chore] += 1

    def wait_for_the_other(self):
        if self.other:
            other, self.other = self.other, None
            assert b"Traceback" not in (said := other.communicate()[1]), said.decode()


def check_sums(path):
    assert rows(path, "pragma integrity_check") == [("ok",)]
    assert rows(path, "pragma foreign_key_check") == []
    assert rows(path, "select count(rating) from log") == rows(
        path, "select coalesce(sum(reviews), 0) from day_totals"
    )
    behind = """select id from cards where answers != coalesce((select answers from log
        where card_id = cards.id and state is not null order by id desc limit 1), 0)"""
    assert rows(path, behind) == []
    assert rows(path, "select count(*) from mock_papers where state = 'open'") <= [(1,)]
    half_marked = """select paper_id from mock_questions join mock_papers on id = paper_id
        where (state = 'marked') = (earned is null) or earned not between 0 and marks"""
    assert rows(path, half_marked) == []


def run(seed, steps, chores_every=150):
    """Returns counts of the steps, of each screen and chore, and of the answers that were given."""
    with TemporaryDirectory() as top, patch.dict(os.environ, VISUAL="true"):
        path, folder = Path(top) / "collection.db", Path(top) / "work" / "here"
        folder.mkdir(parents=True)
        with chdir(folder):
            Path("deck.md").write_text(DECK.format(n=0), "utf-8")
            Path("table.csv").write_text("".join(f"Q{n},A{n}\n" for n in range(300)))
            Path("notes.txt").write_text("What is k?\nA count.\n")
            for arguments in (["backup"], ["import", "deck.md"], ["backup"]):
                subprocess.run(
                    [STUDYKNN, "--db", path, *arguments], check=True, capture_output=True
                )
            monkey = Monkey(path, seed, chores_every)
            asyncio.run(monkey.play(steps))
        check_sums(path)
        return monkey.seen + Counter(answers=monkey.ledger.check(path))


def main():
    steps = int(sys.argv[1]) if sys.argv[1:] else 50_000
    seed, seen = int(sys.argv[2]) if sys.argv[2:] else 1, Counter()
    while seen["steps"] < steps:
        print(f"seed {seed}", file=sys.stderr, flush=True)
        seen += run(seed, min(STEPS_IN_A_RUN, steps - seen["steps"]))
        seed += 1
    print("No traceback and no lost answer:", dict(seen.most_common()))


if __name__ == "__main__":
    main()
