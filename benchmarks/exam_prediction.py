"""The planner's prediction on the first day, against playing its plan in the simulator.

It also looks for any fall in the prediction from one minute, or one day, to the next.
"""

import argparse
from itertools import pairwise
from statistics import fmean

from benchmarks.exam import (
    BELIEVED,
    Learner,
    budgets_of,
    default_policy,
    follow_plan,
    problem_of,
    simulate,
)
from studyknn.scheduling.exam.prediction import Prediction

# Cards, and how many of them were learned before, at ten a day.
COLLECTIONS = {
    "small": (30, 0),
    "new": (168, 0),
    "half": (300, 150),
    "large-new": (1500, 0),
    "large-half": (1500, 750),
}
DAYS, MINUTES = (1, 2, 3, 7, 14, 30, 60), (1, 2, 5, 10, 20, 60, 240)


def learner_of(name, seed):
    count, before = COLLECTIONS[name]
    learner = Learner(count, BELIEVED, seed)
    if not before:
        return learner
    return simulate(learner, default_policy(10), 0, first_day=-before // 10)[0]


def predicted(learner, days, minutes):
    return Prediction(problem_of(learner, 0), budgets_of(minutes * 60, days)).recall


def played(learner, days, minutes):
    """The recall on the day, and the share of the time that was used."""
    end, seconds, _ = follow_plan(learner, days, minutes * 60)
    return 1 - end.forgotten(days) / len(end.last), seconds / (minutes * 60)


def against_play(name, seeds):
    learners = [learner_of(name, seed) for seed in range(seeds)]
    print(f"{name}: predicted / played, in per cent\nDays \\ minutes", *MINUTES, sep=" | ")
    errors, times = [], []
    for days in DAYS:
        cells = []
        for minutes in MINUTES:
            said = fmean(predicted(learner, days, minutes) for learner in learners)
            plays = [played(learner, days, minutes) for learner in learners]
            recall, time = map(fmean, zip(*plays, strict=True))
            errors.append(100 * (said - recall))
            times.append(time)
            cells.append(f"{100 * said:.1f} / {100 * recall:.1f}")
        print(days, *cells, sep=" | ", flush=True)
    print(
        f"{name}: predicted less played, {min(errors):+.1f} to {max(errors):+.1f} points; "
        f"time used, at most {max(times):.0%}"
    )


def falls(name):
    learner = learner_of(name, 0)
    for days in (1, 7, 30):
        line = [predicted(learner, days, minutes) for minutes in range(1, 241)]
        print(f"{name}, {days} days, 1 to 240 minutes: {_falls(line)}", flush=True)
    for minutes in (1, 5, 20, 240):
        line = [predicted(learner, days, minutes) for days in range(1, 61)]
        print(f"{name}, {minutes} minutes, 1 to 60 days: {_falls(line)}", flush=True)


def _falls(line):
    found = [100 * (before - after) for before, after in pairwise(line) if after < before]
    return f"{len(found)} falls, {sum(found):.2f} points in all" if found else "no fall"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["play", "falls"])
    parser.add_argument("--collections", nargs="+", choices=COLLECTIONS, default=COLLECTIONS)
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    for name in arguments.collections:
        if arguments.check == "play":
            against_play(name, arguments.seeds)
        else:
            falls(name)


if __name__ == "__main__":
    main()
