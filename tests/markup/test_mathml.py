import pytest
from selectolax.lexbor import LexborHTMLParser

from studyknn.markup import latex
from studyknn.pages.card_html import card_line_html


def test_a_formula_becomes_mathml():
    assert latex.mathml(r"\frac{a}{2} < b", False) == (
        "<math><mfrac><mi>a</mi><mn>2</mn></mfrac><mo>&lt;</mo><mi>b</mi></math>"
    )
    assert latex.mathml("x", True) == '<math display="block"><mi>x</mi></math>'
    assert latex.mathml(r"\unknown", True) is None


@pytest.mark.parametrize(
    "source",
    [
        r"\text{<script>alert(1)</script>}",
        r"\text{</math><img src=x onerror=y>}",
        r"\operatorname{<b>}",
        r"\text{\&lt;b\&gt;}",
        r"\href{https://example.org}{x}",
        r"\begin{align}a \label{top}\end{align} \eqref{top}",
        r"\color{white} x",
        r"\style{position:fixed}{x}",
        r"a \hspace{9000em} b \kern-90em c",
    ],
)
def test_no_formula_adds_markup_links_or_styles_to_a_page(source):
    page = LexborHTMLParser(latex.mathml(source, True) or "")
    assert [node.tag for node in page.css("body *") if not node.tag.startswith("m")] == []
    values = [item for node in page.css("body *") for item in node.attributes.items()]
    assert not {name for name, _ in values} & {"href", "id", "src", "class"}
    assert not [value for _, value in values if "90" in value or "color:" in value]


def test_a_card_in_a_row_of_the_report_has_its_formulas_and_is_cut_short():
    assert card_line_html("<b>Is\n$$x$$ $\\unknown$") == (
        r"&lt;b&gt;Is <math><mi>x</mi></math> $\unknown$"
    )
    assert card_line_html("a" * 200 + " $x$") == "a" * 160 + "…"


def test_a_bar_over_several_letters_does_not_depend_on_the_font():
    page = LexborHTMLParser(latex.mathml(r"\overline{xy}z", False))
    assert [node.text() for node in page.css("[style*=border-top]")] == ["xy"]
