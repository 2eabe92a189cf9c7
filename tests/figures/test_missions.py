"""Each mission's judge, against other libraries, over all that a student can reach."""

import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from studyknn import engine
from studyknn.figures.lab.hashing import PROBES
from studyknn.figures.lab.mission_list import missions
from studyknn.figures.lab.missions.rules import RULES
from studyknn.figures.lab.regression import RATES, STRENGTHS
from studyknn.services.course.lessons import all_lessons
from tests.figures.test_lab_regression import scikit_errors, scikit_fit


def test_the_list_names_every_mission_and_loads_no_numpy():
    assert [mission.name for mission in missions()] == list(RULES)
    code = "import sys, studyknn.figures.lab.mission_list; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_missions_follow_their_lessons_order():
    names = [lesson.name for lesson in all_lessons()]
    places = [names.index(mission.lesson) for mission in missions()]
    assert places == sorted(places)


def wins(name, lab):
    verdict = RULES[name].judge(lab)
    assert len(verdict.text) <= 140  # two rows
    return verdict.won


def predicted(lab, queries, k, *scaler, **options):
    model = make_pipeline(*scaler, KNeighborsClassifier(k, **options))
    return model.fit(lab.bench.data.points, lab.bench.data.codes).predict(queries)


def nearest(lab, queries, metric="euclidean"):
    return cdist(queries, lab.bench.data.points, metric).argmin(axis=1)


def far_but_similar(lab, queries):
    eight = cdist(queries, lab.bench.data.points).argsort(axis=1)[:, :8]
    return (eight != nearest(lab, queries, "cosine")[:, None]).all(axis=1)


def across_the_first_cut(lab, queries):
    x = lab.bench.data.points[:, 0]
    cut = np.sort(x)[len(x) // 2]
    return (queries[:, 0] - cut) * (x[nearest(lab, queries)] - cut) < 0


def across_a_plane(lab, queries):
    planes, found = lab.index.planes[0], lab.bench.data.points[nearest(lab, queries, "cosine")]
    return ((queries @ planes.T) * (found @ planes.T) < 0).any(axis=1)


PLACES_THAT_WIN = {
    "outvoted": lambda lab, q: predicted(lab, q, 1) != predicted(lab, q, 3),
    "metrics-disagree": lambda lab, q: nearest(lab, q) != nearest(lab, q, "cityblock"),
    "scaling-flips": lambda lab, q: predicted(lab, q, 3) != predicted(lab, q, 3, StandardScaler()),
    "far-but-similar": far_but_similar,
    "weights-flip": lambda lab, q: predicted(lab, q, 5) != predicted(lab, q, 5, weights="distance"),
    "backtrack": across_the_first_cut,
    "lsh-miss": across_a_plane,
}


def everywhere(name):
    lab = RULES[name].start()
    queries = np.random.default_rng(0).uniform(
        *np.transpose([lab.bench.x.range, lab.bench.y.range]), (400, 2)
    )
    won = []
    for query in queries:
        lab.bench.move_query(query)
        won.append(wins(name, lab))
    assert 0 < np.mean(won) < 0.6
    return lab, queries, np.array(won)


@pytest.mark.parametrize("name", PLACES_THAT_WIN)
def test_a_place_wins_just_when_it_meets_the_goal(name):
    lab, queries, won = everywhere(name)
    assert won.tolist() == PLACES_THAT_WIN[name](lab, queries).tolist()


def test_the_kd_tree_works_hard_only_far_from_every_point():
    lab, queries, won = everywhere("kd-worst")
    assert cdist(queries[won], lab.bench.data.points).min() > 2


def test_the_best_k_is_scikit_learns():
    lab, won = RULES["best-k"].start(), []
    for _ in range(20):
        won += [lab.k] if wins("best-k", lab) else []
        lab.controls()["+"]()
    points, codes = lab.bench.data.points, lab.bench.data.codes
    folds = [(np.setdiff1d(range(60), held), held) for held in engine.k_folds(60, 5, seed=0)]
    scores = [
        cross_val_score(KNeighborsClassifier(k), points, codes, cv=folds).mean()
        for k in range(1, 16)
    ]
    assert won == [np.argmax(scores) + 1]
    assert (predicted(lab, points, 1) == codes).all()


def test_only_the_fewest_tables_win():
    lab, won, good = RULES["lsh-recall"].start(), [], []
    points = lab.bench.data.points
    true = cdist(PROBES, points, "cosine").argsort(axis=1)[:, :5]
    for lab.tables, lab.m in product(range(1, 5), range(1, 17)):
        agree = [
            cdist(PROBES @ planes.T > 0, points @ planes.T > 0, "hamming") == 0
            for planes in lab.index.planes
        ]
        shared = np.any(agree, axis=0)
        if np.take_along_axis(shared, true, 1).mean() >= 0.9 and shared.sum(axis=1).mean() <= 12:
            good.append((lab.tables, lab.m))
        won += [(lab.tables, lab.m)] if wins("lsh-recall", lab) else []
    assert won == [each for each in good if each[0] == good[0][0]] != good


def winning_setups(name, **ranges):
    """All the setups over these ranges, and those that win."""
    lab, won = RULES[name].start(), []
    every = [
        lab.setup._replace(**dict(zip(ranges, values, strict=True)))
        for values in product(*ranges.values())
    ]
    for lab.setup in every:
        won += [lab.setup] if wins(name, lab) else []
    assert won
    return lab.bench, every, won


def test_the_degrees_that_overfit_and_the_best_one():
    bench, every, won = winning_setups("overfit", degree=range(1, 13))
    errors = {setup: scikit_errors(bench, setup) for setup in every[:11]}
    assert won == [setup for setup, (seen, new) in errors.items() if seen < 0.02 and new > 1]
    _, _, won = winning_setups("best-degree", degree=range(1, 13))
    assert won == [min(errors, key=lambda setup: errors[setup][1])]
    assert (np.diff([seen for seen, _ in errors.values()]) < 0).all()


def test_the_penalties_that_win():
    ranges = {"penalty": ("none", "ridge", "lasso"), "strength": STRENGTHS}
    bench, every, won = winning_setups("ridge-rescue", **ranges)
    ridges = [setup for setup in every if setup.penalty == "ridge"]
    assert won == [setup for setup in ridges if scikit_errors(bench, setup)[1] < 0.15]
    bench, every, won = winning_setups("lasso-zeros", **ranges)
    kept = {
        setup: np.flatnonzero(scikit_fit(bench.points(0), setup)[-1].coef_).tolist()
        for setup in every
    }
    assert won == [setup for setup in every if kept[setup] == [1]]
    assert all(len(kept[setup]) == 6 for setup in every if setup.penalty == "ridge")


def descended(bench, setup):
    """The training MSE after the setup's steps, taken one by one."""
    x, y = bench.points(0).T
    x = np.interp(x, [x.min(), x.max()], [-1, 1]) if setup.scaled else x
    residuals = y
    for _ in range(setup.steps):
        residuals = residuals - 2 * setup.rate * (np.mean(residuals * x) * x + residuals.mean())
    return np.mean(residuals**2)


def test_the_descents_that_win():
    bench, every, won = winning_setups("diverge", rate=RATES, steps=(0, 1, 5, 100))
    assert won == [each for each in every if descended(bench, each) > descended(bench, every[0])]
    ranges = {"scaled": (False, True), "rate": RATES, "steps": (0, 1, 5, 10, 11)}
    bench, every, won = winning_setups("quick-descent", **ranges)
    near = scikit_errors(bench, every[0])[0] + 0.01
    assert won == [each for each in every if each.steps <= 10 and descended(bench, each) <= near]
    assert all(setup.scaled for setup in won)
