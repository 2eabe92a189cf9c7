"""Commands for the daily review."""

from typing import TYPE_CHECKING, Annotated

import typer

from studyknn.cli.progress_line import ProgressLine
from studyknn.cli.shared import (
    AsJson,
    DeckArgument,
    DeckOption,
    SearchOption,
    found_by,
    open_collection,
    print_json,
    print_rows,
    require_terminal,
    run_app,
    tell,
)
from studyknn.wording import counted, percent, time_spent

if TYPE_CHECKING:
    from studyknn.services.study.today import Today

app = typer.Typer()


@app.command()
def review(
    context: typer.Context,
    deck: DeckArgument = None,
    cram: Annotated[
        bool, typer.Option("--cram", help="Drill every card, weakest first, and schedule nothing.")
    ] = False,
    search: SearchOption = None,
) -> None:
    """Go straight to the first card."""
    from studyknn.services.study.cram import start_cram
    from studyknn.services.study.review import start_review
    from studyknn.tui.base import places

    if deck is None and search is None:
        require_terminal("due")
    collection = open_collection(context)
    chosen = collection.find_deck(deck)
    only = None if search is None else found_by(collection, search, chosen)
    require_terminal("due")
    session = (start_cram if cram else start_review)(collection, chosen, only=only)
    run_app(collection, places.Study(session))


@app.command()
def due(context: typer.Context, deck: DeckArgument = None, as_json: AsJson = False) -> None:
    """Print today's counts."""
    counts = _today(context, deck).queue().counts
    if as_json:
        print_json(counts._asdict())
    else:
        print(f"{counts.new} new, {counts.learning} learning, {counts.review} to review")


@app.command()
def decks(context: typer.Context, as_json: AsJson = False) -> None:
    """List the decks, each with today's counts."""
    found = _today(context).overview().decks
    if as_json:
        print_json(
            [
                {"deck": deck.name, **counts._asdict(), "paused": deck.paused}
                for deck, counts in found
            ]
        )
    else:
        rows = [
            (f"{deck.name} (put away)" if deck.paused else deck.name, *counts)
            for deck, counts in found
        ]
        print_rows([("deck", "new", "learning", "review"), *rows])


@app.command()
def limits(
    context: typer.Context,
    deck: DeckArgument = None,
    new: Annotated[str | None, typer.Option(metavar="N", help="New cards a day, or none.")] = None,
    reviews: Annotated[
        str | None, typer.Option(metavar="N", help="Reviews a day, or none.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print or set the daily limits of a deck, or of all."""
    from studyknn.services.cards import deck_limits

    collection = open_collection(context)
    chosen = collection.find_deck(deck)
    if new is not None or reviews is not None:
        deck_limits.set_limits(collection, chosen, new, reviews)
    rows: list[tuple[str | None, int | None, int | None]] = [
        (None, collection.settings.new_per_day, collection.settings.reviews_per_day)
    ]
    for each in deck_limits.bearing_on(collection, chosen):
        rows.append((each.name, each.new_per_day, each.reviews_per_day))
    if as_json:
        print_json([{"deck": name, "new": new, "reviews": most} for name, new, most in rows])
        return
    cells = [
        (name or "All decks", *("none" if each is None else str(each) for each in numbers))
        for name, *numbers in rows
    ]
    print_rows([("deck", "new a day", "reviews a day"), *cells])


@app.command()
def stats(context: typer.Context, deck: DeckOption = None, as_json: AsJson = False) -> None:
    """Print a summary of your progress."""
    from studyknn.services.progress import summary as progress

    collection = open_collection(context)
    found = progress.summary(collection, collection.find_deck(deck))
    ever, today = found.all_time, found.today
    if as_json:
        print_json(
            {
                "cards": found.cards,
                "reviews": ever.reviews,
                "streak_days": found.streak,
                "retention": ever.retention,
                "desired_retention": collection.settings.desired_retention,
                "practice": ever.practice,
                "minutes": round(ever.minutes, 2),
                "days_studied": found.days_studied,
                "reviews_today": today.reviews,
                "cards_by_state": found.by_state,
            }
        )
        return
    rows = [("Cards", f"{found.cards:,} ({found.states_in_words})")]
    if ever.reviews:
        aim = percent(collection.settings.desired_retention)
        retention = f"{percent(ever.retention)}, aiming at {aim}"
        if ever.retention is None:
            retention = "shown once cards return after a day"
        rows += [
            ("Today", f"{counted(today.reviews, 'answer')} in {time_spent(today.duration)}"),
            (
                "All time",
                f"{counted(ever.reviews, 'answer')} in {time_spent(ever.duration)}, "
                f"on {counted(found.days_studied, 'day')}",
            ),
            ("Streak", counted(found.streak, "day")),
            ("Retention", retention),
        ]
    else:
        rows.append(("Answers", "none yet; `studyknn` starts the first review"))
    print_rows(rows)


def _today(context: typer.Context, deck: str | None = None) -> "Today":
    """With any exam's plan brought up to date first, as the screens do in the background."""
    from studyknn.services.exam import exam_plan
    from studyknn.services.study.today import Today

    collection = open_collection(context)
    chosen = collection.find_deck(deck)
    with ProgressLine() as progress:
        exam_plan.plan_again(collection, progress)
    today = Today(collection, chosen)
    if warning := today.clock_warning():
        tell(warning)
    return today
