from pathlib import Path

from studyknn.model.notes import Content, NoteType
from studyknn.services.cards import browsing
from studyknn.services.study.review import start_review
from studyknn.tui.base import places
from tests.support import add
from tests.tui.support import using


async def test_show_prints_the_lines_that_the_review_draws(collection, cli):
    deck = add(collection, Content("Zzz **is** $x_1$?", "$$\\frac{a+b}{c}$$\n- one\n- `two`"))
    printed = cli("show", "zzz")
    heading, *lines = (line.strip() for line in printed.out.splitlines() if line.strip("─ "))
    assert "Own" in heading
    assert len(lines) >= 4
    assert "$" not in printed.out
    assert printed.err == "1 card found.\n"
    async with using(collection, places.Study(start_review(collection, deck))) as user:
        await user.press("space")
        drawn = [line.strip("│ ") for line in user.text.splitlines()]
    assert [line for line in drawn if line in lines] == lines


def test_piped_text_is_plain_whatever_the_card_holds(collection, cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    odd = "zzz \x1b[2J \x9b1m [bold]x[/b] :smile:"
    add(collection, Content(odd, f"```\n{odd}\n```", tags=("\x1b]0;x\x07",)), deck="\x1b[31m")
    add(collection, Content("zzz {{c1::secret}}", "", NoteType.CLOZE))
    out = cli("show", "zzz").out
    assert out.count("␛[2J \ufffd1m [bold]x[/b] :smile:") == 2
    assert all(line.isprintable() and line == line.rstrip() for line in out.splitlines())
    assert out.index("zzz […]") < out.index("zzz secret")


def test_show_stops_at_fifty_and_says_so(collection, cli):
    add(collection, *(f"zzz {number}" for number in range(60)))
    some = cli("show", "zzz")
    assert some.out.count("zzz") == 50
    assert "50 of 60" in some.err
    assert cli("show", "zzz", "-back:x", "--limit", "0").out.count("zzz") == 60
    assert cli("show", "rated:1").refused("rated:1")


def test_an_export_holds_the_matches_alone(collection, cli):
    add(collection, "zzz one", "other")
    add(collection, "zzz two", "zzz gone", deck="Second")
    browsing.delete(collection, browsing.find(collection, "zzz gone"))
    rows = cli("export", "cards", "--search", "zzz", "--format", "json").json
    assert [row["front"] for row in rows] == ["zzz one", "zzz two"]
    text = cli("export", "cards", "second", "--search", "zzz", "--format", "markdown").out
    assert (text.count("Q:"), "zzz two" in text) == (1, True)
    assert "1 deleted card" in cli("export", "cards", "--search", "zzz is:deleted").err
    assert cli("export", "cards", "--search", "qqq", "-o", "none.csv").refused("No card matches")
    assert not Path("none.csv").exists()
