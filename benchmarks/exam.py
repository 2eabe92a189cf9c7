"""Cards forgotten on exam day, simulated: the planner beside a default and a tuned policy.

The learner follows FSRS-6. Every policy gets the mean daily time that the default one takes.
"""

import argparse
import math
from copy import deepcopy
from itertools import product
from random import Random
from statistics import fmean

import numpy as np

from studyknn.scheduling.exam.planner import Plan, daily_budgets
from studyknn.scheduling.exam.prediction import Prediction
from studyknn.scheduling.exam.problem import Cards, Costs, Problem
from studyknn.scheduling.exam.visits import visit, visits_for
from studyknn.scheduling.memory import MemoryModel, memory_model, rating_shares

NEW, RECALLED, FORGOTTEN = 31, 13, 32  # seconds a visit
COSTS = Costs(NEW / RECALLED, 1, FORGOTTEN / RECALLED)
SCENARIOS = {"A": (300, 0, 21), "B": (1500, 750, 60)}  # cards, of them learned before, days
FIRST_SHARES, PASS_SHARES = rating_shares()
BELIEVED = memory_model(())


def forgetful():
    """A learner whose first stabilities are halved, and whose gains are a third smaller."""
    parameters = list(BELIEVED.parameters)
    parameters[:4] = [each / 2 for each in parameters[:4]]
    parameters[8] += math.log(2 / 3)
    return MemoryModel(tuple(parameters))


class Learner:
    """Each card's true memory, and the memory that a scheduler infers from the same answers."""

    def __init__(self, count, truth, seed):
        self.truth, self.seed, self.visits = truth, seed, [0] * count
        self.true, self.believed, self.last = ([None] * count for _ in range(3))

    def recall(self, card, day):
        return BELIEVED.curve((day - self.last[card]) / self.believed[card][0])

    def study(self, card, day):
        """Returns the seconds taken."""
        elapsed = 0 if self.last[card] is None else day - self.last[card]
        shares, seconds = FIRST_SHARES, NEW
        # A card's n-th visit has the same luck under every policy, which steadies the comparison.
        random = Random(f"{self.seed} {card} {self.visits[card]}")
        self.visits[card] += 1
        if self.last[card] is not None:
            recalled = random.random() < self.truth.curve(elapsed / self.true[card][0])
            shares, seconds = (
                ([0, *PASS_SHARES], RECALLED) if recalled else ([1, 0, 0, 0], FORGOTTEN)
            )
        (rating,) = random.choices(range(4), shares)
        self.true[card] = visit(self.truth, self.true[card], elapsed)[rating]
        self.believed[card] = visit(BELIEVED, self.believed[card], elapsed)[rating]
        self.last[card] = day
        return seconds

    def forgotten(self, day):
        pairs = zip(self.true, self.last, strict=True)
        return sum(
            1 if last is None else 1 - self.truth.curve((day - last) / true[0])
            for true, last in pairs
        )

    def by_recall(self, day):
        """Seen cards and their recall, weakest first; then the unseen cards."""
        seen = sorted(
            (self.recall(card, day), card)
            for card, last in enumerate(self.last)
            if last is not None
        )
        return seen, [card for card, last in enumerate(self.last) if last is None]


def default_policy(new_a_day=20):
    def order(learner, day, days, budget):
        seen, unseen = learner.by_recall(day)
        due = [
            card for _, card in seen if day - learner.last[card] >= round(learner.believed[card][0])
        ]
        return due[:200] + unseen[:new_a_day]

    return order


def tuned_policy(new_a_day, retention, new_first):
    def order(learner, day, days, budget):
        seen, unseen = learner.by_recall(day)
        due, new = [card for recall, card in seen if recall <= retention], unseen[:new_a_day]
        return (new + due if new_first else due + new) + [card for _, card in seen[len(due) :]]

    return order


def problem_of(learner, day):
    memory = np.array([each or (np.nan, np.nan) for each in learner.believed])
    elapsed = np.array([np.nan if last is None else day - last for last in learner.last], float)
    cards = Cards(*memory.T, elapsed, np.ones(len(elapsed)), np.zeros(len(elapsed)))
    return Problem(visits_for(()), cards, COSTS)


def budgets_of(seconds, days, attended=()):
    return daily_budgets(seconds / RECALLED, 0, days, attended, COSTS)


def planner_policy(until_stopped=False):
    """The day's plan, or every card worth a visit for a clock to cut short.

    Its `predictions` holds the one made on the first day that is studied.
    """
    studied = set()

    def order(learner, day, days, budget):
        problem = problem_of(learner, day)
        budgets = budgets_of(budget, days - day, [each in studied for each in range(day)])
        if not studied:
            order.predictions.append(Prediction(problem, budgets).recall)
        studied.add(day)
        plan = Plan(problem, budgets)
        return plan.ranked() if until_stopped else plan.first_day()

    order.predictions = []
    return order


def simulate(learner, policy, days, budget=math.inf, missed=(), first_day=0):
    """Returns the cards forgotten on the day after the last, and the mean seconds a day."""
    learner, total = deepcopy(learner, {id(learner.truth): learner.truth}), 0
    for day in range(first_day, days):
        spent = 0
        for card in () if day in missed else policy(learner, day, days, budget):
            if spent >= budget:
                break
            spent += learner.study(card, day)
        total += spent
    return learner, total / (days - first_day)


def follow_plan(learner, days, budget, missed=()):
    """As in the app, every planned card is studied, with no clock. Adds the first prediction."""
    policy = planner_policy()
    end, seconds = simulate(learner, lambda *state: policy(*state[:3], budget), days, missed=missed)
    return end, seconds * days / (days - len(missed)), policy.predictions[0]


def prepared(scenario, truth, seed):
    count, before, _ = SCENARIOS[scenario]
    learner = Learner(count, truth, seed)
    return (
        simulate(learner, default_policy(10), 0, first_day=-before // 10)[0] if before else learner
    )


def run(scenario, truth, miss_share, seeds):
    days = SCENARIOS[scenario][2]

    def trial(seed):
        random = Random(seed)
        return prepared(scenario, truth, seed), set(
            random.sample(range(days), round(days * miss_share))
        )

    def score(policy, start, missed):
        return simulate(start, policy, days, budget, missed)[0].forgotten(days)

    trials, tuning = [trial(seed) for seed in range(seeds)], [trial(seed) for seed in (1000, 1001)]
    budget = fmean(simulate(start, default_policy(), days)[1] for start, _ in trials)
    options = product((15, 20, 25, 30, 40), (0.7, 0.8, 0.9), (False, True))
    best = min(options, key=lambda each: sum(score(tuned_policy(*each), *one) for one in tuning))
    # The default policy keeps to its own limits and no clock, as Anki does.
    default = fmean(
        simulate(start, default_policy(), days, missed=missed)[0].forgotten(days)
        for start, missed in trials
    )
    tuned = fmean(score(tuned_policy(*best), *each) for each in trials)
    ends, seconds, predictions = zip(
        *(follow_plan(start, days, budget, missed) for start, missed in trials), strict=True
    )
    followed = fmean(end.forgotten(days) for end in ends)
    planned = fmean(score(planner_policy(until_stopped=True), *each) for each in trials)
    predicted = (1 - fmean(predictions)) * SCENARIOS[scenario][0]
    return (
        f"{budget / 60:.1f} min | {default:.1f} | {tuned:.1f} | {planned:.1f} | "
        f"{1 - planned / default:.0%} | {1 - planned / tuned:.0%} | {predicted:.1f} | "
        f"{followed:.1f} in {fmean(seconds) / 60:.1f} min"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--scenarios", default="AB")
    arguments = parser.parse_args()
    print(
        "Scenario | Learner | A day | Default | Tuned | Planner | Fewer than default | Fewer than "
        "tuned | First predicted | With no clock"
    )
    learners = {
        "as modelled": (BELIEVED, 0),
        "15% of days missed": (BELIEVED, 0.15),
        "forgets faster": (forgetful(), 0),
    }
    for scenario, (name, learner) in product(arguments.scenarios, learners.items()):
        print(f"{scenario} | {name} | {run(scenario, *learner, arguments.seeds)}", flush=True)


if __name__ == "__main__":
    main()
