"""Commands for computed questions."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studyknn.cli import advice
from studyknn.cli.printing import write_with_key
from studyknn.cli.shared import (
    AsJson,
    DeckOption,
    Output,
    format_option,
    open_collection,
    print_json,
    require_terminal,
    run_app,
    tell,
)
from studyknn.model.cards import Level
from studyknn.model.errors import UserError
from studyknn.wording import printable

if TYPE_CHECKING:
    from studyknn.questions.problem import Problem

app = typer.Typer()

MOST_QUESTIONS = 10_000

Names = Annotated[
    list[str] | None,
    typer.Argument(metavar="[KIND or TOPIC]...", help="All if left out; see `studyknn kinds`."),
]
Count = Annotated[int, typer.Option(min=1, max=MOST_QUESTIONS, help="Questions in all.")]
Seed = Annotated[int | None, typer.Option(min=0, help="The same seed gives the same questions.")]
KindName = Annotated[str, typer.Argument(metavar="KIND")]
Givens = Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")]
FromFile = Annotated[
    str | None,
    typer.Option("--from", metavar="FILE", help="Givens as a JSON object; - is standard input."),
]
Data = Annotated[Path | None, typer.Option(metavar="CSV", help="Givens from a table's columns.")]


@app.command()
def quiz(
    context: typer.Context,
    names: Names = None,
    count: Count = 10,
    level: Annotated[
        Level | None, typer.Option(help="Default: your own level for each kind.")
    ] = None,
    seed: Seed = None,
) -> None:
    """Practise computed questions, marked as you go."""
    from studyknn.questions import registry
    from studyknn.services.skills.weakest import weakest_kinds
    from studyknn.services.study.quiz import start_quiz
    from studyknn.tui.base import places

    chosen = None if names == ["weakest"] else registry.select(names or [])
    require_terminal("worksheet")
    collection = open_collection(context)
    questions = start_quiz(collection, chosen or weakest_kinds(collection), count, level, seed)
    run_app(collection, places.Quiz(questions))


@app.command()
def kinds(as_json: AsJson = False) -> None:
    """List the kinds of computed question."""
    from studyknn.questions import registry

    if as_json:
        print_json(
            [
                kind.description() | {"example": advice.solve_command(kind.name, kind.example)}
                for kind in registry.KINDS.values()
            ]
        )
        return
    for topic, members in registry.TOPICS.items():
        print(topic)
        for kind in members:
            print(f"  {kind.name:16} {kind.title} ({', '.join(kind.given_names())})")
            print(f"  {'':16} {advice.solve_command(kind.name, kind.example)}")


@app.command()
def solve(
    kind: KindName,
    givens: Givens = None,
    source: FromFile = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Work your own numbers, step by step."""
    from studyknn.services.skills.own_numbers import read_givens

    read = read_givens(kind, givens or [], source, data)
    if as_json:
        print_json(read.solved_json())
        return
    problem = read.problem()
    blocks = [
        problem.wording,
        *problem.plain_givens,
        numbered_steps(problem),
        "\n".join(f"{part.name} {part.stated}" for part in problem.parts),
        _conventions(problem.all_conventions),
    ]
    print(printable("\n\n".join(filter(None, blocks))))


@app.command()
def check(
    kind: KindName,
    answers: Annotated[
        list[str], typer.Option("--answer", "-a", metavar="PART=TEXT", help="Once for each part.")
    ],
    givens: Givens = None,
    source: FromFile = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Mark your answers without showing the solution."""
    from studyknn.services.skills.own_numbers import check_answers

    problem, marks = check_answers(kind, givens or [], source, data, answers)
    if as_json:
        parts = {name: mark._asdict() for name, mark in marks.items()}
        print_json({"parts": parts, "conventions": problem.all_conventions})
        return
    lines = [f"{name}: {mark.verdict}. {mark.feedback}" for name, mark in marks.items()]
    print(printable("\n".join(filter(None, [*lines, _conventions(problem.all_conventions)]))))


@app.command()
def worksheet(
    context: typer.Context,
    names: Names = None,
    count: Count = 10,
    level: Level = Level.NORMAL,
    seed: Seed = None,
    file_format: Annotated[str | None, format_option("markdown", "html", "json")] = None,
    output: Output = None,
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Put the answer key in a file of its own.")
    ] = None,
    versions: Annotated[
        int, typer.Option(min=1, max=500, help="The same kinds, other numbers.")
    ] = 1,
    deck: DeckOption = None,
) -> None:
    """Write questions with a separate answer key."""
    from studyknn.questions import registry
    from studyknn.services.transfer import worksheets

    if count * versions > MOST_QUESTIONS:
        raise UserError(f"That is over {MOST_QUESTIONS:,} questions; lower --count or --versions.")
    chosen = registry.select(names or []) if names or not deck else []
    collection = open_collection(context) if deck else None
    sources, remarks = worksheets.of_deck(collection, deck) if collection and deck else ([], [])
    for remark in remarks:
        tell(remark)
    sheet = worksheets.draw([kind.draw for kind in chosen] + sources, count, level, seed, versions)
    if collection:
        sheet = worksheets.with_pictures(sheet, collection)
    write_with_key(sheet, file_format, output, key)


@app.command()
def lab(
    context: typer.Context,
    data: Annotated[Path | None, typer.Option(metavar="CSV", help="Your own points.")] = None,
    x: Annotated[
        str | None, typer.Option("--x", metavar="COLUMN", help="Its name or number.")
    ] = None,
    y: Annotated[
        str | None, typer.Option("--y", metavar="COLUMN", help="Its name or number.")
    ] = None,
    label: Annotated[str | None, typer.Option(metavar="COLUMN", help="Its name or number.")] = None,
    mission: Annotated[
        str | None, typer.Option(metavar="NAME", help="Open a mission: a goal to reach.")
    ] = None,
    missions: Annotated[
        bool, typer.Option("--missions", help="List the missions, and which are won.")
    ] = False,
) -> None:
    """Play with KNN, kd-trees, LSH and regression, or try a mission."""
    from studyknn.figures.lab.mission_list import find_mission
    from studyknn.services.lab_data import LabData
    from studyknn.tui.base import places

    if not data and (x or y or label):
        raise UserError("Columns need a file; name one with --data.")
    if data and (mission is not None or missions):
        raise UserError("A mission has points of its own; leave out --data.")
    if missions:
        _list_missions(context)
        return
    if mission is not None:
        mission = find_mission(mission).name
    own = LabData(data, x, y, label) if data else None
    if own:
        own.dataset()  # so that a bad cell is reported here, before the screen opens
    require_terminal("solve")
    run_app(open_collection(context), places.Lab(own=own, mission=mission))


def _list_missions(context: typer.Context) -> None:
    from studyknn.figures.lab.mission_list import missions
    from studyknn.model.lessons import Milestone
    from studyknn.services.course.milestones import reached

    won = reached(open_collection(context), Milestone.MISSION_WON)
    for each in missions():
        print(f"{'✓' if each.name in won else ' '} {each.name:<18}{each.title}")


def numbered_steps(problem: "Problem") -> str:
    return "\n".join(
        f"{number}. {step}".replace("\n", "\n   ") for number, step in enumerate(problem.working, 1)
    )


def _conventions(rules: list[str]) -> str:
    return f"Conventions: {' '.join(rules)}" if rules else ""
