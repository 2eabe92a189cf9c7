"""The score to expect in the default mock exam, by topic, and what has not been tried."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from studyknn.model.days import Day
from studyknn.model.mock import PastPaper
from studyknn.questions import registry
from studyknn.scheduling import score
from studyknn.scheduling.knowledge import SkillKey
from studyknn.scheduling.score import FEWEST_ANSWERS, Item, Score
from studyknn.services import knowledge
from studyknn.services.collection import Collection
from studyknn.services.exam import exam_plan
from studyknn.services.mock import marks
from studyknn.services.mock.blueprint import PaperItem, blueprint
from studyknn.services.mock.history import past_papers
from studyknn.services.skills.weakest import kinds_with_cards_studied
from studyknn.storage import marked as marked_store
from studyknn.wording import counted, percent

CAVEAT = "This predicts studyknn's mock exam. A real exam may ask other things."

_RECENT_ANSWERS = 300  # whose misses show what a miss still earns


class Standing(NamedTuple):
    """Of a kind, a formula card or a choice card."""

    card_id: int
    kind: str  # empty for a formula or choice card
    topic: str
    weight: float  # the marks that it carries in a paper, on average
    chance: float
    taught: bool
    tried: bool
    mastered: bool


class Topic(NamedTuple):
    name: str
    share: float  # of a paper's marks
    score: float | None  # None until it has been tried, and there is enough to go on
    skills: list[Standing]

    @property
    def tried(self) -> int:
        return sum(each.tried for each in self.skills)

    @property
    def mastered(self) -> int:
        return sum(each.mastered for each in self.skills)

    @property
    def score_in_words(self) -> str:
        return percent(self.score) if self.tried else "not tried"

    @property
    def untried_kinds(self) -> list[str]:
        return [each.kind for each in self.skills if each.kind and not each.tried]

    @property
    def untried_cards(self) -> int:
        return len(self.skills) - self.tried - len(self.untried_kinds)

    @property
    def untried_in_words(self) -> str:
        cards = [counted(self.untried_cards, "card")] if self.untried_cards else []
        return " · ".join([*map(registry.title, self.untried_kinds), *cards])


class Readiness(NamedTuple):
    today: Day
    answers: int  # that were marked
    score: Score | None  # None while there is too little to go on
    topics: list[Topic]
    papers: Sequence[PastPaper]
    exam: exam_plan.Status | None

    @property
    def skills(self) -> list[Standing]:
        return [each for topic in self.topics for each in topic.skills]

    @property
    def taught_share(self) -> float:
        """Of a paper's marks, on what has been taught or tried."""
        met = sum(each.weight for each in self.skills if each.taught or each.tried)
        return met / sum(each.weight for each in self.skills)

    @property
    def headline(self) -> str:
        if self.score is None:
            return "No prediction yet"
        return f"Predicted mock score {percent(self.score.expected)}"

    @property
    def explanation(self) -> str:
        if self.score:
            low, high = percent(self.score.low), percent(self.score.high)
            return f"Four papers in five should score from {low} to {high}."
        if not self.topics:
            return "The decks in use have no calculation or choice card for a mock exam to ask."
        left = counted(FEWEST_ANSWERS - self.answers, "more answer")
        return f"It takes {left} to calculations or choice questions."


def gather(collection: Collection) -> Readiness:
    today, known, paper = collection.now().day, knowledge.load(collection), blueprint(collection)
    items = _items(collection, paper.items)
    chances = score.chances(known, items, today, marks.LEVEL)
    is_enough = known.answers >= FEWEST_ANSWERS
    by_topic: dict[str, dict[Item, Standing]] = defaultdict(dict)
    # By card, which is teaching order but for a release's later additions.
    for asked, item in sorted(zip(paper.items, items, strict=True), key=lambda it: it[0].card_id):
        by_topic[asked.topic][item] = Standing(
            card_id=asked.card_id,
            kind=item.key if isinstance(item.key, str) else "",
            topic=asked.topic,
            weight=item.weight,
            chance=chances[item.key],
            taught=item.taught,
            tried=item.key in known.skills,
            mastered=known.is_mastered(item.key, today),
        )

    def expected(of: Sequence[Item]) -> Score:
        return score.predict(of, chances, max(1, paper.questions))

    def topic(name: str, skills: dict[Item, Standing]) -> Topic:
        share = sum(item.weight for item in skills) / sum(item.weight for item in items)
        has_score = is_enough and any(each.tried for each in skills.values())
        found = expected(list(skills)).expected if has_score else None
        return Topic(name, share, found, list(skills.values()))

    return Readiness(
        today=today,
        answers=known.answers,
        score=expected(items) if items and is_enough else None,
        topics=[topic(name, skills) for name, skills in by_topic.items()],
        papers=past_papers(collection),
        exam=exam_plan.status(collection),
    )


def _items(collection: Collection, asked: Sequence[PaperItem]) -> list[Item]:
    # A review of the skill itself does not count as teaching. Misses go to the review and passes do
    # not, so only passes would be left among the first tries at what is untaught.
    taught: set[SkillKey] = {*kinds_with_cards_studied(collection)}
    with collection.database.read() as connection:
        cards = [each.card_id for each in asked if each.key not in registry.KINDS]
        taught |= marked_store.taught(connection, cards)
        misses = marked_store.recent_credits(connection, _RECENT_ANSWERS)
    # A missed calculation earns more than a missed select-all, and a single choice nothing.
    forms = {each.card_id: each.marks if each.guess else 0 for each in asked}
    credits = defaultdict(list)
    for miss in misses:
        credits[forms.get(miss.card_id)].append(miss.credit)
    partial = {form: score.partial_share(credits[form]) for form in set(forms.values())}
    return [
        Item(it.key, it.weight, it.guess, it.key in taught, partial[forms[it.card_id]])
        for it in asked
    ]
