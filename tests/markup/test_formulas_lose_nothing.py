"""Random formulas: every sign is kept, and the one-line form has the formula's value."""

import html
import math
import random
import re
import unicodedata
from collections import Counter

import pytest

from studyknn.markup import latex
from studyknn.markup.spans import MARK_END, MARK_START

SIGNS = {each: each for each in "abcxyzABCOPSTXZ0123456789"} | {
    r"\alpha ": "α", r"\theta ": "θ", r"\Theta ": "Θ", r"\sigma ": "σ", r"\Sigma ": "Σ",
}  # fmt: skip
OPERATORS = {"+": "+", "-": "−", "=": "=", "<": "<", r"\le ": "≤", r"\pm ": "±", "": ""}
SHAPES = [
    r"\frac{#}{#}", r"{#}^{#}", r"{#}_{#}", r"{#}_{#}^{#}", r"\sqrt{#}", r"\sqrt[{#}]{#}", "(#)",
    r"\left[#\right]", r"\left\langle #,#\right\rangle ", r"\left\{#\middle|#\right\}", "|#|",
    r"\sum_{#}^{#}#", r"\int_{#}^{#}#", r"\hat{#}", r"\overline{#}", r"\binom{#}{#}",
    r"\underbrace{#}_{#}", r"\overset{#}{#}", r"\boxed{#}", r"\left.#\right|_{#}",
    r"\begin{pmatrix}#&#\\#&#\end{pmatrix}", r"\begin{cases}#&#\\#&#\end{cases}",
    r"\begin{aligned}#&#\\&#\end{aligned}",
]  # fmt: skip
NOT_SIGNS = re.compile("ˆ|hat|bar|choose|underbrace|overset|boxed|root")


def formula(rng, depth, used):
    def pick(table):
        key = rng.choice(list(table))
        used.update(table[key])
        return key

    if not depth or rng.random() < 0.2:
        return pick(SIGNS)
    if rng.random() < 0.4:
        return formula(rng, depth - 1, used) + pick(OPERATORS) + formula(rng, depth - 1, used)
    return re.sub("#", lambda _: formula(rng, depth - 1, used), rng.choice(SHAPES))


def signs_in(drawn):
    """Small and accented letters count as the letters that Unicode says they are."""
    plain = unicodedata.normalize("NFKD", drawn.replace("∛", "3").replace("∜", "4"))
    plain = NOT_SIGNS.sub("", plain)
    return Counter(each for each in plain if each.isalnum() or each in OPERATORS.values())


def test_no_letter_digit_or_sign_is_lost_or_added_or_changes_case():
    rng = random.Random(1)
    for _ in range(600):
        used = Counter()
        source = formula(rng, 3, used)
        assert signs_in(latex.line(source)) == used, source
        assert signs_in("\n".join(latex.draw(source).rows)) == used, source
        page = re.sub("<[^>]*>", "", latex.mathml(source, True))
        assert signs_in(html.unescape(page)) == used, source


VALUES = {"x": 1.3, "y": 0.7, "q": 1.9, "Q": 2.3, "2": 2, "3": 3}


def arithmetic(rng, depth):
    """A product as LaTeX, and its value."""
    if not depth:
        name = rng.choice(list(VALUES))
        return name, VALUES[name]
    (a, x), (b, y) = (arithmetic(rng, rng.randrange(depth)) for _ in range(2))
    shape = rng.randrange(7)
    if shape == 0:
        return rf"\frac{{{a}}}{{{b}}}", x / y
    if shape == 1:
        return rf"\frac{{{a}+y}}{{x+{b}}}", (x + VALUES["y"]) / (VALUES["x"] + y)
    if shape == 2:
        return rf"\sqrt{{{a}}}", math.sqrt(x)
    if shape == 3:
        return (f"{a}^{{{b}}}" if len(a) == 1 else f"({a})^{{{b}}}"), x ** min(y, 50)
    if shape == 4:
        return f"({a}+{b})", x + y
    if a[-1].isdigit() and b[0] in r"23\ ":  # one number, or a mixed one
        return f"{a}({b})", x * y
    return a + b, x * y


class Reader:
    """Reads a line as a person might. It fails where two people could disagree, as at 1/2x."""

    def __init__(self, line):
        raised = re.sub(
            "[⁰¹²³⁴-⁹⁺⁽⁾ˣʸ]+", lambda m: f"^({unicodedata.normalize('NFKC', m[0])})", line
        )
        self.tokens = [*re.findall(r"\d+|\S", raised), "end"]

    def take(self, token):
        return self.tokens[0] == token and self.tokens.pop(0)

    def at_factor(self):
        return self.tokens[0] not in ("+", "/", ")", "end")

    def sum(self):
        value = self.power()
        while self.at_factor():
            value *= self.power()
        if self.take("/"):
            value /= self.power()
            assert not self.at_factor()
            assert self.tokens[0] != "/"
        return value + self.sum() if self.take("+") else value

    def power(self):
        if self.take("√"):
            is_bracketed, value = self.tokens[0] == "(", self.single()
            assert is_bracketed or not self.at_factor()
            return math.sqrt(value)
        value = self.single()
        return value ** min(self.single(), 50) if self.take("^") else value

    def single(self):
        token = self.tokens.pop(0)
        if token != "(":
            return VALUES.get(token) or int(token)
        value = self.sum()
        assert self.take(")")
        return value


def test_the_one_line_form_has_the_value_of_the_formula():
    rng = random.Random(2)
    for _ in range(1500):
        source, value = arithmetic(rng, 4)
        reader = Reader(latex.line(source))
        assert reader.sum() == pytest.approx(value), (source, latex.line(source))
        assert reader.tokens == ["end"]


PIECES = [
    *SHAPES, *SIGNS, *OPERATORS, *"{}^_&%$#'~|()[],.! \n", MARK_START, MARK_END, "[…]", "\\\\",
    "\\", r"\text{", r"\left", r"\right", r"\not", r"\frac", r"\sqrt", r"\hat", r"\limits", r"\,",
    r"\over ", r"\choose ", r"\sin", r"\big", r"\hline", r"\phantom", r"\cancel", r"\mathbf",
    r"\begin{array}{c|c}", r"\end{array}", r"\substack", r"\xrightarrow", "中", "é", "\u0301",
]  # fmt: skip


def test_any_source_is_drawn_or_refused():
    rng = random.Random(3)
    drawn = 0
    for _ in range(4000):
        pieces = "".join(rng.choices(PIECES, k=rng.randint(1, 5)))
        source = re.sub("#", lambda _: rng.choice(["", "", "x", rng.choice(PIECES)]), pieces)
        drawing = latex.draw(source)
        latex.line(source), latex.lines(source), latex.mathml(source, False)
        if drawing:
            drawn += 1
            assert 0 <= drawing.baseline < len(drawing.rows), source
            assert all(row.count(MARK_START) == row.count(MARK_END) for row in drawing.rows), source
    assert drawn > 500
