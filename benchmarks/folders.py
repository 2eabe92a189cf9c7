"""A folder of small files beside the same cards in one file, and a file edited throughout.

With the argument `followed`: the look at a followed folder that each launch takes.
"""

import csv
import subprocess
import sys
from random import Random
from time import sleep

from benchmarks.support import STUDYKNN, WORK, collections, fresh_copy, process
from studyknn.services.opening import open_collection

FILES = 3000
CARDS_IN_A_FILE = 3


def sentence(random, length):
    words = (
        "".join(random.choices("aeioubdklmnprst", k=random.randint(4, 9))) for _ in range(length)
    )
    return " ".join(words)


def write_inputs():
    random, folder, texts = Random(0), WORK / "folders" / "notes", []
    for number in range(FILES):
        texts.append(
            "".join(
                f"Q: {sentence(random, 8)}?\nA: {sentence(random, 16)}.\n\n"
                for _ in range(CARDS_IN_A_FILE)
            )
        )
        file = folder / f"part {number // 100}" / f"{number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(texts[-1], "utf-8")
    joined = folder.with_name("joined.md")
    joined.write_text("".join(texts), "utf-8")
    return joined, folder


def first_and_again(collection, path):
    """The best of three runs of each."""
    runs = []
    for _ in range(3):
        copy = fresh_copy(collection, "folders")
        runs.append([process(STUDYKNN, "--db", copy, "import", path) for _ in range(2)])
    return [min(each) for each in zip(*runs, strict=True)]


def edited_throughout(collection, count):
    """A slip is fixed on both sides of every card, and the cards are shuffled."""
    random, copy = Random(count), fresh_copy(collection, "folders")
    cards = [(sentence(random, 8), sentence(random, 16)) for _ in range(count)]
    slipped = [(f"x{front}", f"x{back}") for front, back in cards]
    for rows in (slipped, random.sample(cards, count)):
        with copy.with_name("cards.csv").open("w", newline="", encoding="utf-8") as table:
            csv.writer(table).writerows(rows)
        measured = process(STUDYKNN, "--db", copy, "import", table.name)
    return measured


def followed(collection, folder):
    """What a launch does on another thread, in a new process: its imports too are timed."""
    copy = fresh_copy(collection, "folders")
    process(STUDYKNN, "--db", copy, "import", folder, "--follow")
    launch = (
        "import pathlib, sys, time\n"
        "from studyknn.services.opening import open_collection\n"
        "collection = open_collection(pathlib.Path(sys.argv[1]))\n"
        "start, cpu = time.perf_counter(), time.process_time()\n"
        "from studyknn.services.transfer import following\n"
        "list(following.catch_up(collection))\n"
        "print(f'{time.perf_counter() - start:.2f} s, {time.process_time() - cpu:.2f} s of CPU')"
    )
    for work in ("unchanged", "one edited"):
        if work == "one edited":
            with next(folder.rglob("*.md")).open("a", encoding="utf-8") as file:
                file.write("Q: One more?\nA: Yes.\n")
            sleep(3)  # a file that has just been written is waited for
        took = subprocess.check_output([sys.executable, "-c", launch, copy], text=True)
        print(f"{FILES:,} followed files, {work} | {took}", end="", flush=True)


def main():
    joined, folder = write_inputs()
    new = joined.with_name("new.db")
    open_collection(new).close()
    if sys.argv[1:] == ["followed"]:
        followed(new, folder)
        return
    large = collections(100_000) / "collection.db"
    open_collection(large).close()
    print(f"Work | One file | {FILES:,} files | Ratio")
    for name, collection in (("new", new), ("100,000 cards", large)):
        one, many = first_and_again(collection, joined), first_and_again(collection, folder)
        for work, (time, memory), (folder_time, folder_memory) in zip(
            ("First import", "Again"), one, many, strict=True
        ):
            print(
                f"{work}, {name} | {time:.2f} s, {memory:.0f} MB | "
                f"{folder_time:.2f} s, {folder_memory:.0f} MB | {folder_time / time:.1f}",
                flush=True,
            )
    for count in (5000, 20_000):
        time, memory = edited_throughout(new, count)
        print(
            f"{count:,} cards, all edited and shuffled | {time:.2f} s, {memory:.0f} MB", flush=True
        )


if __name__ == "__main__":
    main()
