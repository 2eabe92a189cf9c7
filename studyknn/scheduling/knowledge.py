"""How well each skill is known, from every marked answer in order.

FSRS cannot say: its recall is near 1 just after any answer, right or wrong. This is a logistic
model with one ability for the student and one offset for each skill. Both carry a variance, so
that the first answers move them most. docs/exams.md has the formulas.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import log1p, pi, sqrt, tanh

from studyknn.model.cards import Level, Rating
from studyknn.model.days import Day

# A kind's name, or the id of a choice or formula card.
SkillKey = str | int
# The skill, the day, the level's rank, the rating, and the chance of guessing it. A plain tuple,
# since naming 50,000 of them takes as long as learning from them.
Answer = tuple[SkillKey, Day, int, int, float]

_EASY, _NORMAL, _HARD = (level.rank for level in Level)
_HELPED = int(Rating.HARD)  # right, but with a hint or at the second try
_LEVEL_STEP = 0.5
_FADING = 0.1
_PRACTICE_GAIN = 0.35
_ABILITY_DRIFT, _SKILL_DRIFT = 0.02, 0.03
_PROBIT = pi / 8

# The chance at the normal level that a skill needs before it is asked at a level.
_CHANCE_NEEDED = {Level.EASY: 0.0, Level.NORMAL: 0.45, Level.HARD: 0.65}
STRONG_FROM = 0.8  # the chance that mastery needs


@dataclass(slots=True)
class Skill:
    first_day: Day
    first_was_right: bool
    last_day: Day
    last_was_right: bool = False
    answers: int = 0
    offset: float = 0.0
    variance: float = 1.0
    rank: int = _EASY  # of the level above the last that was passed, or below the last missed
    left_easy: bool = False  # it has been asked at a higher level
    passed_later: bool = False  # at the normal level or above, after the day of its first answer


@dataclass(slots=True)
class Knowledge:
    answers: int = 0
    ability: float = 0.0
    variance: float = 0.6
    skills: dict[SkillKey, Skill] = field(default_factory=dict)

    def after(self, answers: Iterable[Answer]) -> "Knowledge":
        """What is known once these have been given too."""
        skills = {key: replace(skill) for key, skill in self.skills.items()}
        count, ability, variance = self.answers, self.ability, self.variance
        # Comparisons stand in for min and max here, which would make the loop a third slower.
        for key, day, rank, rating, guess in answers:
            count += 1
            right = rating > _HELPED
            skill = skills.get(key)
            if skill is None:
                skill = skills[key] = Skill(first_day=day, first_was_right=right, last_day=day)
            elif guess and day == skill.last_day:
                continue  # a choice card's answers have just been shown, so this proves nothing
            faded = _faded(day - skill.last_day)
            own = skill.variance
            known = _known(ability + skill.offset - faded, rank, variance + own)
            if guess:
                chance = guess + (1 - guess) * known
                weight = known / chance
                surprise = weight * (right - chance)
                information = weight * weight * chance * (1 - chance)
            else:
                surprise = right - known
                information = known * (1 - known)
            damping = 1 + information * (variance + own)
            surprise /= damping
            information /= damping

            ability += variance * surprise
            variance += _ABILITY_DRIFT - variance * variance * information
            if variance > 1:
                variance = 1.0

            skill.answers += 1
            skill.last_day = day
            skill.last_was_right = right
            if rank > _EASY:
                skill.left_easy = True
            step = own * surprise + _PRACTICE_GAIN / skill.answers
            own += _SKILL_DRIFT - own * own * information
            skill.variance = own if own < 1 else 1.0
            if right:
                skill.offset += step
                if rank >= skill.rank:
                    skill.rank = rank + 1 if rank < _HARD else _HARD
                if rank >= _NORMAL and day > skill.first_day:
                    skill.passed_later = True
            else:
                # A miss ends the fading, and must not raise the chance by that.
                skill.offset += step if step < -faded else -faded
                if rank <= skill.rank and rating < _HELPED:
                    skill.rank = rank - 1 if rank > _EASY else _EASY
        return Knowledge(count, ability, variance, skills)

    def chance(
        self, key: SkillKey, day: Day, level: Level = Level.NORMAL, guess: float = 0.0
    ) -> float:
        """Of being right at the first try, unaided."""
        skill = self.skills.get(key) or Skill(first_day=day, first_was_right=False, last_day=day)
        strength = self.ability + skill.offset - _faded(day - skill.last_day)
        return guess + (1 - guess) * _known(strength, level.rank, self.variance + skill.variance)

    def level(self, key: SkillKey, day: Day) -> Level | None:
        """For its next question: up after a pass and down after a miss, if the chance allows."""
        if key not in self.skills:
            return None
        chance = self.chance(key, day)
        reached = list(Level)[: self.skills[key].rank + 1]
        return [level for level in reached if chance >= _CHANCE_NEEDED[level]][-1]

    def is_mastered(self, key: SkillKey, day: Day) -> bool:
        skill = self.skills.get(key)
        if skill is None or not skill.passed_later or not skill.last_was_right:
            return False
        return self.chance(key, day) >= STRONG_FROM


def _faded(days: int) -> float:
    return _FADING * log1p(days) if days > 0 else 0.0


def _known(strength: float, rank: int, variance: float) -> float:
    """The sigmoid, drawn towards a half by the variance. As tanh, it cannot overflow."""
    logit = (strength - _LEVEL_STEP * (rank - _NORMAL)) / sqrt(1 + _PROBIT * variance)
    return 0.5 + 0.5 * tanh(0.5 * logit)
