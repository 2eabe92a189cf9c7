"""Tries each limit in docs/data.md at its edge and one step past it, in 2 GB of address space.

Give names to run only the cases that hold one of them. All of them need 20 GB of disk.
"""

import re
import shutil
import subprocess
import sys
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import limit_files as files
from benchmarks.limit_cases import CASES
from benchmarks.support import STUDYKNN, WORK
from benchmarks.terminal import Terminal

CAPPED = ["sh", "-c", f'ulimit -v {2 * 10**9 // 1024}; exec "$@"', "sh", STUDYKNN, "--db", "c.db"]

# A child's peak memory starts at its parent's, so a small process in between measures it.
_MEASURE = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
with open("usage", "w") as out:
    print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=out)
sys.exit(bool(status))
"""


def _repeated(pattern):
    """As many entries as one side of a card holds."""
    side, number = "", 1
    while len(side) + len(entry := pattern.replace("#", str(number))) < 99_990:
        side, number = side + entry, number + 1
    return side


def _nested(opening, closing, depth):
    return f"${opening * depth}x{closing * depth}$"


# An answer, and a pattern on the screen that shows it. A drawn formula has no dollar sign.
SIDES = {
    "side_of_50_000_lines": (_repeated("z\n"), "z .*\n.* z "),
    "side_of_one_word": (_repeated("z"), "z{50}"),
    "side_of_code": ("```python\n" + _repeated("z = #\n")[:-20] + "\n```", "z = 2"),
    "side_of_formulas": (_repeated("$x^{#}$ "), "²"),
    "side_of_figures": (_repeated("!figure voronoi seed=#\n"), "[\u2800-\u28ff]"),
    "longest_formula": ("$" + "x^2" + " " * 1995 + "+1$", "²"),
    "longest_formula_and_one": ("$" + "x^2" + " " * 1996 + "+1$", r"\$x\^2"),
    "deepest_formula": (_nested("x^{", "}", 20), "ˣ"),
    "too_deep_a_formula": (_nested("x^{", "}", 41), r"\$x\^\{x"),
    "formula_of_480_powers": (_nested("x^{", "}", 480), r"\$x\^\{x"),
    "widest_matrix": (r"$\begin{matrix}" + "&" * 900 + r"z\\" * 340 + r"\end{matrix}$", ", , ,"),
}


class Ran(NamedTuple):
    failed: bool
    out: str
    err: str
    seconds: float  # of the processor, so that other work on the machine does not count
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


def run(arguments):
    command = [sys.executable, "-c", _MEASURE, *CAPPED, *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    usage = map(float, Path("usage").read_text().split())
    return Ran(bool(done.returncode), done.stdout, done.stderr, *usage)


def is_as_stated(case, over, failed, out, err):
    if over and case.refused:
        return failed and err.count("\n") == 1 and bool(re.search(case.past, err))
    return not failed and bool(re.search(case.past if over else case.at, out + err, re.MULTILINE))


@contextmanager
def empty_folder():
    (folder := WORK / "limits").mkdir(parents=True, exist_ok=True)
    try:
        with chdir(folder):
            run(["due"])  # so that making the collection is not measured
            yield
    finally:
        shutil.rmtree(folder)


def try_case(case):
    """The figures at the limit, for the same import again, and past the limit."""
    figures = []
    for over in (0, 1):
        with empty_folder():
            commands = case.commands(over)
            ran = list(map(run, commands))[-1]
            holds = is_as_stated(case, over, ran.failed, ran.out, ran.err)
            figures.append(str(ran) if holds else f"FAILED {ran}: {(ran.out + ran.err)[-300:]!r}")
            if not over and case.large and commands[-1][0] == "import":
                again = run(commands[-1])
                figures.append(f"FAILED {again}: {again.err[-300:]!r}" if again.failed else again)
            elif not over:
                figures.append("")
    return figures


def try_side(back, pattern):
    with empty_folder():
        imported = run(["import", files.text("Long.md", f"Q: Why so?\nA:\n{back}\n")])
        assert not imported.failed, imported.err
        with Terminal([*CAPPED, "review", "Long"]) as terminal:
            terminal.wait_for("Why so")
            terminal.send(" ")
            shown = terminal.wait_for(pattern)
            terminal.send("e")
            edited = terminal.wait_for("Preview")
            terminal.send("§")
            typed = terminal.wait_for("§")
            figures = [f"{each:.2f} s" for each in (shown, edited, typed)]
            return [imported, *figures, f"{terminal.peak_megabytes:.0f} MB"]


def main(wanted):
    def chosen(cases):
        return [name for name in cases if not wanted or any(each in name for each in wanted)]

    failed = False
    print("| Case | At the limit | Imported again | Past it |\n|---|---|---|---|")
    for name in chosen(CASES):
        line = " | ".join(map(str, try_case(CASES[name])))
        failed = failed or "FAILED" in line
        print(f"| {name} | {line} |", flush=True)
    print(
        "\n| Card | Import | Show | Open the editor | A key | Memory |\n|---|---|---|---|---|---|"
    )
    for name in chosen(SIDES):
        print(f"| {name} | {' | '.join(map(str, try_side(*SIDES[name])))} |", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
