import pytest
from hypothesis import given
from hypothesis import strategies as st

from studyknn.markup.faces import typed_rightly
from studyknn.model.notes import Content


def right(typed, back):
    return typed_rightly(typed, Content("?", back))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("a+b", "a + b"),
        ("a -b+ c", "a - b +c"),
        ("f(x)=2*x-1", "f( x ) = 2 * x − 1"),
        ("(1,2)", "(1, 2)"),
        ("50%", "50 %"),
        ("O(n log n)", "O (n log n)"),
        ("x<=3", "x ≤ 3"),
        ("x != 3", "x ≠ 3"),
        ("n*d", "n × d"),
        ("w*x", "w·x"),
        ("Mahalanobis", "Mahala\u00adnobis"),
        ("Mahalanobis", "\ufeffMahala\u200bno\u2060bis\u200e."),
        ("lazy learner", "lazy \u200b\u202flearner"),
        ("café", "cafe\u0301"),
        ("❤", "❤\ufe0f"),
        ("2^3", "2³"),
        ("2 ^ (3)", "2³"),
        ("2^{10}", "2¹⁰"),
        ("2^10", "2¹⁰"),
        ("10^-3", "10⁻³"),
        ("2^(n + 1)", "2ⁿ⁺¹"),
        ("e^-x", "e⁻ˣ"),
        ("x^2y+y^2", "x²y + y²"),
        ("X^T X", "XᵀX"),
        ("x_1 + x_2", "x₁+x₂"),
        ("a_i b_i", "aᵢbᵢ"),
        ("x_max", "xₘₐₓ"),
        ("H2O", "H₂O"),
        ("Ca2+", "Ca²⁺"),
        ("2nd", "2ⁿᵈ"),
        ("101_2", "101₂"),
        ("1/2", "½"),
        ("1 1/2", "1½"),
        ("-3", "−3"),
        ("k-d tree", "k\u2011d tree"),
        ("1-5", "1\u20125"),
        ("yes--no", "yes — no"),
        ('"no"', "„no“"),
        ('"non"', "« non »"),
        ("l'eau", "lʼeau"),
        ("it's", "it´s"),
        ("f''(x)", "f″(x)"),
        ("abc", "ＡＢＣ"),
        ("ο λογος", "Ο ΛΟΓΟΣ"),
    ],
)
def test_two_ways_to_write_one_answer_pass_either_way_round(first, second):
    assert right(first, second)
    assert right(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("23", "2³"),
        ("x2", "x²"),
        ("10-3", "10⁻³"),
        ("2^34", "2³4"),
        ("2^n+1", "2ⁿ⁺¹"),
        ("e^2x", "e²ˣ"),
        ("2^1.5", "2¹.5"),
        ("x²", "x₂"),
        ("1012", "101₂"),
        ("log28", "log₂8"),
        ("an+1", "aₙ₊₁"),
        ("x_{a}b", "x_{ab}"),
        ("nneighbors", "n_neighbors"),
        ("11/2", "1½"),
        ("1/23", "½3"),
        ("12", "1 2"),
        ("1.5", "1. 5"),
        ("1.5", "1 .5"),
        ("5", ".5"),
        ("3", "−3"),
        ("a-b", "a+b"),
        ("therapist", "the rapist"),
        ("a·b", "a×b"),
        ("x^2", "x**2"),
        ("σ", "Σ"),
        ("ano", "año"),
        ("0.3", "0.3…"),
        ("\u200b", "."),
    ],
)
def test_a_different_value_never_passes(first, second):
    assert not right(first, second)
    assert not right(second, first)


@pytest.mark.parametrize(
    ("typed", "back", "passes"),
    [
        ("2**3", "2³", True),
        ("x²+1", "$x^{2} + 1$", True),
        ("x**2", "$x^2$", True),
        ("Mahalanobis", "Mahala&shy;nobis", True),
        ("3 -2", "3 - 2", True),
        ("[1-2]", "[1 -2]", False),
        ("ls-l", "`ls -l`", False),
        ("\u200b", "\u200b", False),
    ],
)
def test_what_depends_on_how_the_card_is_written(typed, back, passes):
    assert right(typed, back) is passes


@given(st.text("ab1.^_(){}-*²₂½´¨… \u200bΣ—", max_size=12))
def test_any_answer_passes_when_it_is_typed_as_it_stands(text):
    assert right(f"x{text}", f"x{text}")
