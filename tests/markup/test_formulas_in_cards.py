"""Which form a formula takes in a card, and what sets it off from its neighbours."""

import pytest
from rich.console import Console

from studyknn.markup.faces import faces, question_line
from studyknn.model.notes import Content, NoteType
from studyknn.tui.render import card_text
from studyknn.tui.theme import rich_theme
from tests.markup.test_card_text import shown


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        (r"$\frac ab$.", "a\n─.\nb"),
        (r"half is $\frac12$", "half is 1/2"),
        (r"- $\frac ab$", "- a/b"),
        (r"$$\frac ab$$ $$\frac cd$$", "a\n─\nb\n\nc\n─\nd"),
        ("$x + 1$\n$\\frac cd$", "x + 1\n\nc\n─\nd"),
        ("$$a = 1$$\n$$b = 2$$", "a = 1\nb = 2"),
        (r"add 2$\frac12$ or \(\sqrt2\)\(3\) of H$_2$O", "add 2 1/2 or √2 3 of H₂O"),
    ],
)
def test_a_formula_is_tall_only_by_itself_and_is_kept_from_the_next(text, drawn):
    assert shown(Content(text)) == drawn


def test_equations_too_wide_to_align_keep_a_line_each():
    text = r"$$\begin{align} a + b + c + d &= 1 \\ x &= \frac{p + q + r}{2} \end{align}$$"
    assert shown(Content(text), width=20) == "a + b + c + d = 1\nx = (p + q + r)/2"


def test_a_list_of_cards_has_the_one_line_form():
    content = Content(r"$$\frac{ {{c1::x}} }{2n}$$", type=NoteType.CLOZE)
    assert question_line(content, 0) == "[…]/(2n)"


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize(
    ("text", "asked", "revealed"),
    [
        (r"$$y = \frac{ {{c1::a + b}} }{2}$$", "[…]", "a + b"),
        (r"so $e^{{c1::x::a power}} > 0$", "[a power]", "ˣ"),
        (r"{{c1::$\frac ab$}}", "[…]", "a─b"),
        (r"$a = {{c1::b$ or so}} c", "[…]", "b"),
    ],
)
def test_only_the_deletion_in_a_formula_is_highlighted(text, asked, revealed, colour):
    console = Console(width=40, theme=rich_theme("dark", colour=colour))
    looks = [console.get_style(name) for name in ("deletion", "deletion.formula")]
    sides = faces(Content(text, type=NoteType.CLOZE), 0, marked=True)

    def highlighted(side):
        segments = (each for block in card_text.blocks(side) for each in console.render(block))
        return "".join(each.text for each in segments if each.style in looks)

    assert highlighted(sides.question) == asked
    assert highlighted(sides.revealed).removesuffix(" or so") == revealed
