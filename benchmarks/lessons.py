"""From the key to the last byte of each page and step of every lesson, in a real terminal."""

import argparse
import re
from statistics import median, quantiles

from benchmarks.support import STUDYKNN, WORK
from benchmarks.terminal import Terminal
from studyknn.services.course import lessons

READING = 0.25  # seconds on each page


def turns(name, size):
    with Terminal([STUDYKNN, "--db", WORK / "lessons.db", "learn", name], size) as terminal:
        terminal.wait_for("page 1 of")
        terminal.settle(1)
        while "Your turn" not in terminal.text:
            terminal.send(" ")
            terminal.read(5)
            seconds = terminal.settle(READING)
            yield seconds * 1000, name, re.search(r"page \d", terminal.text)[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    names = parser.parse_args().names or [each.name for each in lessons.all_lessons()]
    print("Size | Turns | Median | 95% | Over 33 ms | Slowest")
    for size in ((80, 24), (160, 45)):
        found = sorted((turn for name in names for turn in turns(name, size)), reverse=True)
        times = [turn[0] for turn in found]
        slowest = "; ".join(f"{ms:.0f} ms ({name}, {page})" for ms, name, page in found[:3])
        print(
            f"{size[0]}×{size[1]} | {len(times)} | {median(times):.0f} ms | "
            f"{quantiles(times, n=20)[-1]:.0f} ms | {sum(ms > 33 for ms in times)} | {slowest}",
            flush=True,
        )


if __name__ == "__main__":
    main()
