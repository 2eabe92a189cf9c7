import string

import numpy as np
import pytest

from studyknn.figures.lab.mission_list import missions
from studyknn.figures.lab.missions.rules import RULES
from studyknn.model.lessons import Milestone
from studyknn.services.course.milestones import reached
from studyknn.tui.base import places
from tests.tui.lab_support import drag, press
from tests.tui.support import using

# Keys to press, and places to steer ★ to with the arrows.
WAYS_TO_WIN = {
    "outvoted": [(-3.7, 2.7)],
    "metrics-disagree": [(4, -1.5)],
    "scaling-flips": [(0.5, 0)],
    "far-but-similar": [(-0.6, 0.4)],
    "weights-flip": [(3.8, 2)],
    "best-k": "+" * 7,
    "backtrack": [(-0.1, -1.2)],
    "kd-worst": [(0, 0)],
    "lsh-miss": [(3, 2.4)],
    "lsh-recall": "]]-----",
    "outlier": [(8, 5.5), "g", (8, 1)],
    "overfit": "+" * 8,
    "best-degree": "-" * 5,
    "ridge-rescue": "p[[",
    "lasso-zeros": "pp]]]",
    "diverge": "tt>>>>",
    "quick-descent": "s" + ">" * 8 + "t" * 10,
}
NAMES = [mission.name for mission in missions()]


def won(collection):
    return reached(collection, Milestone.MISSION_WON)


async def play(user, moves):
    screen = user.app.screen
    for move in moves:
        if isinstance(move, str):
            await press(user, move)
            continue
        cells = (np.array(move) - screen.bench.query) / screen._picture.painting.step
        across, up = cells.round().astype(int)
        await user.burst(*["right" if across > 0 else "left"] * abs(across))
        await user.burst(*["up" if up > 0 else "down"] * abs(up))
    await press(user)


@pytest.mark.parametrize("name", NAMES)
async def test_a_mission_starts_unwon_and_is_won_with_keys(collection, name):
    mission = RULES[name]
    async with using(collection, places.Lab(mission=name)) as user:
        await press(user, "enter")
        assert "Not yet." in user.text
        assert not won(collection)
        await press(user, "h")
        assert mission.nudge in user.words
        await play(user, WAYS_TO_WIN[name])
        await press(user, "enter")
        assert won(collection) == {name}
        assert mission.goal in user.text
        assert f"✓ {mission.judge(user.app.screen.experiment).text}" in user.words


@pytest.mark.parametrize("name", NAMES)
async def test_no_other_key_or_click_changes_a_mission(collection, name):
    mission = RULES[name]
    others = set(string.ascii_letters + string.digits + "+-[]<>") - set(f"{mission.keys}qMR")
    async with using(collection, places.Lab(mission=name)) as user:
        lab = user.app.screen.experiment
        points, settings = lab.bench.data.points.copy(), [each[:2] for each in lab.settings()]
        await user.burst(*sorted(others), "tab")
        await user.pilot.click(offset=(20, 10), button=3)
        await press(user, "enter")
        assert "Not yet." in user.text
        assert [each[:2] for each in lab.settings()] == settings
        if name != "outlier" and "●" in user.text:
            rows = enumerate(user.text.split("\n")[5:], 5)
            column, row = next((line.index("●"), row) for row, line in rows if "●" in line)
            await drag(user, (column, row), (20, 12))
        assert user.app.screen.experiment is lab
        assert lab.bench.data.points.tolist() == points.tolist()


async def test_moving_two_points_does_not_win_and_one_key_starts_again(collection):
    async with using(collection, places.Lab(mission="outlier")) as user:
        await play(user, [(1, 3), "g", (1, 6), "g", *WAYS_TO_WIN["outlier"], "enter"])
        assert "2 points have moved" in user.text
        assert not won(collection)
        await play(user, ["R", *WAYS_TO_WIN["outlier"], "enter"])
        x, y = user.app.screen.bench.data.points.T
        assert f"slope to −{-np.polyfit(x, y, 1)[0]:.3g}" in user.words


async def test_the_list_ticks_a_win_and_goes_on_to_the_next(collection):
    async with using(collection, places.Lab()) as user:
        lab = user.text
        await press(user, "M")
        assert f"0 of {len(NAMES)} won" in user.text
        assert all(mission.title in user.text for mission in missions())
        await user.click("Overfit on purpose")
        await play(user, [*WAYS_TO_WIN["overfit"], "enter", "-"])
        assert "✓ won" in user.text and "follow the noise" not in user.words
        await press(user, "+", "enter", "enter")
        assert "✓ Overfit on purpose" in user.text
        await press(user, "enter")
        assert "Mission: Find the best degree" in user.text
        await press(user, "escape")
        assert user.text == lab
    async with using(collection, places.Lab(mission="overfit")) as user:
        assert "✓ won" in user.text and "degree 1 " in user.words


def test_the_command_lists_the_missions_and_names_a_near_one(cli):
    listed = cli("lab", "--missions").out
    assert [line.split()[0] for line in listed.splitlines()] == NAMES
    assert cli("lab", "--mission", "lsh-mis").refused('did you mean "lsh-miss"')
    assert cli("lab", "--mission", "overfit", "--data", "own.csv").refused("leave out --data")
