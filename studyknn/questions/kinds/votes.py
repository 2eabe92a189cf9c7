"""Classifying by the neighbours' vote, plain or weighted."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from studyknn import engine
from studyknn.figures import givens as pictures
from studyknn.model.cards import Level
from studyknn.questions import text
from studyknn.questions.discrete import Choice
from studyknn.questions.drawing import by_level
from studyknn.questions.fields import Labels, TieRule, Weighting
from studyknn.questions.grids import point_table
from studyknn.questions.interim import interim
from studyknn.questions.kinds.neighbours import (
    EXACT_MATCH,
    POWERS,
    NeighbourQuestion,
    draw_layout,
    weight_in_words,
)
from studyknn.questions.neighbourhood import DISTANCE_TIES, METRIC_NAMES, Neighbourhood
from studyknn.questions.problem import Mistake, Part, Problem, Step, number, numbers
from studyknn.questions.rounding import Rounder

TIE_WINNERS = {"smallest": "the smallest label", "nearest": "the tied label with the nearest point"}
VOTE_TIES = {rule: f"A tied vote goes to {winner}." for rule, winner in TIE_WINNERS.items()}


def _tie_remarks(vote: engine.Vote, rule: str) -> list[Step]:
    broken = f"The vote is tied; the tie is broken for {TIE_WINNERS[rule]}."
    return [Step("", None, broken)] if vote.tied else []


def _deal_labels(
    random: Random, near: Neighbourhood, wins: Sequence[bool], classes: int
) -> list[str]:
    """Labels under which these neighbours hold the winner, and no class has a lone point."""
    names = "ABC"[:classes]
    while True:
        winner, *others = random.sample(names, classes)
        # Whatever the overall majority, so that it is no safe guess.
        favoured = winner if random.random() < 0.25 else others[0]
        labels = [favoured if random.random() < 0.85 else random.choice(names) for _ in near.all]
        for index, won in zip(near.indices, wins, strict=True):
            labels[index] = winner if won else random.choice(others)
        if min(map(labels.count, names)) >= 2:
            return labels


def _majority(random: Random, k: int, votes: int, *, nearest_wins: bool) -> list[bool]:
    """Which of the neighbours, nearest first, cast that many votes."""
    winners = votes - nearest_wins
    return [nearest_wins, *random.sample([True] * winners + [False] * (k - 1 - winners), k - 1)]


class Vote(NeighbourQuestion):
    name = "knn-vote"
    title = "KNN majority vote"
    hint = "Measure from the query to every point, keep the k smallest, and count their labels."
    example = 'points="1,1;2,3;6,5;7,8" labels=A,B,B,A query=2,2 k=3'
    taught_by = ("knn-steps", "knn-vote-example", "euclidean-formula")

    labels: Labels
    ties: TieRule = "smallest"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        k, votes = random.choices([(3, 2), (3, 3), (5, 3), (5, 4)], [7, 4, 6, 3])[0]
        layout, near = draw_layout(random, level, k=k)
        wins = _majority(random, k, votes, nearest_wins=votes == k or random.random() < 0.35)
        return layout | {"labels": _deal_labels(random, near, wins, by_level(level, 2, 2, 3))}

    def solve(self) -> Problem:
        near, neighbours = self._find("labels", self.labels)

        def vote_of(chosen: Sequence[int]) -> engine.Vote:
            ranked = sorted(chosen, key=lambda each: (near.all[each - 1], each))
            return engine.vote([self.labels[each - 1] for each in ranked], ties=self.ties)

        vote = vote_of(near.numbers)
        label = Part(
            "label",
            "Label",
            vote.label,
            Choice(self.labels),
            [
                Mistake(
                    "nearest only",
                    self.labels[near.indices[0]],
                    "That is the nearest point's label: all k vote.",
                ),
                Mistake(
                    "overall majority",
                    engine.vote(self.labels).label,
                    "That is the majority of all the points: only the k nearest vote.",
                ),
                Mistake(
                    "other metric",
                    vote_of(neighbours.mistakes[1].value).label,
                    f"Another metric gives that label: use {METRIC_NAMES[self.metric]}.",
                ),
            ],
            [lambda got, _: vote_of(got["neighbours"]).label],
        )
        share = number(
            "share",
            "Its share",
            vote.share,
            (),
            lambda got, _: (
                sum(self.labels[each - 1] == got["label"] for each in got["neighbours"])
                / len(got["neighbours"])
            ),
            share=True,
        )
        neighbours, label, share = self._settled(near, neighbours, label, share)
        votes = Counter(self.labels[index] for index in near.indices)
        cast = (f"{text.point(index)} votes {self.labels[index]}" for index in near.indices)
        steps = [
            *self._finding(near, neighbours),
            *_tie_remarks(vote, self.ties),
            Step(
                label.label,
                label,
                f"{text.joined(cast, ', ')}.",
                method=f"Look up the labels of {neighbours.shown}. Which has the most votes?",
            ),
            Step(
                share.label,
                share,
                f"{votes[vote.label]} / {self.k}",
                method=f"Divide the number of votes for {label.shown} by k = {self.k}.",
            ),
        ]
        return Problem(
            f"{self._task}, the label that they vote for, and that label's share of the votes.",
            [point_table(self.points, {"label": self.labels}, query=self.query)],
            [neighbours, label, share],
            steps,
            tie_rules=[DISTANCE_TIES, VOTE_TIES[self.ties]],
            close_call=near.close_call or vote.tied or len(set(self.labels)) < 2,
            picture=pictures.neighbours(
                self.points, self.query, near.indices, self.labels, self.metric
            ),
        )


class WeightedVote(NeighbourQuestion):
    name = "knn-weighted"
    title = "Weighted KNN vote"
    hint = "Each of the k neighbours votes with weight 1/distance. Add the weights by label."
    example = 'points="2,1;5,2;2,6;9,9" labels=A,B,B,A query=2,2 k=3'
    taught_by = ("weighted-idea", "weighted-example")

    labels: Labels
    ties: TieRule = "smallest"
    weighting: Weighting = "1/d"

    @classmethod
    def propose(cls, random: Random, level: Level) -> dict[str, Any]:
        # A mix in which neither the nearest point nor the plain vote is a safe guess.
        case = random.choices(["overturned", "outvoted", "agreed"], [4, 4, 2])[0]
        while True:
            layout, near = draw_layout(random, level, one_close=case == "overturned")
            votes = random.randint(near.k // 2 + 1, near.k - 1)
            wins = _majority(random, near.k, votes, nearest_wins=case == "agreed")
            if case == "overturned":
                wins = [not won for won in wins]
            lead = sum((1 if won else -1) / d for won, d in zip(wins, near.distances, strict=True))
            if lead > 0.05:
                return layout | {"labels": _deal_labels(random, near, wins, 2)}

    def solve(self) -> Problem:
        near, neighbours = self._find("labels", self.labels)
        held = [self.labels[index] for index in near.indices]
        power, wanted = POWERS[self.weighting], weight_in_words(self.weighting)
        other = "1/d²" if self.weighting == "1/d" else "1/d"
        inverse = engine.inverse_weights(near.distances, power).tolist()
        otherwise = engine.inverse_weights(near.distances, POWERS[other]).tolist()

        def by_distance(chosen: Sequence[int]) -> list[int]:
            return sorted((each - 1 for each in chosen), key=lambda index: (near.all[index], index))

        as_distance = f"The distance was used as the weight: use {wanted}."
        other_power = f"Those weights are {weight_in_words(other)}: use {wanted}."
        weights = numbers(
            "weights",
            "Weights",
            inverse,
            [
                Mistake("weight d", near.distances, as_distance),
                Mistake(f"weight {other}", otherwise, other_power),
            ],
            lambda got, step: [
                1 / self._divisor_by_hand(i + 1, power, step)
                for i in by_distance(got["neighbours"])
            ],
        )

        def nearest_first(got: Any, typed: list[float]) -> list[float]:
            """The weights may be listed in the order in which the neighbours were."""
            if len(got["neighbours"]) != len(typed):
                return typed
            weight_of = dict(zip(got["neighbours"], typed, strict=True))
            return [weight_of[index + 1] for index in by_distance(got["neighbours"])]

        weights = replace(weights, reorder=nearest_first)
        vote = engine.vote(held, inverse, self.ties)

        def own_vote(got: Any, _: Any) -> Any:
            labels = [self.labels[index] for index in by_distance(got["neighbours"])]
            # Right weights in another order still belong to their own neighbours.
            right = weights.form.confusable(sorted(got["weights"]), sorted(inverse))
            return engine.vote(labels, inverse if right else got["weights"], self.ties).label

        label = Part(
            "label",
            "Label",
            vote.label,
            Choice(self.labels),
            [
                Mistake(
                    "plain vote",
                    engine.vote(held, ties=self.ties).label,
                    "That wins the plain vote: add the weights instead.",
                ),
                Mistake(
                    f"weight {other}",
                    engine.vote(held, otherwise, self.ties).label,
                    f"That wins with {weight_in_words(other)}: use {wanted}.",
                ),
            ],
            [own_vote],
        )
        totals = {
            name: sum(w for w, own in zip(inverse, held, strict=True) if own == name)
            for name in sorted(set(held))
        }

        def lead(got: Any, _: Rounder) -> float:
            by_label = dict.fromkeys(totals, 0.0)
            for name, weight in zip(held, got["weights"], strict=True):
                by_label[name] += weight
            return by_label.pop(vote.label) - max(by_label.values(), default=0)

        neighbours, weights, label = self._settled(near, neighbours, weights, label, leads=[lead])
        steps = [
            *self._finding(near, neighbours),
            self._weighing(near, weights, self.weighting, "label", list(map(str, held))),
            self._adding(near, weights, totals),
            *_tie_remarks(vote, self.ties),
            Step(
                label.label,
                label,
                f"The largest total is {text.fine(totals[vote.label], label.spare)}.",
                method="Which label has the largest total weight?",
            ),
        ]
        return Problem(
            f"{self._task}, their weights {wanted} (nearest first), "
            "and the label with the most weight.",
            [point_table(self.points, {"label": self.labels}, query=self.query)],
            [neighbours, weights, label],
            steps,
            tie_rules=[DISTANCE_TIES, VOTE_TIES[self.ties], EXACT_MATCH],
            close_call=near.close_call or vote.tied,
            picture=pictures.neighbours(
                self.points, self.query, near.indices, self.labels, self.metric, weighted=True
            ),
        )

    def _adding(self, near: Neighbourhood, weights: Part, totals: dict[Any, float]) -> Step:
        places = defaultdict(list)
        for place, index in enumerate(near.indices):
            places[self.labels[index]].append(place)

        def by_hand(_: Any, step: Rounder) -> list[float]:
            power = POWERS[self.weighting]
            own = [step(1 / self._divisor_by_hand(each, power, step)) for each in near.numbers]
            return [sum(own[place] for place in places[name]) for name in totals]

        counted = [len(places[name]) for name in totals]
        mistake = Mistake("plain vote", counted, "That counts the votes: add their weights.")
        part = numbers("totals", "Total weights", list(totals.values()), [mistake], by_hand)
        sums = (
            f"{name} has {text.summed((weights.value[at] for at in places[name]), weights.spare)}"
            for name in totals
        )
        order = text.joined(map(str, totals), ", then ")
        return Step(
            part.label,
            interim(part, weights),
            f"Label {text.joined(sums, '; ')}.",
            method=f"Add up the weights for each label: {order}.",
        )
