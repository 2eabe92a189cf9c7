"""Methods that are as honest as the one in the worked steps, rounded at every line."""

import math
from functools import partial
from random import Random

import pytest

from studyknn.model.cards import Level
from studyknn.questions.marking import mark
from studyknn.questions.registry import KINDS
from tests.questions import student


def root_by_logarithms(log, base, r, a, b, p):
    if p == "inf":
        return {"distance": max(abs(x - y) for x, y in zip(a, b, strict=True))}
    total = sum(r(abs(x - y) ** p) for x, y in zip(a, b, strict=True))
    return {"distance": base ** r(r(log(total)) / p)}


def unit_vectors_first(r, a, b):
    units = [[r(each / r(math.hypot(*vector))) for each in vector] for vector in (a, b)]
    similarity = student.dot(r, *units)
    return {"similarity": similarity, "distance": 1 - similarity}


def root_of_two(r, similarity):
    return {"distance": r(math.sqrt(2)) * r(math.sqrt(1 - similarity))}


def held(r, points, query, k, metric, targets, **_):
    return [targets[each - 1] for each in student.nearest(r, points, query, k, metric)[0]]


def one_kth_of_the_sum(r, **given):
    return {"prediction": r(1 / given["k"]) * sum(held(r, **given))}


def one_kth_of_each(r, **given):
    return {"prediction": sum(r(each / given["k"]) for each in held(r, **given))}


def squared_errors(r, actual, predicted):
    return sum(r((x - y) ** 2) for x, y in zip(actual, predicted, strict=True))


def one_nth_of_the_squares(r, actual, predicted):
    mse = r(r(1 / len(actual)) * squared_errors(r, actual, predicted))
    return {"mse": mse, "rmse": math.sqrt(mse)}


def root_over_root(r, actual, predicted):
    return {"rmse": r(math.sqrt(squared_errors(r, actual, predicted))) / r(math.sqrt(len(actual)))}


def deviations(r, values, divisor):
    apart = [r(each - student.mean(r, values)) for each in values]
    return apart, r(math.sqrt(r(student.dot(r, apart, apart) / divisor)))


def slope_from_r(lost, r, x, y):
    divisor = len(x) - lost
    (dx, sx), (dy, sy) = deviations(r, x, divisor), deviations(r, y, divisor)
    slope = r(r(r(student.dot(r, dx, dy) / divisor) / r(sx * sy)) * r(sy / sx))
    return {"slope": slope, "intercept": student.mean(r, y) - r(slope * student.mean(r, x))}


def standard_scores(lost, r, x, y):
    divisor = len(x) - lost
    columns = deviations(r, x, divisor), deviations(r, y, divisor)
    scores = [[r(each / spread) for each in apart] for apart, spread in columns]
    return {"r": student.dot(r, *scores) / divisor}


def multiplying_out(r, angle, m, recall, **_):
    hit = 1
    for _ in range(m):
        hit = r(hit * (1 - r(angle / 180)))
    return {"tables": math.ceil(r(r(math.log(1 - recall)) / r(math.log(1 - hit))))}


def mean_of_the_squares(r, points, query, **_):
    scaled = []
    for value, *column in zip(query, *points, strict=True):
        mean = student.mean(r, column)
        variance = student.mean(r, [each**2 for each in column]) - r(mean**2)
        scaled.append(r((value - mean) / r(math.sqrt(variance))))
    return {"scaled_query": scaled}


def from_common_logarithms(r, probabilities, labels):
    given = [p if label else 1 - p for p, label in zip(probabilities, labels, strict=True)]
    return {"log_likelihood": r(math.log(10)) * sum(r(math.log10(each)) for each in given)}


def one_nth_of_each_row(r, ks, scores):
    return {"means": [r(r(1 / len(row)) * sum(row)) for row in scores]}


def assert_right(givens, method):
    problem = givens.problem()
    places = student.stated_places(problem.prompt)[0]
    for kept in range(places, places + 4):
        r = partial(student.rounded, places=kept)
        worked = method(r, **givens.as_json())
        typed = {
            name: student.typed(value if isinstance(value, list) else r(value))
            for name, value in worked.items()
        }
        verdicts = {each.verdict for each in mark(problem, typed).values()}
        assert verdicts == {"correct"}, (givens, typed)


@pytest.mark.parametrize(
    ("name", "level", "method"),
    [
        ("minkowski", Level.EASY, partial(root_by_logarithms, math.log, math.e)),
        ("minkowski", Level.HARD, partial(root_by_logarithms, math.log10, 10)),
        ("cosine", Level.NORMAL, unit_vectors_first),
        ("unit-distance", Level.EASY, root_of_two),
        ("knn-regression", Level.EASY, one_kth_of_the_sum),
        ("knn-regression", Level.EASY, one_kth_of_each),
        ("mse", Level.HARD, one_nth_of_the_squares),
        ("mse", Level.EASY, root_over_root),
        ("least-squares", Level.EASY, partial(slope_from_r, 0)),
        ("least-squares", Level.NORMAL, partial(slope_from_r, 1)),
        ("log-likelihood", Level.EASY, from_common_logarithms),
    ],
)
def test_on_drawn_questions(name, level, method):
    for seed in range(40):
        assert_right(KINDS[name].draw(Random(seed), level), method)


@pytest.mark.parametrize(
    ("name", "given", "method"),
    [
        ("correlation", {"x": "1,2,9", "y": "13,6,2"}, partial(standard_scores, 1)),
        ("choose-k", {"ks": "1,3", "scores": "0.8,0.9,0.95;0.7,0.75,0.8"}, one_nth_of_each_row),
        ("lsh-design", {"n": 90_000, "angle": 45, "m": 7, "recall": 0.8}, multiplying_out),
        ("scaling", {"points": "170,1;172,5;175,3", "query": "180,9"}, mean_of_the_squares),
    ],
)
def test_on_own_numbers(name, given, method):
    assert_right(KINDS[name].read(given), method)


def test_the_mean_of_the_folds_as_a_share_of_their_sum():
    for seed in range(40):
        problem = KINDS["knn-cv"].draw(Random(seed), Level.NORMAL).problem()
        r = partial(student.rounded, places=student.stated_places(problem.prompt)[0])
        folds = list(map(r, problem.answers["fold_accuracies"]))
        typed = student.typed(r(r(1 / len(folds)) * sum(folds)))
        assert mark(problem, {"accuracy": typed})["accuracy"].verdict == "correct"
