"""Drawing a mock exam, saving a key of it, and handing it in.

Run as `python -m benchmarks.mock [CARDS]`. Times are of the processor, in a fresh process for each
seed and after its imports, so each holds the first use of every kind that it draws.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.support import STUDYKNN, timed

SEEDS = range(10)
PLAIN = "Q: Question {n}?\nA: Answer {n}, in a sentence of a usual length for a card.\n\n"
CHOICE = "<!-- type: choice -->\nQ: Which is {n}?\nA:\n- [x] {n}\n- [ ] Less\n- [ ] More\n\n"


def measure(path, seed):
    """Prints milliseconds: to draw, to save an entry (on the wall's clock) and to hand in."""
    from studyknn.model.mock import PaperOptions
    from studyknn.services.mock import sitting
    from studyknn.services.mock.drawing import draw
    from studyknn.services.opening import open_collection

    with open_collection(path) as collection:
        start = time.process_time()
        paper = draw(collection, PaperOptions(seed=seed))
        drawing = time.process_time() - start
        exam, saves = sitting.begin(collection, paper), []
        for position, question in enumerate(exam.questions):
            exam.turn_to(position)
            exam.session.next()
            typed = {part.name: part.shown for part in question.problem.parts}
            saves.append(timed(lambda typed=typed: exam.session.write(typed)))
        start = time.process_time()
        sitting.hand_in(exam)
        print(drawing * 1000, median(saves) * 1000, (time.process_time() - start) * 1000)


def report(name, card, count):
    with TemporaryDirectory() as folder:
        path, deck = Path(folder) / "collection.db", Path(folder) / "deck.md"
        deck.write_text("".join(card.format(n=n) for n in range(count)), "utf-8")
        command = ["import", deck] if count else ["due"]
        subprocess.run([STUDYKNN, "--db", path, *command], check=True, capture_output=True)
        runs = [
            subprocess.check_output([sys.executable, "-m", "benchmarks.mock", path, str(seed)])
            for seed in SEEDS
        ]
    draws, saves, ends = zip(*(map(float, run.split()) for run in runs), strict=True)
    print(
        f"{name}: draw {median(draws):.0f} ms (at most {max(draws):.0f}), "
        f"save {median(saves):.1f} ms, hand in {median(ends):.0f} ms"
    )


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    report("The course", "", 0)
    report(f"With {count:,} plain cards", PLAIN, count)
    report(f"With {count:,} choice cards", CHOICE, count)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        measure(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        main()
