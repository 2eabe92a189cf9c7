"""A picture that cannot be had costs no card, and is always reported."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.support import sql

DECK = "Q: Which tree?\nA: ![](../assets/tree.png)\n\nQ: What is bias?\nA: Error"


@pytest.fixture
def notes():
    for folder in ("notes/decks", "notes/assets"):
        Path(folder).mkdir(parents=True)
    Path("notes/assets/tree.png").write_bytes(b"tree")
    Path("notes/decks/a.md").write_text(DECK)


def stored(path):
    return sql(path, "SELECT name, data FROM media")


def test_a_picture_outside_the_folder_is_read_only_once_its_folder_is_named(cli, path, notes):
    out = cli("import", "notes/decks/a.md").out
    assert "2 added" in out
    assert "outside the folder, and left out: ../assets/tree.png (line 1)" in out
    assert stored(path) == []
    out = cli("import", "notes").out
    assert "2 unchanged" in out and "Media" not in out
    assert stored(path) == [("../assets/tree.png", b"tree")]


def test_neither_a_link_nor_a_whole_path_leads_out_of_the_folder(cli, path, notes):
    tree = Path("notes/assets/tree.png").resolve()
    Path("notes/decks/link.png").symlink_to(tree)
    Path("notes/decks/b.md").write_text(f"Q: ![](link.png)\nA: ![]({tree})")
    assert "left out: link.png (line 1) and " in cli("import", "notes/decks/b.md").out
    assert stored(path) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "Q: Which?\nA: ![](gone.png)"),
        ("a.csv", "front,back\nWhich?,![](gone.png)"),
        ("a.json", json.dumps([{"front": "Which?", "back": "![](gone.png)"}])),
        ("a.txt", "#separator:tab\n#html:true\nWhich?\t<img src=gone.png>"),
    ],
)
def test_a_missing_picture_is_named(cli, name, text):
    Path(name).write_text(text)
    out = cli("import", name).out
    assert "1 added" in out and "Media not found: gone.png" in out


def test_a_package_without_its_media_says_what_it_lacks(cli):
    pictures = " ".join(f"![]({number}.png)" for number in range(8))
    Path("0.png").write_bytes(b"0")
    Path("own.md").write_text(f"Q: Which?\nA: {pictures}")
    cli("import", "own.md")
    cli("export", "cards", "own", "-o", "own.apkg")
    assert json.loads(zipfile.ZipFile("own.apkg").read("media")) == {"0": "0.png"}
    out = cli("--db", "other.db", "import", "own.apkg").out
    assert "Media not found: 1.png, 2.png, 3.png, 4.png, 5.png and 2 more." in out


def test_an_address_and_a_name_from_another_deck_are_told_apart(cli, notes):
    Path("notes/assets/a.md").write_text("Q: Which?\nA: ![](tree.png)")
    cli("import", "notes/assets/a.md")
    Path("notes/assets/tree.png").unlink()
    Path("b.md").write_text("Q: ![](https://example.org/a.png)\nA: ![](tree.png)")
    out = cli("import", "b.md").out
    assert "never fetched: https://example.org/a.png" in out
    assert "the collection's of that name is shown: tree.png" in out
