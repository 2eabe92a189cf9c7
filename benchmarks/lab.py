"""From a key in the lab to the last byte of its redraw, in a real terminal."""

import time
from statistics import median

from benchmarks.support import STUDYKNN, WORK
from benchmarks.terminal import Terminal

RIGHT, LEFT = "\x1b[C", "\x1b[D"
KEYS = {
    "1": {
        "KNN: move": [RIGHT, LEFT],
        "KNN: k": "+-",
        "KNN: metric": "m",
        "KNN: weights": "w",
        "KNN: scaling": "s",
        "KNN: add, remove": "ax",
    },
    "2": {"kd-tree: move": [RIGHT, LEFT], "kd-tree: step": "+", "kd-tree: add, remove": "ax"},
    "3": {"LSH: move": [RIGHT, LEFT], "LSH: planes": "+-", "LSH: tables": "]["},
}


def redraw(terminal, key):
    """Readings that follow later, after a silence, are not part of the redraw."""
    terminal.send(key)
    terminal.read(5)
    seconds = terminal.settle(0.02)
    terminal.settle(0.3)
    return seconds * 1000


def main():
    print("Size | Key | Median | Slowest")
    for size, points, presses in (((80, 24), "200", 1), ((200, 50), "5,000", 3)):
        with Terminal([STUDYKNN, "--db", WORK / "lab.db", "lab"], size) as terminal:
            terminal.wait_for("CV accuracy")
            terminal.send("n" * presses)
            terminal.wait_for(points)
            terminal.settle(2.5)  # until the daily backup is past
            for view, actions in KEYS.items():
                redraw(terminal, view + RIGHT)
                for name, keys in actions.items():
                    times = [redraw(terminal, keys[turn % len(keys)]) for turn in range(6)]
                    print(
                        f"{size[0]}×{size[1]}, {points} points | {name} | {median(times):.0f} ms | "
                        f"{max(times):.0f} ms",
                        flush=True,
                    )
            redraw(terminal, "1")
            for _ in range(90):  # three seconds of a held key
                terminal.settle(0)
                terminal.send("m")
                time.sleep(1 / 30)
            print(
                f"{size[0]}×{size[1]}, {points} points | After a held key | "
                f"{terminal.settle(0.5) * 1000:.0f} ms |"
            )


if __name__ == "__main__":
    main()
