import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from studyknn.markup import cloze, latex, spans
from studyknn.markup.faces import faces, ordinals, typed_rightly
from studyknn.model.notes import Content, NoteType
from studyknn.tui.render import card_text
from studyknn.tui.theme import rich_theme

MARKUP = st.lists(
    st.sampled_from(
        [
            *"$`*\\{}[]()\n: a^_",
            "{{c1::",
            "{{c2,3::",
            "}}",
            "::",
            "```",
            "**",
            "![",
            "\\frac",
            "!figure ",
            "knn",
            "\x1b",
            "\x02",
        ]
    ),
    max_size=25,
).map("".join)


def shown(content, ordinal=0, width=60):
    console = Console(file=io.StringIO(), width=width, theme=rich_theme("dark", colour=True))
    for block in card_text.blocks(faces(content, ordinal, marked=True).question):
        console.print(block, markup=False)
    return "\n".join(map(str.rstrip, console.file.getvalue().splitlines()))


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $10",
        "$5-$10",
        "$HOME/$USER",
        "2**3 + 4**5",
        "f(**a, **b)",
        "a*b + c*d",
        "_x_ and __init__",
        "one\n\n  two\n- three",
        "`tick' and `tock'",
        "C:\\(old)",
    ],
)
def test_plain_text_stays_as_written(text):
    assert shown(Content(text)) == text


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        (r"$x^2$ and \(\alpha_1\)", "x² and α₁"),
        (r"$n \sin x$", "n sin x"),
        (r"$a \not= b$", "a ≠ b"),
        (r"$$\operatorname{Var}(x)$$", "Var(x)"),
        (r"so $\frac{1}{1+e^{-x}}$ holds", "so 1/(1 + e⁻ˣ) holds"),
        ("**bold** `a*b` \\$1", "bold a*b $1"),
        ("see ![](a b.png) ![x](c.mp3)", "see\n[image: a b.png]\n[sound: c.mp3]"),
        ("run\n```python\nif x[0]:\n    $y$\n```\ndone", "run\n if x[0]:\n     $y$\ndone"),
    ],
)
def test_markup_is_drawn(text, drawn):
    assert shown(Content(text)) == drawn


@pytest.mark.parametrize(
    "source",
    [
        r"\unknown{x}",
        r"\ce{H2O}",
        r"a % b",
        r"\frac{1}",
        "{" * 3000,
    ],
)
def test_what_cannot_be_drawn_faithfully_is_shown_as_its_source(source):
    assert latex.draw(source) is None
    assert "".join(shown(Content(f"${source}$")).split()) == "".join(f"${source}$".split())


def test_a_formula_too_wide_for_the_window_is_not_wrapped_into_nonsense():
    text = r"$\frac{aaaaaaaaaaaa + bbbbbbbbbbbb}{c}$"
    assert shown(Content(text), width=20) == "(aaaaaaaaaaaa +\nbbbbbbbbbbbb)/c"


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("{{c1::a}} {{c3::b::hint}} {{c1::c}}", ["[…] b […]", "a [hint] c"]),
        ("{{c1::a {{c2::b}}}}!", ["[…]!", "a […]!"]),
        ("{{c1::e^{x^{2}}}} {{c2::a[::2]}}", ["[…] a[::2]", "e^{x^{2}} […]"]),
        ("{{c1,2::x}} {{c2::std::vector::}}", ["[…] std::vector", "[…] […]"]),
        ("{{c1::a { b}} c", ["[…] c"]),
    ],
)
def test_each_number_is_one_card(text, questions):
    content = Content(text, type=NoteType.CLOZE)
    assert [faces(content, each).question for each in ordinals(content)] == questions


def test_a_deletion_inside_a_formula_or_code_stays_hidden():
    assert "7" not in shown(
        Content("$x^2 = {{c1::7}}$ `{{c1::7}}`\n```\n{{c1::7}}\n```", type=NoteType.CLOZE)
    )


@pytest.mark.parametrize(
    ("typed", "back", "right"),
    [
        ("lazy learner", "lazy&nbsp;learner", True),
        ("Lazy  learner", "**lazy**\u00a0learner.\n\nMore.", True),
        ("it's", "it’s", True),
        ("eager", "lazy", False),
        ("", "", False),
    ],
)
def test_a_typed_answer_is_compared_as_a_person_would(typed, back, right):
    assert typed_rightly(typed, Content("?", back)) is right


@settings(max_examples=300)
@given(MARKUP)
def test_no_text_crashes_the_display_or_loses_characters_in_parsing(text):
    assert "\x1b" not in shown(Content(text, type=NoteType.CLOZE))
    kept = "".join(span.source for span in spans.parse(text))
    assert re.sub(r"\\*\*", "", kept) == re.sub(r"\\*\*", "", text)
    assert cloze.numbers(text) or cloze.filled(text) == text
