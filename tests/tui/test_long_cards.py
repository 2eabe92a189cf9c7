"""A card may be very long. Only the part in view is drawn, and all of it can be reached."""

import re
from importlib import import_module

import pytest
from rich.console import Console

from studyknn.markup import latex
from studyknn.model.notes import Content
from studyknn.services.study.review import start_review
from studyknn.tui.base import places
from studyknn.tui.render import card_text
from studyknn.tui.widgets import sheet
from tests.support import add
from tests.tui.support import using


def reviewing(collection, front, back):
    deck = add(collection, Content(front, back))
    return using(collection, places.Study(start_review(collection, deck)))


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


def numbers_in(text):
    return [int(each) for each in re.findall(r"#(\d+)", text)]


async def test_an_answer_of_50_000_lines_is_drawn_only_where_it_is_looked_at(
    collection, monkeypatch
):
    drawn = counting(monkeypatch, sheet, "to_strips")
    async with reviewing(collection, "Why?", "first\n" + "a\n" * 49_990 + "last") as user:
        await user.press("space")
        assert "first" in user.text
        user.app.screen.sheet.scroll_end(animate=False, immediate=True)
        await user.settle()
        assert "last" in user.text
        assert "Why?" in user.text
    assert len(drawn) < 1000


@pytest.mark.parametrize(
    ("each", "owner", "name", "most"),
    [
        ("$x^{{{}}}$ ", "studyknn.markup.latex", "line", 2000),
        ("$$x^{{{}}}$$\n", "studyknn.markup.latex", "draw", 300),
        ("!figure voronoi seed={}\n", "studyknn.figures.catalogue", "build", 30),
    ],
)
async def test_of_thousands_of_formulas_or_figures_few_are_drawn(
    collection, monkeypatch, each, owner, name, most
):
    drawn = counting(monkeypatch, import_module(owner), name)
    async with reviewing(collection, "Why?", "".join(map(each.format, range(4000)))) as user:
        await user.press("space")
    assert 0 < len(drawn) < most


@pytest.mark.parametrize("downwards", [True, False])
async def test_scrolling_passes_every_row_once_and_in_order(collection, downwards):
    lines = [" ".join(f"#{40 * line + at}" for at in range(40)) for line in range(90)]
    async with reviewing(collection, "\n".join(lines), "The answer") as user:
        if not downwards:
            await user.press("space")
            assert "The answer" in user.text
        view, seen = user.app.screen.sheet, []
        while (shown := numbers_in(user.text)) not in seen:
            assert shown == list(range(shown[0], shown[-1] + 1))
            assert not seen or set(shown) & set(seen[-1])
            seen.append(shown)
            view.scroll_lines(12 if downwards else -12)
            await user.press()
            await user.press()
    assert {number for shown in seen for number in shown} == set(range(3600))


@pytest.mark.parametrize(
    "text", ["x" * 12_000, "a " + "x" * 4999, "word " * 3000 + "end", "**bold** " * 2000 + "end"]
)
def test_a_very_long_line_loses_nothing_and_joins_no_words(text):
    console = Console(width=20_000)
    with console.capture() as captured:
        console.print(*card_text.blocks(text), sep="\n")
    shown, written = captured.get().split(), text.replace("*", "").split()
    assert "".join(shown) == "".join(written)
    assert len(shown) >= len(written)


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("x^{", "}"),
        ("x_{", "}"),
        (r"\frac1{", "}"),
        (r"\sqrt{", "}"),
        (r"\sqrt ", ""),
        (r"\left(", r"\right)"),
    ],
)
def test_a_formula_nested_beyond_reading_is_not_drawn(opening, closing):
    assert latex.draw(opening * 10 + "x" + closing * 10)
    assert latex.draw(opening * 100 + "x" + closing * 100) is None
