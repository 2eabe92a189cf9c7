import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx
from scipy.spatial.distance import cdist

from studyknn import engine

# Few distinct values, so that ties and duplicates are the rule.
crowded = arrays(
    float, st.tuples(st.integers(4, 40), st.integers(1, 3)), elements=st.integers(0, 6)
)


@given(crowded, st.integers(1, 3), st.sampled_from(["upper", "lower"]))
def test_kd_tree_equals_brute_force(table, k, median):
    query, points = table[0], table[1:]
    found = engine.KDTree(points, median).search(query, k)
    exact = cdist([query], points)[0]
    assert found.indices == exact.argsort(kind="stable")[:k].tolist()
    assert found.visited[: len(found.descent)] == found.descent
    skipped = [
        node.point for step in found.steps if step.action == "prune" for node in step.far.walk()
    ]
    assert sorted(found.visited + skipped) == list(range(len(points)))


def test_kd_tree_prunes_most_points_in_two_dimensions():
    tree = engine.KDTree(np.random.default_rng(0).random((4000, 2)))
    assert len(tree.search([0.3, 0.6]).visited) < 60


@given(st.sets(st.integers(0, 200), min_size=1), st.integers(0, 200))
def test_search_tree_finds_members_within_its_depth(values, target):
    tree = engine.BinarySearchTree(sorted(values))
    assert (target in tree) == (target in values)
    assert len(tree.path(target)) <= len(values).bit_length()


@pytest.mark.parametrize("angle", [10, 45, 90, 150])
def test_measured_collisions_fit_one_minus_theta_over_180(angle):
    pair = np.zeros((2, 6))
    pair[0, 0], pair[1, :2] = 1, (math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    first, second = engine.codes(engine.random_planes(6, 40_000, seed=angle)[0], pair)
    assert (first == second).mean() == approx(engine.collision_probability(angle), abs=0.01)


def test_measured_recall_averages_to_the_prediction():
    random = np.random.default_rng(0)
    points, queries = random.normal(size=(400, 8)), random.normal(size=(150, 8))
    indexes = [engine.LSHIndex(points, engine.random_planes(8, 6, 4, seed=n)) for n in range(20)]
    measured = np.mean([index.measured_recall(queries) for index in indexes])
    assert measured == approx(indexes[0].predicted_recall(queries), abs=0.03)


def test_candidates_are_pooled_over_tables_and_ranked_exactly():
    random = np.random.default_rng(1)
    points, query, planes = (
        random.normal(size=(300, 5)),
        random.normal(size=5),
        engine.random_planes(5, 9, 12, seed=1),
    )
    same = ((planes @ points.T >= 0) == (planes @ query >= 0)[..., None]).all(axis=1)
    pool = np.flatnonzero(same.any(axis=0))
    index = engine.LSHIndex(points, planes)
    assert index.candidates(query).tolist() == pool.tolist()
    assert (
        index.search(query, 3).indices.tolist()
        == pool[cdist([query], points[pool], "cosine")[0].argsort()[:3]].tolist()
    )
    assert sorted(each for bucket in index.buckets(2).values() for each in bucket) == list(
        range(300)
    )


def test_a_zero_dot_product_hashes_to_plus_one_despite_rounding():
    assert engine.codes([[-0.1, 0.3], [0.1, -0.3]], [3, 1]).tolist() == [1, 1]


@given(st.integers(5, 90), st.integers(1, 10), st.sampled_from([0.5, 0.75, 0.9, 0.99]))
def test_tables_needed_is_the_fewest_that_reach_the_recall(angle, m, recall):
    tables, miss = engine.tables_needed(angle, m, recall), 1 - (1 - angle / 180) ** m
    assert 1 - miss**tables >= recall - 1e-12
    assert 1 - miss ** (tables - 1) < recall
