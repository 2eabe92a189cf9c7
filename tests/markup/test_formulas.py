"""What formulas look like, on one line and on several."""

import re
import textwrap
from pathlib import Path

import pytest

from studyknn.markup import latex
from studyknn.markup.spans import MARK_END, MARK_START

MARKS = str.maketrans("«»", MARK_START + MARK_END)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (r"f_X(x) + \sigma_X \sigma_x + \Theta(n)", "f_X(x) + σ_X σₓ + Θ(n)"),
        (r"s_y^2 + r_{xy} + s_y z + A^\top + A^C", "s²_y + r_(xy) + s_y z + Aᵀ + A^C"),
        (r"{x^2}^3 + e^{x^2} + x_{i,j}^{(t)}", "(x²)³ + e^(x²) + xᵢ,ⱼ⁽ᵗ⁾"),
        (r"\sqrt{2}3 + \sqrt{x}^2 + \sqrt{x^2}", "(√2)3 + (√x)² + √(x²)"),
        (r"a\sqrt[n]{x} + \sqrt[3]{8} + \sqrt[q]{x}", "a(ⁿ√x) + ∛8 + root(q, x)"),
        (r"\frac12 x + \frac1{2x} + 2\frac12", "(1/2)x + 1/(2x) + 2 1/2"),
        (r"\sin\frac x2 - \frac{\sin x}{2}", "sin(x/2) − (sin x)/2"),
        (r"\frac{dy}{dx} \frac{\partial L}{\partial w_j}", "(dy/dx)(∂L/∂wⱼ)"),
        (r"\frac{P(A|B)}{P(B)} + \frac{1}{p(1-p)}", "P(A|B)/P(B) + 1/(p(1 − p))"),
        (r"\frac{e^\theta}{\sqrt{d_k}} + \frac{\sqrt x}{2}", "(e^θ)/√dₖ + (√x)/2"),
        (r"\textbf{F} = -\ln | \sec x |", "𝐅 = −ln |sec x|"),
        (r"\frac{|x|}{\|a\|\|b\|}", "|x|/(‖a‖‖b‖)"),
        (r"\left.x + \frac1x\right|_0^1", "(x + 1/x)|₀¹"),
        (r"a \equiv b \pmod n", "a ≡ b  (mod n)"),
        (r"\hat{y_i} + \hat{\mu + \nu} + a\overline{x^2}", "ŷᵢ + hat(μ + ν) + a bar(x²)"),
        (r"\overset{a}{b} \overset{d}{=} \underbrace{c}_{n}", "overset(a, b) =ᵈ underbrace(c, n)"),
        (r"\binom{n+1}{k} \cancel{x}", "((n + 1) choose k) cancel(x)"),
        (r"-\sum_{i=1}^n y_i \log p_i", "−∑ᵢ₌₁ⁿ yᵢ log pᵢ"),
        (r"\begin{bmatrix} 1 & -2 \\ 3 & 4 \end{bmatrix}", "[1, −2; 3, 4]"),
        (r"\begin{cases} 1 & x > 0 \\ 0 & \text{else} \end{cases}", "{1, x > 0; 0, else}"),
        (r"\begin{align} a &= b \\[2pt] &= c \end{align}", "a = b = c"),
        (r"&x = 1 \\ &-y = 2", "x = 1; − y = 2"),
        (r"a = 1 \\ b = 2", "a = 1; b = 2"),
        (r"95% + 1,000 + (1, 100)", "95% + 1,000 + (1, 100)"),
        (r"k\text{-NN if $x$ is 5% of a_b}", "k-NN if x is 5% of a_b"),
        (r"x ∈ S, \Bbb R, \|\cdot\| := |-x|", "x ∈ S, ℝ, ‖⋅‖ := |−x|"),
    ],
)
def test_one_line_has_the_brackets_that_it_needs(source, line):
    assert latex.line(source) == line


DRAWINGS = {
    r"\sqrt2 + \sqrt2 3": """
          _
    √2 + √2 3
    """,
    r"x = \frac{-b \pm \sqrt{b^2-4ac}}{2a}": """
              ________
        −b ± √b² − 4ac
    x = ──────────────
              2a
    """,
    r"-\frac1n \sum_{i=1}^N f_X(x_i)": """
      1  N
    − ─  ∑  f (xᵢ)
      n i=1  X
    """,
    r"\left\langle \frac a2, b \right\rangle \le \left\| \frac a2 \right\|_2^2": """
     ╱a   ╲    ║a║²
    ⟨ ─, b ⟩ ≤ ║─║
     ╲2   ╱    ║2║₂
    """,
    r"\frac{\frac ab}{c} = \sqrt{\frac 1{e^{-\lambda t}}}": """
     a
     ─     ┌────
     b     │ 1
    ─── =  │────
     c     │ −λt
          ╲│e
    """,
    r"|x| = \begin{cases} x & x \ge 0 \\ -x & \text{otherwise} \end{cases}": """
          ⎧ x   x ≥ 0
    |x| = ⎨
          ⎩ −x  otherwise
    """,
    r"\left[\begin{array}{rr|r} 1 & -2 & 3 \\ 40 & 5 & 6 \end{array}\right]^T": """
    ⎡ 1  −2 │ 3⎤ᵀ
    ⎣40   5 │ 6⎦
    """,
    r"\begin{align*} (a+b)^2 &= a^2 + 2ab \\ &+ b^2 \end{align*}": """
    (a + b)² = a² + 2ab
             + b²
    """,
    r"\underbrace{\overline{xy} + 1}_{\text{bias}}": """
    __
    xy + 1
    ╰────╯
     bias
    """,
}


@pytest.mark.parametrize("source", DRAWINGS)
def test_a_displayed_formula_is_drawn_in_rows(source):
    assert "\n".join(latex.draw(source).rows) == textwrap.dedent(DRAWINGS[source]).strip("\n")


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (r"x^«[…]» + \sqrt«[…]»", "x^«[…]» + «√[…]»"),
        (r"\frac{«[the rate]»}{2}", "«[the rate]»/2"),
        (r"«a+b»^2 + \alpha«x»", "«a + b»² + α«x»"),
        (r"\text{the «mean» of } x^«2»", "the «mean» of x«²»"),
        (r"\begin{bmatrix} «1 & 2» \\ 3 & 4 \end{bmatrix}", "[«1», «2»; 3, 4]"),
        (r"1 + \left«(» x \right)", "«1 + (x)»"),
    ],
)
def test_a_deletion_keeps_its_marks(source, line):
    assert latex.line(source.translate(MARKS)) == line.translate(MARKS)


def test_a_deleted_fraction_is_marked_with_its_rule():
    rows = latex.draw(r"«\frac ab» + c".translate(MARKS)).rows
    assert rows == tuple(row.translate(MARKS) for row in ("«a»", "«─» + c", "«b»"))


@pytest.mark.parametrize(
    "source",
    [
        r"\def\a#1{\a{#1#1}}\a x",
        r"\left( a \\ b \right)",
        r"\text{\sout{no}}",
        r"\eqref{a}",
        "x\x1b[2J",
        "x" * 2001,
        "(" * 900 + ")" * 900,
        "(" * 16,
        r"\langle a^)" * 16,
        r"(\frac{a})" * 16,
        "{" * 999 + "}" * 999,
    ],
    ids=lambda source: source[:20],
)
def test_what_would_mislead_or_never_end_is_refused(source):
    assert latex.draw(source) is None
    assert latex.line(source) is None


def test_the_manual_shows_what_is_drawn():
    manual = (Path(__file__).parents[2] / "docs/mathematics.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\| `(.+)` \| `(.+)` \|$", manual, re.MULTILINE)
    assert examples
    assert [(source, latex.line(source)) for source, _ in examples] == examples
