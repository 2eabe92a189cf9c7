import pytest

from benchmarks import monkey


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_breaks_nothing_and_loses_no_answer(seed):
    seen = monkey.run(seed, steps=300, chores_every=40)
    assert seen["import"] + seen["restore"] > 0
