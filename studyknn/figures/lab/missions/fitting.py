"""The missions of the regression view."""

import numpy as np

from studyknn.figures.lab.fit_bench import FitBench, all_for_training
from studyknn.figures.lab.missions.mission import Mission, Verdict
from studyknn.figures.lab.readings import short
from studyknn.figures.lab.regression import MOST_DEGREE, RegressionExperiment, safe_rate
from studyknn.figures.shapes import FitSetup
from studyknn.wording import counted

_GENTLE_RISE = np.column_stack([range(1, 9), [3.0, 5.5, 2.0, 6.0, 3.5, 6.5, 4.0, 5.5]])
_CLOSE_FIT, _POOR_FIT, _TAME_FIT = 0.02, 1, 0.15
_FEW_STEPS, _CLOSE_ENOUGH = 10, 0.01


def _fitting(setup: FitSetup) -> RegressionExperiment:
    bench = FitBench(source=setup.data)
    bench.has_cursor = False  # or the points could be dragged to suit the goal
    return RegressionExperiment(bench, setup)


def _errors(lab: RegressionExperiment, setup: FitSetup) -> tuple[float, float] | None:
    """The exact fit's training and validation MSE, if there is such a fit."""
    exact = lab.result_with(setup).exact
    if exact is None or exact.errors.validation is None:
        return None
    return exact.errors.training, exact.errors.validation


def _outlier(lab: RegressionExperiment) -> Verdict:
    moved = int((lab.bench.data.points != _GENTLE_RISE).any(axis=1).sum())
    if moved > 1:
        return Verdict(False, f"{moved} points have moved. Start again, and move only one.")
    exact = lab.result().exact
    assert exact  # seven points have stayed, each at its own x
    slope = exact.fit.weights[0]
    if slope >= 0:
        return Verdict(False, f"The slope is still {short(slope)}.")
    return Verdict(
        True,
        f"One point in eight turned the slope to {short(slope)}: least squares squares each "
        "residual, so one stray point can outweigh the rest.",
    )


def _overfit(lab: RegressionExperiment) -> Verdict:
    if (errors := _errors(lab, lab.setup)) is None:
        return Verdict(False, lab.result().trouble)
    training, validation = errors
    if training >= _CLOSE_FIT or validation <= _POOR_FIT:
        both = f"The training MSE is {short(training)} and the validation MSE {short(validation)}."
        return Verdict(False, both)
    return Verdict(
        True,
        f"Degree {lab.setup.degree} bends to follow the noise, so it scores {short(training)} on "
        f"the points that it saw and {short(validation)} on new ones.",
    )


def _best_degree(lab: RegressionExperiment) -> Verdict:
    setups = (lab.setup._replace(degree=degree) for degree in range(1, MOST_DEGREE + 1))
    scores = {each.degree: errors[1] for each in setups if (errors := _errors(lab, each))}
    degree = lab.setup.degree
    if degree not in scores:
        return Verdict(False, lab.result().trouble)
    if scores[degree] > min(scores.values()):
        mine = f"Degree {degree} has a validation MSE of {short(scores[degree])}"
        return Verdict(False, f"{mine}, and another does better.")
    return Verdict(
        True,
        f"Past degree {degree} the training error goes on falling but the validation error is "
        "higher, so only held-out points can choose the degree.",
    )


def _ridge_rescue(lab: RegressionExperiment) -> Verdict:
    now, plain = _errors(lab, lab.setup), _errors(lab, lab.setup._replace(penalty="none"))
    if now is None or plain is None:
        return Verdict(False, lab.result().trouble)
    if lab.setup.penalty != "ridge":
        return Verdict(False, "The penalty has to be ridge.")
    if now[1] >= _TAME_FIT:
        return Verdict(False, f"The validation MSE is {short(now[1])}.")
    return Verdict(
        True,
        f"Smaller weights raised the training MSE from {short(plain[0])} to {short(now[0])}, and "
        f"cut the validation MSE from {short(plain[1])} to {short(now[1])}, at the same degree.",
    )


def _lasso_zeros(lab: RegressionExperiment) -> Verdict:
    if (exact := lab.result().exact) is None:
        return Verdict(False, lab.result().trouble)
    kept = np.flatnonzero(exact.fit.weights) + 1
    if kept.tolist() != [2]:
        return Verdict(False, f"The fit has {counted(len(kept), 'weight')} other than 0.")
    return Verdict(
        True,
        "The lasso set five weights to exactly 0 and kept x², the one power that made these "
        "points; ridge would keep all six.",
    )


def _diverge(lab: RegressionExperiment) -> Verdict:
    result = lab.result()
    model, descent = result.model, result.descent
    assert model  # the mission's points are in range
    if not result.ran_away:
        if descent is None:
            return Verdict(False, "Descent has not taken a step yet.")
        before, now = model.loss(model.start), descent.errors.training
        if now <= before:
            return Verdict(False, f"The training MSE went from {short(before)} to {short(now)}.")
    return Verdict(
        True,
        f"At a rate of {lab.setup.rate:g} the steps overshoot the lowest point, each by more than "
        f"the last; below {safe_rate(model)}, descent would settle on these points.",
    )


def _quick_descent(lab: RegressionExperiment) -> Verdict:
    result, steps = lab.result(), lab.setup.steps
    if steps > _FEW_STEPS:
        return Verdict(False, f"That is {steps} steps. Go back to step 0.")
    if result.ran_away:
        return Verdict(False, "Descent has diverged.")
    if result.descent is None or result.exact is None:
        return Verdict(False, "Descent has not taken a step yet.")
    gap = result.descent.errors.training - result.exact.errors.training
    if gap > _CLOSE_ENOUGH:
        return Verdict(False, f"Descent's training MSE is still {short(gap)} above the lowest.")
    return Verdict(
        True,
        "Centring and scaling x made the loss's long, narrow valley much rounder, so one large "
        "rate suits both the slope and the intercept.",
    )


MISSIONS = {
    "outlier": Mission(
        "Move just one point so that the line slopes downwards.",
        "A point at either end has the most pull. Go to the last one, grab it, and take it far "
        "down.",
        lambda: RegressionExperiment(FitBench(all_for_training("rise", _GENTLE_RISE)), FitSetup()),
        _outlier,
        "g",
    ),
    "overfit": Mission(
        f"Get the training MSE below {_CLOSE_FIT} with the validation MSE above {_POOR_FIT}.",
        "Each degree more lets the curve pass closer to the twelve training points.",
        lambda: _fitting(FitSetup("wave")),
        _overfit,
        "+-",
    ),
    "best-degree": Mission(
        "Find the degree that predicts the validation points best.",
        "The training MSE never rises with the degree, so it cannot tell you. Watch the other.",
        lambda: _fitting(FitSetup("wave", degree=8)),
        _best_degree,
        "+-",
    ),
    "ridge-rescue": Mission(
        f"Keep degree 10, and use ridge to get the validation MSE below {_TAME_FIT}.",
        "Choose ridge, then try λ both ways: too small leaves the curve wild, and too large "
        "flattens it.",
        lambda: _fitting(FitSetup("wave", degree=10)),
        _ridge_rescue,
        "p[]",
        ["degree"],
    ),
    "lasso-zeros": Mission(
        "Use a penalty to make every weight exactly 0 except that of x².",
        "Read the formula under the picture. Only one of the penalties drops terms, and too "
        "large a λ drops them all.",
        lambda: _fitting(FitSetup("bowl", degree=6)),
        _lasso_zeros,
        "p[]",
        ["degree"],
    ),
    "diverge": Mission(
        "Make gradient descent end with a higher training MSE than it began with.",
        "Take a few steps, then raise the rate until the dashed line jumps further past the exact "
        "fit at each step.",
        lambda: _fitting(FitSetup("line")),
        _diverge,
        "<>t f0",
    ),
    "quick-descent": Mission(
        f"In at most {_FEW_STEPS} steps, descend to within {_CLOSE_ENOUGH} of the lowest "
        "training MSE.",
        "With x from 10 to 20, any rate that is safe for the slope barely moves the intercept. "
        "Scale x, and then try much larger rates.",
        lambda: _fitting(FitSetup("far line", rate=0.001)),
        _quick_descent,
        "s<>t 0",
    ),
}
