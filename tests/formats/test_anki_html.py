"""The forms that HTML takes in Anki's fields."""

import html
from base64 import b64encode
from random import Random
from xml.etree import ElementTree

import pytest

from studyknn.formats.anki import deletions
from studyknn.formats.anki.html_reader import to_text
from studyknn.markup import cloze, spans
from studyknn.services.cards import media
from tests.formats.support import bring_in, own_cards
from tests.formats.test_anki_packages import note, package
from tests.support import sql


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<ol><li>a<ul><li>b<br>c</ul><li>d</ol>", "1. a\n   - b\n     c\n2. d"),
        ("<ul><li>a</li><ul><li>b</li></ul></ul>", "- a\n  - b"),
        ("<ol type=A start=2><li>x<li value=5>y</ol>", "B. x\nE. y"),
        ('<ol style="list-style-type: lower-roman" reversed><li>x<li>y</ol>', "ii. x\ni. y"),
        ("<ul><li>run<pre>if a:\n  b</pre></ul>", "- run\n  ```\n  if a:\n    b\n  ```"),
        (
            "<table><tr><th rowspan=2>k<th colspan=2>error<tr><td>train<td>test"
            r"<tr><td>P(A|B)<td>\(|x|\)<td>a<br><b>b</b></table>",
            "| k | error | |\n|---|---|---|\n| | train | test |\n"
            r"| P(A\|B) | \(|x|\) | a **b** |",
        ),
        ("<table><tr><td class=linenos>1<td><pre>a\n b</pre></table>", "```\na\n b\n```"),
        ("<table><tr><td colspan=99999999>a<tr><td>b</table>", "a\nb"),
        ('<div style="white-space: pre">a:\n\tb  c</div>', "a:\n    b  c"),
        ("<pre>```\n$x$</pre>", "````\n```\n$x$\n````"),
        ("3<sup>k</sup>n, e<sup>x</sup> and w<sub><i>q</i></sub>1", "3^(k)n, e^x and w_(q)1"),
        ("<i>a <b>b</b></i> <u>c </u>d un<i>like</i>", "*a **b*** *c* d unlike"),
        ("<b>a<br>b</b> <code>x*y</code> f<code>(x)</code>", "**a**\n**b** `x*y` f``(x)``"),
        ('<a href="https://a.org/b">here</a> <a href="#top">up</a>', "here (https://a.org/b) up"),
        (
            "<math><mfrac><mn>3</mn><mn>4</mn></mfrac><msubsup><mi>x</mi><mi>i</mi><mn>2</mn>"
            "</msubsup><mroot><mover><mi>y</mi><mo>^</mo></mover><mn>3</mn></mroot></math>",
            r"\(\frac{3}{4} x_{i}^{2} \sqrt[3]{\hat{y}}\)",
        ),
        (
            '<math display="block"><semantics><mi>a</mi><annotation encoding="application/x-tex">'
            r'\alpha</annotation></semantics></math><span class="katex-html">a</span>',
            r"\[\alpha\]",
        ),
        ("[$]a<b[/$] and c>d", r"\(a<b\) and c>d"),
        (
            r"[latex]\textbf{5\%} of $n$:\begin{enumerate}\item a<br>\item b\end{enumerate}"
            r"\begin{align*}x&amp;=1\\y&amp;=2\end{align*}[/latex]",
            "**5%** of \\(n\\):\n1. a\n2. b\n" r"\[\begin{aligned}x&=1\\y&=2\end{aligned}\]",
        ),
        (
            r"[latex]\begin{tabular}{cc}a & b\\ \hline 1 & \odd{2}\end{tabular}[/latex]",
            "| a | b |\n|---|---|\n| 1 | \\odd{2} |",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_each_form_has_its_card_text(markup, text):
    assert to_text(markup) == text


def test_any_words_show_as_they_are_written_whatever_tags_surround_them():
    random = Random(2)
    words = ["$", "$x$", "df$a", "*", "*y*", "**", "`", "`z`", "w", "2", "|", "![](p)", "\\$", ","]
    for _ in range(3000):
        parts = [
            random.choice(words) + random.choice(["", " "]) for _ in range(random.randint(1, 6))
        ]
        tags = random.choices(["span", "span", "b", "i", "code"], k=len(parts))
        pairs = zip(tags, parts, strict=True)
        markup = "".join(f"<{tag}>{html.escape(part)}</{tag}>" for tag, part in pairs)
        assert spans.plain(to_text(markup)) == "".join(parts).strip(), markup


def test_any_markup_gives_text_whose_deletions_are_all_found():
    random = Random(7)
    tags = "b", "i", "code", "pre", "ol", "li", "table", "td", "math", "mfrac", "sup", "details"
    parts = [f"<{end}{tag}>" for tag in tags for end in ("", "/")]
    parts += [
        "{{c1::",
        "{{c2::",
        "}}",
        "::",
        "{",
        "}",
        "[",
        "\\",
        "$",
        "*",
        "`",
        "x",
        " ",
        "<br>",
    ] * 2
    parts += ["[latex]", "[/latex]", "[$]", "[/$]", r"\(", r"\)", r"\item", "[sound:s]", "\ufdda"]
    for _ in range(3000):
        markup = "".join(random.choices(parts, k=random.randint(1, 14)))
        text = to_text(deletions.marked(markup))
        numbers = deletions.numbers(text)
        written = deletions.written(text, {each: each for each in numbers})
        assert set(cloze.numbers(written)) == numbers, markup
        assert not any("\ufdd0" <= each <= "\ufddf" for each in written), markup


def test_pictures_in_a_field_itself_become_files(anki, collection, path):
    address = f"data:image/png;base64,{b64encode(b'pixels').decode()}"
    anki.media.write_data("f (1.png", b"first")
    anki.media.write_data("g%20h.png", b"second")
    drawing = '<svg viewBox="0 0 9 9"><text>ROC&nbsp;curve</text></svg>'
    note(anki, "Basic", f'<img src="{address}"><img src="f (1.png"><img src="g%20h.png">', drawing)
    report = bring_in(collection, package(anki))
    (card,) = own_cards(collection)
    stored = dict(sql(path, "select * from media"))
    *pictures, svg = (stored[name] for name in media.names_in(card.content))
    assert (pictures, report.remarks) == ([b"pixels", b"first", b"second"], [])
    assert ElementTree.fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"
    assert card.content.back.startswith("![ROC curve]")


def test_a_links_address_waits_for_the_answer(anki, collection):
    note(anki, "Basic", 'Which <a href="https://a.org/lasso">penalty</a>?', "L1")
    bring_in(collection, package(anki))
    assert own_cards(collection)[0].content[:2] == ("Which penalty?", "L1\n\nhttps://a.org/lasso")


def test_simple_fields_read_alike_with_and_without_the_parser():
    random = Random(0)
    bits = ["<b>a b</b>", "<i>c </i>", "<u>*</u>", "<b> </b>", "<br>", "&nbsp;", " ", "d", ".", "$"]
    for _ in range(2000):
        field = "".join(random.choices(bits, k=random.randint(1, 6)))
        assert to_text(field) == to_text(f"<span>{field}</span>"), field


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<span style="text-decoration: overline">x</span> = 3', "x\N{COMBINING MACRON} = 3"),
        ('<span style="text-decoration:overline"><i>A</i>+B</span>', "bar(A+B)"),
        ('<span style="text-decoration: line-through">mean</span> median', "~~mean~~ median"),
        ('<span style="text-decoration: underline">mean</span>', "mean"),
    ],
)
def test_a_line_that_changes_the_meaning_is_kept(markup, text):
    assert to_text(markup) == text
