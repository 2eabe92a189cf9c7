"""What home says above the decks."""

from rich.text import Text

from studyknn.model.cards import Counts
from studyknn.model.days import MINUTE
from studyknn.model.lessons import LESSON_MINUTES, Lesson
from studyknn.model.notes import Deck
from studyknn.services.exam import exam_plan
from studyknn.services.study.today import Overview, Today
from studyknn.wording import counted, time_spent

WELCOME = Text.assemble(
    ("Start with a five-minute lesson", "bold"),
    ": teach a machine to sort fruit.\n",
    ("Press Enter to start.", "muted"),
)


def streak(overview: Overview) -> Text:
    if overview.streak:
        return Text(f"{overview.streak}-day streak", "hard")
    return Text("Start a new streak" if overview.has_studied else "No streak yet", "muted")


def day(overview: Overview, lessons: list[Lesson]) -> Text:
    done = overview.done
    if overview.counts.total:
        left = max(overview.time_left, MINUTE) + len(lessons) * LESSON_MINUTES * MINUTE
        work = f"{counted(overview.counts.total, 'card')} to study"
        if lessons:
            work += f" and {counted(len(lessons), 'lesson')}"
        headline = Text.assemble((work, "bold"), f", about {time_spent(left)}.")
        invitation = "Press Enter to start."
    elif any(_has_more_of_its_own(overview, *row) for row in overview.decks):
        headline = Text("The shared limit is reached. Decks with their own have more.", "bold")
        invitation = "Choose one, and press Enter."
    else:
        headline = Text("Nothing more is due today.", "good.bold")
        invitation = "Cram or take a quiz for extra practice."
    so_far = f"So far today: {counted(done.reviews, 'answer')} in {time_spent(done.duration)}."
    return Text.assemble(headline, "\n", (so_far if done.reviews else invitation, "muted"))


def _has_more_of_its_own(overview: Overview, deck: Deck, counts: Counts) -> bool:
    new = counts.new and deck.new_per_day is not None
    reviews = counts.review and deck.reviews_per_day is not None
    return bool(new or reviews) and deck.id not in overview.beyond_plan


def remarks(today: Today) -> Text:
    """On an exam and on the clock, each after a line break."""
    text, collection = Text(), today.collection
    if exam := exam_plan.status(collection):
        text.append(f"\n{exam.headline}", "accent")
        if warning := exam.warning(collection.settings.desired_retention):
            text.append(f"\n{warning}", "hard")
    if warning := today.clock_warning():
        text.append(f"\n{warning}", "hard")
    return text
