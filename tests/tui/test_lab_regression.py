from pathlib import Path
from random import Random

import numpy as np
import pytest
from pytest import approx

from studyknn.figures import fitting
from studyknn.figures.shapes import setup_for
from studyknn.model.cards import Level
from studyknn.questions.registry import KINDS
from studyknn.services.lab_data import LabData
from studyknn.tui.base import places
from tests.tui.lab_support import drag, press, star
from tests.tui.support import using


def shows_the_least_squares_line(user):
    x, y = user.app.screen.bench.points(0).T
    slope, intercept = np.polyfit(x, y, 1)
    error = np.mean((y - slope * x - intercept) ** 2)
    line = f"ŷ = {intercept:.3g} + {slope:.3g}x".replace("-", "−")
    return line in user.words and f"training {error:.3g}" in user.words


async def test_the_mouse_and_the_keys_each_move_one_point_and_the_fit_follows(collection):
    async with using(collection, places.Lab(fitting.least_squares().setup)) as user:
        bench = user.app.screen.bench
        first = bench.data.points.copy()
        assert len(first) == 8 and shows_the_least_squares_line(user)
        rows = enumerate(user.text.split("\n"))
        column, row = next((line.index("●"), row) for row, line in rows if "●" in line[:50])
        await drag(user, (column, row), (column - 3, row + 4))
        assert star(user) == (column - 3, row + 4)
        assert (bench.data.points != first).any(axis=1).tolist() == (first[:, 1] == 9).tolist()
        assert shows_the_least_squares_line(user)
        dragged = bench.data.points.copy()
        await press(user, "up")
        await drag(user, (8, 3), (9, 4))  # where there is no point
        assert bench.data.points.tolist() == dragged.tolist()
        await press(user, "g", "down", "down")
        await user.click("drop the point")
        await press(user, "up", "left")
        ((lowered, axis),) = np.argwhere(bench.data.points != dragged)
        assert axis == 1 and bench.data.points[lowered, 1] < dragged[lowered, 1]
        assert shows_the_least_squares_line(user)


async def test_descent_steps_diverges_and_goes_back(collection):
    async with using(collection, places.Lab(setup_for("gradient-descent"))) as user:
        x, y = user.app.screen.bench.points(0).T
        assert f"Descent: ŷ = {0.2 * y.mean():.3g} + {0.2 * (x * y).mean():.3g}x" in user.words
        assert "exact  descent" in user.text
        await press(user, "space", "f", *">>>>")
        assert "22 steps" in user.words and "Descent has diverged" in user.words
        await press(user, "0", "]")
        assert "choose ridge or lasso first" in user.words and "Descent" not in user.words


@pytest.mark.parametrize("kind", ["least-squares", "ridge", "lasso"])
async def test_a_marked_question_opens_on_its_own_line(collection, kind):
    problem = KINDS[kind].draw(Random(0), Level.EASY).problem()
    async with using(collection, places.Lab(problem.picture(True).setup)) as user:
        fit = user.app.screen.experiment.result().exact.fit
        assert [*fit.weights, fit.intercept] == approx([part.value for part in problem.parts[:2]])


async def test_points_can_be_removed_until_one_is_left_to_train_on(collection):
    async with using(collection, places.Lab(fitting.least_squares().setup)) as user:
        await press(user, *"x" * 8)
        assert "points 1 " in user.words and "has to stay" in user.words
        await press(user, "right")
        assert "Many curves pass through one training point" in user.words


async def test_a_users_file_is_split_and_follows_its_columns(collection):
    rows = "".join(f"{n},{n * n},{50 - n}\n" for n in range(20))
    Path("own.csv").write_text(f"area,price,age\n{rows}")
    async with using(collection, places.Lab(own=LabData(Path("own.csv")))) as user:
        await press(user, "4")
        assert len(user.app.screen.bench.points(1)) == 5
        assert shows_the_least_squares_line(user)
        assert all(each in user.words for each in ("columns", "validation"))
        await press(user, "Y")
        assert "ŷ = 50 − 1x" in user.words
        await press(user, "1")
        assert user.app.screen.bench.data.columns == ("area", "age")
