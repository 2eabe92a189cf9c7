"""The numbers and claims in the lessons on confusion, thresholds and honest search."""

from itertools import combinations

import numpy as np
from pytest import approx
from scipy import stats
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, ParameterGrid, cross_val_score
from sklearn.neighbors import KNeighborsClassifier as Knn
from sklearn.pipeline import make_pipeline

from studyknn.figures.shapes import Dots, Lines
from tests.course.lessons.support import says, shapes, table


def drawn(figure):
    """Whether each patient is ill, their place across, and the place of the dividing line."""
    ill, well = (np.array(each.points)[:, 0] for each in shapes(figure, Dots))
    line = shapes(figure, Lines)[0].paths[0][0][0]
    return np.repeat([1, 0], [len(ill), len(well)]), np.concatenate([ill, well]), line


def patients():
    ill, across, line = drawn("patients")
    return ill, (across < line).astype(int)


def test_the_four_counts():
    ill, alarm = patients()
    counts = metrics.confusion_matrix(ill, alarm, labels=[1, 0])
    assert counts.tolist() == [[8, 2], [12, 78]]
    assert np.array_equal(table("confusion", "actual 1", "actual 0"), counts)
    says("confusion", "Of 100 patients, 10 are ill", "catches 8 of the ill, and alarms 12")
    says(
        "confusion", "14 mistakes, so its accuracy is 0.86", "scores 0.90", "tp=8 fp=12 fn=2 tn=78"
    )
    assert [metrics.accuracy_score(ill, each) for each in (alarm, 0 * alarm)] == [0.86, 0.9]


def test_precision_recall_and_f1():
    ill, alarm = patients()
    says("confusion", "That share, 0.4, is the precision", "That share, 0.8, is the recall")
    says("confusion", "TP / (TP + FP)", "TP / (TP + FN)", "2 × P × R / (P + R)")
    found = metrics.precision_recall_fscore_support(ill, alarm, average="binary")[:3]
    assert found == approx((0.4, 0.8, stats.hmean([0.4, 0.8])))
    says("confusion", "a perfect 1, but precision P is 0.1", "plain mean is 0.55", "it gives 0.18")
    found = metrics.precision_recall_fscore_support(ill, np.ones(100), average="binary")[:3]
    assert found == approx((0.1, 1, 0.18), abs=0.005)


def test_the_other_class():
    ill, alarm = patients()
    says("confusion", "That recall, 0.87", "12 of the 90, or 0.13", "78/80 = 0.975")
    assert metrics.recall_score(ill, alarm, pos_label=0) == approx(0.87, abs=0.005)
    assert metrics.roc_curve(ill, alarm)[0][1] == approx(0.13, abs=0.005)
    assert metrics.precision_score(ill, alarm, pos_label=0) == 0.975
    says("confusion", "their plain mean, 0.69", "(8 + 78) / (20 + 80) = 0.86")
    averages = [metrics.precision_score(ill, alarm, average=each) for each in ("macro", "micro")]
    assert averages == approx([0.69, 0.86], abs=0.005)


def test_the_table_of_thresholds():
    ill, scores, line = drawn("scores")
    says("thresholds", "A threshold of 0.5 gives one miss and one false alarm")
    says("thresholds", "alarm two more who are well", "miss two more who are ill", "dip, as at 0.7")
    assert line == 0.5
    thresholds = ("0.2", "0.5", "0.7", "0.8")
    for threshold, row in zip(thresholds, table("thresholds", *thresholds), strict=True):
        alarm = scores >= float(threshold)
        counts = metrics.confusion_matrix(ill, alarm, labels=[1, 0]).ravel()
        shares = metrics.recall_score(ill, alarm), metrics.precision_score(ill, alarm)
        assert row == approx([*counts, *shares], abs=0.0051)


def test_the_cheapest_threshold():
    says("thresholds", "a / (a + b)", "If a miss costs 9 false alarms, ring from 0.1")
    p = np.linspace(0.0005, 0.9995, 1000)
    thresholds = np.linspace(0, 1, 101)
    costs = [np.where(p >= each, 1 - p, 9 * p).sum() for each in thresholds]
    assert thresholds[np.argmin(costs)] == approx(0.1)


def test_the_curve_and_its_area_are_of_the_same_patients():
    ill, scores, _ = drawn("scores")
    curve = metrics.roc_curve(ill, scores, drop_intermediate=False)[:2]
    assert np.transpose(shapes("roc", Dots)[0].points) == approx(np.array(curve))
    order = np.argsort(-scores)
    listed = (",".join(f"{each:.2g}" for each in row[order]) for row in (ill, scores))
    says("thresholds", "roc-auc labels={} scores={}".format(*listed))
    for score in scores[ill == 1]:
        squares = " ".join("■" if score > other else "·" for other in scores[ill == 0])
        says("thresholds", f"ill {score:.2f} │ {squares}")
    says("thresholds", "20 of the 25 squares", "halve them all, and AUC stays")
    areas = [metrics.roc_auc_score(ill, each) for each in (scores, scores / 2, ill, -ill)]
    assert areas == approx([20 / 25, 20 / 25, 1, 0])


def test_guesses_and_a_rare_class():
    says(
        "thresholds", "about 0.5 for guesses", "guesses get a precision near the share who are ill"
    )
    random = np.random.default_rng(0)
    ill, guesses = random.random(20_000) < 0.05, random.random(20_000)
    assert metrics.roc_auc_score(ill, guesses) == approx(0.5, abs=0.03)
    assert metrics.average_precision_score(ill, guesses) == approx(0.05, abs=0.01)
    says("thresholds", "10 ill    × 0.9 =  9", "990 well   × 0.1 = 99", "9/108 ≈ 0.08")
    actual, alarm = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [9, 1, 99, 891], axis=1)
    assert [rate[1] for rate in metrics.roc_curve(actual, alarm)[:2]] == [0.1, 0.9]
    assert metrics.precision_score(actual, alarm) == approx(0.08, abs=0.005)
    says("thresholds", "make that class's errors count for more in training")
    x = (ill + random.normal(size=len(ill)))[:, None]
    plain, weighted = (LogisticRegression(class_weight=w).fit(x, ill) for w in (None, "balanced"))
    assert metrics.recall_score(ill, plain.predict(x)) < 0.05
    assert metrics.recall_score(ill, weighted.predict(x)) > 0.6


def test_the_lucky_winner_is_typical():
    says("honest-search", "5 values of k and 3 distances make 15", "right 80% of the time")
    assert len(ParameterGrid({"k": range(5), "metric": range(3)})) == 15
    everyone, winner = shapes("lucky-winner", Dots)
    assert len(everyone.points) == 15
    assert winner.points[1] == max(everyone.points[:, 1])
    expected = sum(1 - stats.binom.cdf(np.arange(100), 100, 0.8) ** 15)
    assert winner.points[1] == round(expected)


def test_the_fits_of_nested_cross_validation():
    says("honest-search", "outer × (inner × candidates + 1) fits")
    fits = []

    class Counted(DummyClassifier):
        def fit(self, x, y):
            fits.append(len(x))
            return super().fit(x, y)

    search = GridSearchCV(Counted(), {"random_state": range(5)}, cv=KFold(4))
    cross_val_score(search, np.zeros((60, 1)), [0, 1] * 30, cv=KFold(3))
    assert fits == 3 * ([30] * (4 * 5) + [40])


def test_choosing_features_first_leaks():
    says("honest-search", "40 points with 1,000 features", "Keep the 5 features")
    says("honest-search", "It scores about 80%", "the score drops to about 50%")
    labels, found = [0, 1] * 20, []
    for x in np.random.default_rng(0).normal(size=(20, 40, 1000)):
        leaked = cross_val_score(Knn(), SelectKBest(k=5).fit_transform(x, labels), labels)
        found.append([leaked, cross_val_score(make_pipeline(SelectKBest(k=5), Knn()), x, labels)])
    assert np.mean(found, axis=(0, 2)) == approx([0.8, 0.5], abs=0.05)


def test_subsets():
    says("honest-search", "over a million for p = 20", "20 + 19 + … + 1 = 210")
    assert (2**20 > 10**6, sum(range(21))) == (True, 210)
    says("honest-search", "in least squares, an extra feature never raises it")
    *x, y = np.random.default_rng(0).normal(size=(5, 12))
    x = np.transpose(x)
    for subset in map(list, combinations(range(4), 3)):
        fewer, more = (
            LinearRegression().fit(x[:, s], y).score(x[:, s], y) for s in (subset[:2], subset)
        )
        assert more >= fewer
