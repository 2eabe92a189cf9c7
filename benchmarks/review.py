"""Launch, grading and memory, beside clanki, a Textual reviewer on Anki's engine.

Install clanki in an environment of its own, and name its program.
"""

import argparse
import re
from statistics import median

from benchmarks.support import STUDYKNN, collections, fresh_copy
from benchmarks.terminal import Terminal

GRADES = 12


def sitting(command, **environment):
    with Terminal(command, (100, 30), **environment) as terminal:
        launch, grades = terminal.wait_for(r"Q\d{6}"), []
        for _ in range(GRADES):
            terminal.settle()
            number = re.search(r"Q(\d{6})", terminal.text)[1]
            terminal.send(" ")
            terminal.wait_for(f"A{number}")
            terminal.settle()
            terminal.send("3")
            grades.append(terminal.wait_for(rf"Q(?!{number})\d{{6}}"))
        return launch * 1000, median(grades) * 1000, terminal.peak_megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clanki")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    print("Cards | Measure | clanki | studyknn | Ratio")
    for count in (1000, 100_000):
        folder, theirs, ours = collections(count), [], []
        for _ in range(arguments.runs):  # interleaved, so that both meet the same noise
            base = fresh_copy(folder / "collection.anki2", "anki/User 1").parent.parent
            theirs.append(sitting([arguments.clanki, "review", "Bench"], ANKI_BASE=str(base)))
            ours.append(
                sitting(
                    [
                        STUDYKNN,
                        "--db",
                        fresh_copy(folder / "collection.db", "ours"),
                        "review",
                        "Bench",
                    ]
                )
            )
        for at, name in enumerate(
            ("Launch to first card, ms", "Grade key to next card, ms", "Peak memory, MB")
        ):
            peer, own = (median(run[at] for run in runs) for runs in (theirs, ours))
            print(f"{count:,} | {name} | {peer:.0f} | {own:.0f} | {own / peer:.2f}", flush=True)


if __name__ == "__main__":
    main()
