"""The course's lessons."""

from typing import Annotated

import typer

from studyknn.cli.shared import (
    AsJson,
    has_terminal,
    open_collection,
    print_json,
    print_rows,
    require_terminal,
    run_app,
)

app = typer.Typer()


@app.command()
def learn(
    context: typer.Context,
    name: Annotated[
        str | None, typer.Argument(metavar="[LESSON]", help="Its name or number, or a kind.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the course as a map, or open a lesson."""
    from studyknn.services.course import lessons
    from studyknn.services.course.standing import standings
    from studyknn.tui.base import places

    chosen = [lessons.find(name)] if name else lessons.all_lessons()
    if name and not as_json:
        require_terminal("learn --json")
    collection = open_collection(context)
    if as_json:
        print_json([each.as_json() for each in standings(collection, chosen)])
    elif has_terminal():
        run_app(collection, places.Lesson(chosen[0].name) if name else places.Course())
    else:
        rows = [
            (
                each.lesson.number,
                each.lesson.name,
                each.lesson.title,
                "done" if each.done else "",
                f"{each.studied}/{each.cards}",
                ", ".join(each.lesson.needs),
            )
            for each in standings(collection, chosen)
        ]
        print_rows([("", "lesson", "title", "", "cards", "needs"), *rows])
