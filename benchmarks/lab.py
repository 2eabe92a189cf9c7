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
    "4": {
        "Regression: move": [RIGHT, LEFT],
        "Regression: add, remove": "ax",
        "Regression: degree": ["+" * 6, "+", "-", "+", "-", "+++"],
        "Regression: penalty": "p",
        "Regression: lasso's λ": ["pp", "[", "]", "[", "]", "["],
        "Regression: descend": "tf",
        "Regression: drag": ["g", RIGHT, LEFT, RIGHT, LEFT, RIGHT],
    },
}


def redraw(terminal, key):
    """In ms of clock and of CPU. Readings that follow after a silence are not part of it."""
    before = terminal.cpu_seconds
    terminal.send(key)
    terminal.read(5)
    seconds = terminal.settle(0.02)
    cpu = terminal.cpu_seconds - before
    terminal.settle(0.3)
    return seconds * 1000, cpu * 1000


def main():
    print("Size | Key | Median | Slowest | Median CPU | Most CPU")
    # The keys choose the number of points: the regression view has points of its own.
    for size, points, sizing in (((80, 24), "200", "4nn1n"), ((200, 50), "5,000", "4nnnn1nnn")):
        with Terminal([STUDYKNN, "--db", WORK / "lab.db", "lab"], size) as terminal:
            terminal.wait_for("CV accuracy")
            terminal.send(sizing)
            terminal.wait_for(points)
            terminal.settle(2.5)  # until the daily backup is past
            for view, actions in KEYS.items():
                redraw(terminal, view + RIGHT)
                for name, keys in actions.items():
                    turns = [redraw(terminal, keys[turn % len(keys)]) for turn in range(6)]
                    times, cpu = zip(*turns, strict=True)
                    print(
                        f"{size[0]}×{size[1]}, {points} points | {name} | {median(times):.0f} ms | "
                        f"{max(times):.0f} ms | {median(cpu):.0f} ms | {max(cpu):.0f} ms",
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
