"""What the benchmarks share: the same made-up cards for every program, and ways to time them."""

import csv
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import gettempdir

STUDYKNN = str(Path(sys.executable).with_name("studyknn"))
WORK = Path(os.environ.get("STUDYKNN_BENCHMARKS", Path(gettempdir()) / "studyknn-benchmarks"))
DAY = 86_400


def timed(work, repeats=1):
    """The median of several runs, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def process(*command):
    """Seconds and peak megabytes of a whole process."""
    # A child's peak memory starts at its parent's, so a small process in between does the timing.
    measure = (
        "import os, subprocess, sys, time; start = time.perf_counter()\n"
        "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, "
        "stderr=subprocess.DEVNULL)\n"
        "_, status, usage = os.wait4(child.pid, 0)\n"
        "print(time.perf_counter() - start, usage.ru_maxrss / 1024); sys.exit(bool(status))"
    )
    result = subprocess.run(
        [sys.executable, "-c", measure, *map(str, command)], capture_output=True, check=True
    )
    return tuple(map(float, result.stdout.split()))


def fresh_copy(source, name):
    folder = WORK / "scratch" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    copy = Path(shutil.copy(source, folder))
    os.sync()  # or the first save would wait for the copy to reach the disk
    return copy


def collections(count):
    """A folder with the same cards, ten reviews each: two collections, a package and a table."""
    folder = WORK / f"{count}-{time.strftime('%Y-%m-%d')}"
    if not (folder / "done").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        subprocess.run([sys.executable, "-m", "benchmarks.support", str(count), folder], check=True)
        for arguments in (["import", folder / "cards.apkg"], ["config", "reviews_per_day", "9999"]):
            subprocess.run(
                [STUDYKNN, "--db", folder / "collection.db", *arguments],
                check=True,
                capture_output=True,
            )
        (folder / "done").touch()
    return folder


def _history(random, card_id, days_ago, day_start):
    """Ten log rows that end that many days ago, and the interval that they lead to."""
    gaps = [0, 0]
    while len(gaps) < 10:
        gaps.append(
            1 if random.random() < 0.12 else min(120, int(gaps[-1] * random.uniform(1.3, 2.6)) + 1)
        )
    day, rows = -days_ago - sum(gaps), []
    for index, (gap, following) in enumerate(zip(gaps, [*gaps[1:], gaps[-1] + 2], strict=True)):
        day += gap
        rating = 1 if index > 1 and following == 1 else random.choice([2, 3, 3, 3, 3, 3, 4])
        at = (day_start + day * DAY + 3600) * 1000 + card_id % 3_000_000 * 10 + index
        rows.append(
            (
                at,
                card_id,
                rating,
                following or -600,
                gap,
                random.randint(2000, 14000),
                int(index > 1),
            )
        )
    return rows


def _build(count, folder):
    from anki.collection import AddNoteRequest, Collection, ExportAnkiPackageOptions

    random = Random(count)
    words = [
        "".join(random.choices("aeioubdklmnprst", k=random.randint(3, 9))) for _ in range(9000)
    ]
    weights = [1 / rank for rank in range(1, 200)]

    def sentence(length):
        return " ".join(
            random.choices(words[:199], weights, k=length // 2)
            + random.choices(words, k=length // 2)
        )

    sides = [
        (f"Q{n:06d} {sentence(8)}?", f"A{n:06d} <b>{sentence(2)}</b> {sentence(16)}.")
        for n in range(count)
    ]
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as table:
        csv.writer(table).writerows(sides)
    anki = Collection(str(folder / "collection.anki2"))
    anki.db.execute("update col set crt = crt - ?", 3000 * DAY)  # so that past days have numbers
    anki.close()
    anki.reopen()
    anki.set_config("fsrs", True)
    deck_id, basic = anki.decks.id("Bench"), anki.models.by_name("Basic")
    preset = anki.decks.config_dict_for_deck_id(deck_id)
    preset["rev"]["perDay"] = 9999
    anki.decks.update_config(preset)
    requests = [AddNoteRequest(anki.new_note(basic), deck_id) for _ in sides]
    for request, fields in zip(requests, sides, strict=True):
        request.note.fields = list(fields)
    anki.add_notes(requests)
    today, day_start, log, states = anki.sched.today, anki.sched.day_cutoff - DAY, [], []
    for card_id in anki.db.list("select id from cards"):
        interval = random.randint(3, 200)
        days_ago = (
            interval + 1
            if random.random() < max(0.02, 300 / count)
            else random.randint(1, interval - 1)
        )
        log += _history(random, card_id, days_ago, day_start)
        memory = json.dumps({"s": interval * 1.01, "d": round(random.uniform(2, 9), 2), "dr": 0.9})
        states.append((today - days_ago + interval, interval, memory, card_id))

    def write():
        anki.db.executemany("insert into revlog values (?, ?, 0, ?, ?, ?, 2500, ?, ?)", sorted(log))
        anki.db.executemany(
            "update cards set type = 2, queue = 2, reps = 10, factor = 2500, due = ?, ivl = ?, "
            "data = ? where id = ?",
            states,
        )

    anki.db.transact(write)
    anki.optimize()
    options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True)
    anki.export_anki_package(out_path=str(folder / "cards.apkg"), options=options, limit=None)
    anki.close()


if __name__ == "__main__":
    _build(int(sys.argv[1]), Path(sys.argv[2]))
