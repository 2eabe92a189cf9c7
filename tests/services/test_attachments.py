"""A file that is named while a card is written goes into the collection with it."""

from pathlib import Path

import pytest

from studyknn.model.errors import UserError
from studyknn.model.notes import Content
from studyknn.services.cards import attachments, media
from tests.support import sql


def stored(path):
    return dict(sql(path, "SELECT name, data FROM media"))


def last_back(path):
    return sql(path, "SELECT back FROM notes ORDER BY id DESC LIMIT 1")[0][0]


@pytest.mark.parametrize(
    "written",
    [
        "shots/a b.png",
        "~/shots/a b.png",
        "<shots/a b.png>",
        "shots/a%20b.png",
        r"shots/a\ b.png",
        "'{}/shots/a b.png'",
        "file://{}/shots/a%20b.png",
    ],
)
def test_a_picture_is_stored_under_its_own_name(cli, path, tmp_path, monkeypatch, written):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("shots").mkdir()
    Path("shots/a b.png").write_bytes(b"one")
    ran = cli("add", "Which?", f"![a tree]({written.format(tmp_path)})")
    assert (ran.err, last_back(path)) == ("", "![a tree](a b.png)")
    assert stored(path) == {"a b.png": b"one"}


def test_another_picture_of_the_same_name_makes_another_card(cli, path):
    for data, words in ((b"one", "Added"), (b"one", "already"), (b"two", "Added")):
        Path("shot.png").write_bytes(data)
        ran = cli("add", "Which?", "![](shot.png)")
        assert words in ran.out + ran.err
    assert stored(path)["shot.png"] == b"one"
    assert stored(path)[last_back(path)[4:-1]] == b"two"


def test_what_is_not_there_or_is_no_media_is_named(cli, path):
    Path("diary.txt").write_text("private")
    ran = cli("add", "Which?", "![](gone.png) ![](diary.txt)")
    assert "Added 1 card" in ran.out and "found at gone.png and diary.txt" in ran.err
    assert stored(path) == {}


def test_a_name_that_came_with_the_card_is_not_read_on_an_edit(collection):
    for name in ("private.png", "mine.png"):
        Path(name).write_bytes(b"data")
    before, after = Content("![](private.png)"), Content("![](private.png)", "![](mine.png)")
    assert list(attachments.gather(collection, after, before).files) == ["mine.png"]


def test_an_svg_opens_unless_it_has_a_script(cli, collection):
    Path("plain.svg").write_text("<svg><text>A subscript</text></svg>")
    Path("live.svg").write_text("<svg><script/></svg>")
    cli("add", "![](plain.svg)", "![](live.svg)")
    (file,) = media.unpack(collection, "![](gone.png) ![](plain.svg)")
    assert "subscript" in file.read_text()
    with pytest.raises(UserError, match="not a plain picture"):
        media.unpack(collection, "![](live.svg)")


@pytest.mark.parametrize(
    "name", ["f (1.png", "f 1).PNG", "f (1).png", "f ((1.flv", "a.oga", "a.3gp"]
)
def test_anki_names_with_any_brackets_or_ending_open(cli, collection, path, name):
    Path(name).write_bytes(b"data")
    tag = f'<img src="{name}">' if name.lower().endswith("png") else f"[sound:{name}]"
    Path("a.txt").write_text(f"#separator:tab\n#html:true\nWhich?\tThis {tag} (or so)")
    assert "1 media file" in cli("import", "a.txt").out
    (file,) = media.unpack(collection, last_back(path))
    assert file.read_bytes() == b"data"
