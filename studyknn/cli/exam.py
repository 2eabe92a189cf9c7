"""The `exam` commands."""

from typing import TYPE_CHECKING, Annotated

import typer

from studyknn.cli.progress_line import ProgressLine
from studyknn.cli.shared import AsJson, open_collection, print_json
from studyknn.model.days import to_date

if TYPE_CHECKING:
    from studyknn.services.collection import Collection

app = typer.Typer(name="exam", help="Plan toward a date.")


@app.command("set")
def set_exam(
    context: typer.Context,
    date: Annotated[
        list[str],
        typer.Argument(metavar="DATE", help="Such as 23 Jan, Friday, in 3 weeks, or YYYY-MM-DD."),
    ],
    minutes: Annotated[int, typer.Option(metavar="N", help="The time that you have each day.")],
    decks: Annotated[
        list[str] | None,
        typer.Option("--deck", metavar="DECK", help="Once for each; all if left out."),
    ] = None,
    left_out: Annotated[
        list[str] | None,
        typer.Option("--without", metavar="DECK", help="A deck to leave out; once for each."),
    ] = None,
    days_off: Annotated[
        list[str] | None,
        typer.Option(
            "--off",
            metavar="DAYS",
            help="Days with no study, such as Sunday, weekends, 25 Dec or '24 Dec to 2 Jan'.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make the daily review follow a plan until this date."""
    from studyknn.model.dates import read_coming_day
    from studyknn.services.exam import exam_plan

    collection = open_collection(context)
    day = read_coming_day(" ".join(date), collection.now().day)
    named, without = (
        list(filter(None, map(collection.find_deck, names or ()))) for names in (decks, left_out)
    )
    exam = exam_plan.checked(collection, day, minutes, named, days_off or (), without)
    with ProgressLine() as progress:
        exam_plan.set_exam(collection, exam, progress)
    _show(collection, as_json)


@app.command()
def show(context: typer.Context, as_json: AsJson = False) -> None:
    """Print the days left and the recall predicted for the day."""
    from studyknn.services.exam import exam_plan

    collection = open_collection(context)
    with ProgressLine() as progress:
        exam_plan.plan_again(collection, progress)
    _show(collection, as_json)


@app.command()
def clear(context: typer.Context) -> None:
    """Go back to ordinary scheduling."""
    from studyknn.services.exam import exam_plan

    exam_plan.clear(open_collection(context))
    print("No exam is set.")


def _show(collection: "Collection", as_json: bool) -> None:
    from studyknn.services.exam import exam_plan

    found = exam_plan.status(collection)
    if not as_json:
        if found:
            print(*found.lines(collection.settings.desired_retention), *found.details, sep="\n")
        else:
            print("No exam is set.")
        return
    plan = found.plan if found and found.plan and found.plan.recall is not None else None
    print_json(
        {
            "date": found and str(to_date(found.exam.day)),
            "days_left": found and found.days_left,
            "minutes": found and found.exam.minutes,
            "decks": found and found.decks,
            "left_out": found and found.left_out,
            "days_off": found and found.days_off,
            "predicted_recall": plan and plan.recall,
            "enough_time": plan and plan.minutes_needed is None,
            "minutes_needed": (plan and plan.minutes_needed) or None,
        }
    )
