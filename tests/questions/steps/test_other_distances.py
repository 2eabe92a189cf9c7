"""Each step of the kinds on sets, strings and covariance, worked out again from the givens."""

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein
from scipy.stats import binom

from tests.questions.steps.test_validation import drawn, values


def test_the_overlap_of_two_sets():
    for givens in drawn("jaccard"):
        a, b, found = np.array(givens.a, bool), np.array(givens.b, bool), values(givens)
        counts = [found[name] for name in ("In both", "In either", "In neither")]
        assert counts == [sum(a & b), sum(a | b), sum(~a & ~b)]


def test_each_cell_is_the_distance_between_two_beginnings():
    for givens in drawn("edit-distance"):
        *rows, _ = values(givens).items()
        for find, row in rows:
            start, weights = givens.a[: int(find.split()[1][:-1])], (1, 1, givens.substitution)
            columns = range(len(givens.b) + (start != givens.a))
            assert row == [
                Levenshtein.distance(start, givens.b[:j], weights=weights) for j in columns
            ]


def test_the_inverse_of_the_covariance():
    for givens in drawn("mahalanobis"):
        d, found = np.subtract(givens.a, givens.b), values(givens)
        assert found["d = a − b"] == pytest.approx(d)
        assert found["Σ⁻¹d"] == pytest.approx(np.linalg.solve(givens.covariance, d))
        if "Determinant" in found:
            assert found["Determinant"] == pytest.approx(np.linalg.det(givens.covariance))
            inverse = np.divide(found["Σ⁻¹ × determinant"], found["Determinant"])
            assert inverse == pytest.approx(np.linalg.inv(givens.covariance).ravel())


def test_the_factors_of_tf_idf():
    for givens in drawn("tf-idf"):
        ratio, idf, frequency, product = values(givens).values()
        assert ratio == pytest.approx(givens.documents / givens.containing)
        assert (2**idf, frequency * idf) == pytest.approx((ratio, product))


def test_the_first_row_of_a_distance_matrix():
    for givens in drawn("knn-matrix"):
        nearest, vote, predictions, _ = values(givens).values()
        assert set(nearest) == set(np.argsort(givens.distances[0])[1 : givens.k + 1] + 1)
        assert vote == predictions[0]


def test_the_hashes_of_each_member():
    for givens in drawn("minhash"):
        members, found = np.unique(np.concatenate(givens.sets)), values(givens)
        for at, (a, b) in enumerate(givens.hashes, 1):
            assert found[f"h{at} of each member"] == list((a * members + b) % givens.modulus)
        assert found["Hashes that agree"] == sum(row[0] == row[1] for row in found["Signatures"])


def test_the_chances_of_bands():
    for givens in drawn("banding"):
        one, found = binom.pmf(givens.rows, givens.rows, givens.similarity), values(givens)
        assert found["One band agrees"] == pytest.approx(one)
        assert found["No band agrees"] == pytest.approx(binom.pmf(0, givens.bands, one))
