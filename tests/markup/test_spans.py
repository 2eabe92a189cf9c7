"""Which dollar signs and stars are markup, and how plain text keeps all of its own."""

from random import Random

import pytest

from studyknn.markup import spans
from studyknn.markup.spans import SpanType


@pytest.mark.parametrize(
    "text",
    [
        "df$x+df$y",
        "cor(df$height, df$weight)",
        "lm(df$y ~ df$x)",
        "fit(d)$a-fit(d)$b",
        "xs[[1]]$a+xs[[2]]$b",
        "données$x+données$y",
        "It costs 5$, or 10$ with tax.",
        "cp $src/${name}",
        'echo "$a" "$b"',
        "$a+$b",
        "w1*x1 + w2*x2",
        "x**2 + y**2",
        "a * b * c",
        "f(*args, **kwargs)",
        "int *p, *q;",
        "rm *.o *.a",
        "A* and IDA*",
        "(*p)*(*q)",
        "COUNT(*) and SUM(*)",
        r"find . -name \*.txt -o -name \*.md",
        r"\. \d+ \- \# \_ \| \! \~",
    ],
)
def test_code_and_money_keep_their_signs(text):
    assert {(each.type, each.bold, each.italic) for each in spans.parse(text)} == {
        (SpanType.TEXT, False, False)
    }
    assert spans.plain(text) == text


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("the $k$th of $n$, or ($a+b$)", ["k", "n", "a+b"]),
        ("H$_2$O and m$^2$", ["_2", "^2"]),
        (r"n$\times$m and a$x_{i}$", [r"\times", "x_{i}"]),
        ("其中$x$是$y+1$的", ["x", "y+1"]),
        ("df$x is $y$", ["y"]),
        ("\x02$a$\x03 and $b = \x02[…]\x03$s", ["a", "b = \x02[…]\x03"]),
        ("df\x02$x\x03+df$y", []),
        ("**$@** or **$#**", []),
    ],
)
def test_formulas_between_dollars(text, formulas):
    assert spans.of_type(text, SpanType.MATH) == formulas


@pytest.mark.parametrize(
    ("text", "styled"),
    [
        ("a *b c* d", "a <i>b c</i> d"),
        ("*k*-NN (*lazy*).", "<i>k</i>-NN (<i>lazy</i>)."),
        ("***both***", "<bi>both</bi>"),
        ("**very *much***", "<b>very </b><bi>much</bi>"),
        ("*a **b** c*", "<i>a </i><bi>b</bi><i> c</i>"),
        ("**A* search**", "<b>A* search</b>"),
        ("**注意：**这是*重点*。", "<b>注意：</b>这是<i>重点</i>。"),
        ("*see `a*b`*", "<i>see </i><i>a*b</i>"),
        ("*one\ntwo*", "*one\ntwo*"),
        ("_a_ __b__", "_a_ __b__"),
        (r"\*a* \**b**", "*a* **b**"),
    ],
)
def test_bold_and_italics(text, styled):
    def tagged(span):
        tag = "b" * span.bold + "i" * span.italic
        return f"<{tag}>{span.text}</{tag}>" if tag else span.text

    assert "".join(map(tagged, spans.parse(text))) == styled


def test_escaped_text_shows_as_written():
    random = Random(14)
    signs = [*"$$**`\\\\|-~!\n\n  ab1.:(\"'\x01", "**", "```", "~~~", "![](a)", "!figure ", "|-|"]
    for _ in range(5000):
        text = "".join(random.choices(signs, k=random.randint(1, 14)))
        found = spans.parse(spans.escaped(text))
        assert "".join(each.text for each in found) == text
        assert all(each.type is SpanType.TEXT and not each.bold + each.italic for each in found)


def test_escaping_leaves_ordinary_text_and_ankis_formulas():
    text = r"a*b, 2 * 3, x[i] | y! - \(a *b* $ `c`\) \[x^*\]"
    assert spans.escaped(text) == text
