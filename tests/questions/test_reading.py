"""What students type and paste, as whole questions mark it."""

import pytest

from studyknn.questions.marking import mark
from studyknn.questions.registry import KINDS


def distance(value):
    return "euclidean", {"a": 0, "b": value}, "distance"


def example(name, part):
    return name, None, part


ROOT_13 = "euclidean", {"a": "0,0", "b": "2,3"}, "distance"
CUBE_ROOT = "norm", {"a": "1,2", "p": 3}, "norm"
SHARE = "accuracy", {"actual": "A,A,A,A,A", "predicted": "A,A,A,B,B"}, "accuracy"
TWO_THIRDS = "accuracy", {"actual": "A,A,A", "predicted": "A,A,B"}, "accuracy"
SCALED = "scaling", {"points": "2,0;7,3", "query": "0,2", "method": "minmax"}, "scaled_query"
DOTS = "lsh-code", {"planes": "1,2;-3,1", "point": "2,1"}, "dots"
OPERATIONS = "knn-cost", {"n": 2_160_000, "d": 1000, "bytes": 4}, "operations"
BEST_K = example("fit-diagnosis", "best_k")
PATH = example("bst-search", "path")
ROOT = example("kd-build", "root")
NEIGHBOURS = example("knn-weighted", "neighbours")
DIRECTION = example("correlation", "direction")

# A bar parts the texts.
RIGHT = [
    (distance(1500), r"1.5 E+03|1.5e 3|1.5ᴇ3|1.5 × 10³|1.5 \times 10^{3}|1.5k|1.5 thousand"),
    (distance(0.5), "5 e-1|5 E −1|5×10−1|50 percent|1 - 50%|0.5 m|0.5 units|1 over 2|0٫5"),
    (distance(1.5), "1 1/2|1·5"),
    (distance(6), "2·3|1 + 1·5|2 (1 + 2)"),
    (distance(999.996), "1,000|1,000.00"),
    (distance(450), "3,600 / 8"),
    (ROOT_13, "3·61|3⋅61|d = 3·61|3.605 551 275|3,605 551|3.\u00ad61|3.61\n|3.6055…|3.6055..."),
    (ROOT_13, "np.sqrt(13)|math.sqrt(13)|Math.pow(13, 0.5)|=POWER(13,0.5)|13^1/2|root 13"),
    (ROOT_13, r"$\sqrt{13}$|\(\sqrt{13} \approx 3.61\)|np.float64(3.605551275463989)|Out[3]: 3.61"),
    (ROOT_13, "about 3.61|The distance is 3.61.|distance: 3.61|3.61 (2 d.p.)|3.61 to 2dp|`3.61`"),
    (ROOT_13, "**3.61**|√13 (3.61)|3.61 (sqrt(13))|sqrt(13) -> 3.61|d(a, b) = 3.61|array([3.606])"),
    (CUBE_ROOT, r"³√9|∛9|\sqrt[3]{9}|cube root of 9|9^1/3|np.cbrt(9)"),
    (
        SHARE,
        r"3 out of 5|3 of 5|3 in 5|60 per cent|0.6 (60%)|3/5 = 60%|\frac{3}{5}|60\%|0.6 or 60%",
    ),
    (TWO_THIRDS, "0.(6)|2/3 (0.67)|66·7%|200/3%|2/3 * 100%"),
    (example("logistic", "probability"), "82|81.76|p = 82%|1/(1+np.exp(-1.5))"),
    (SCALED, "x=-0.4, y=0.67|y=0.67, x=-0.4|(x = −0.4; y = 2/3)|x: -0.4 y: 0.67|-0.4 and 0.67"),
    (SCALED, "array([[-0.4 ,  0.66666667]])|-0.4\t0.67|-0.4\n0.67|q' = (-0·4, 0·67)|⟨-0.4, 0.67⟩"),
    (SCALED, "{'x': -0.4, 'y': 0.67}|[np.float64(-0.4), np.float64(0.667)]|x=-0,4 y=0,67"),
    (DOTS, "w1=4, w2=-5|w2=-5 w1=4|w1·p = 4 and w2·p = −5|w₁ = 4, w₂ = −5|[ 4. -5.]"),
    (DOTS, "w1 = 2+2 = 4, w2 = -6+1 = -5|dots: 4, -5"),
    (
        example("choose-k", "means"),
        "k=1: 0.8, k=3: 0.85, k=5: 0.75|3: 85%, 1: 80%, 5: 75%|80 85 75",
    ),
    (example("lsh-code", "code"), "w1=+, w2=-, w3=+|pos neg pos|array([ 1., -1.,  1.])|+/-/+"),
    (example("lsh-code", "code"), "[True, False, True]|'101'"),
    (OPERATIONS, "2.16 billion|2.16bn|2160 million|2.16 E+09|2,16,00,00,000|2.16e9 operations"),
    (BEST_K, "5-NN|5NN|5 nn|k = 5.|k is 5|5 neighbours"),
    (example("hamming", "distance"), "2 out of 7|2 of 7|2 positions|2 mismatches"),
    (example("lsh-angle", "angle"), "45º|45˚|45 degrees|45^\\circ"),
    (PATH, "12 => 23 => 16|12=>23=>16|12 ⇒ 23 ⇒ 16|path = 12 --> 23 --> 16|12/23/16|12 > 23 > 16"),
    (PATH, "12, 23 and 16|12, then 23, then 16 (found)|12.0 23.0 16.0"),
    (ROOT, "(7,2)|(7, 2)|7,2|[7 2]|x6 (7,2)|x6 = (7, 2)|root: x6|x_{6}|node 6|(7.0, 2.0)"),
    (NEIGHBOURS, "(2,1), (5,2), (2,6)|[[2,1],[5,2],[2,6]]|x1 (A), x2 (B), x3 (B)|array([1, 2, 3])"),
    (NEIGHBOURS, "x1=1, x2=3, x3=4|(1, 2, 3)"),
    (example("time-split", "train"), "2015, 2017, 2019"),
    (DIRECTION, "negative correlation|Strongly negative.|a strong negative linear relationship"),
    (DIRECTION, "negatively correlated|it is negative"),
    (example("knn-vote", "label"), "B wins|label: B|B (2 votes)|np.str_('B')|['B']"),
    (example("lsh-bucket", "missed"), "No, it is found|False|nope"),
]
UNREADABLE = [
    (ROOT_13, "3.61 or 5|3.61 (5)|a=3.61, b=2|3.61 ± 0.01|3 61|< 4"),
    (ROOT, "(7,3)|6 2|2 6 1"),
    (DIRECTION, "not positive|positive or negative|correlation"),
    (example("lsh-angle", "differing"), "1/4"),
    (SCALED, "x=-0.4|x=-0.4, y=0.67, z=1"),
    (PATH, "12 < 23 > 16|left, right"),
]
WRONG = [
    (ROOT_13, "3·71|np.sqrt(14)|3.71 (2 d.p.)|0e999"),
    (distance(4.61), "1 + 3·61"),
    (SCALED, "y=-0.4, x=0.67"),
    (ROOT, "(5,4)"),
    (DIRECTION, "positive correlation"),
    (PATH, "12 => 16"),
    (SHARE, "2 out of 5"),
]


@pytest.mark.parametrize(
    ("question", "text", "verdict"),
    [
        pytest.param(question, text, verdict, id=f"{verdict} {text}")
        for verdict, rows in (("correct", RIGHT), ("unreadable", UNREADABLE), ("wrong", WRONG))
        for question, texts in rows
        for text in texts.split("|")
    ],
)
def test_a_typed_answer_is_marked_by_what_it_means(question, text, verdict):
    name, givens, part = question
    problem = (KINDS[name].read(givens) if givens else KINDS[name].from_example()).problem()
    assert mark(problem, {part: text})[part].verdict == verdict
