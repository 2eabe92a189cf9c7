"""The `mistakes` command."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Any

import typer

from studyknn.cli.questions import numbered_steps
from studyknn.cli.shared import AsJson, has_terminal, open_collection, print_json, run_app, tell
from studyknn.model.days import to_date
from studyknn.wording import counted, one_line, printable

if TYPE_CHECKING:
    from studyknn.services.mistakes.notebook import Group
    from studyknn.services.mistakes.reading import Missed

app = typer.Typer()

MOST_WORKED = 1000  # each is solved and marked again


@app.command()
def mistakes(
    context: typer.Context,
    as_json: AsJson = False,
    everything: Annotated[
        bool, typer.Option("--all", help=f"Print every question, even past {MOST_WORKED:,}.")
    ] = False,
) -> None:
    """Go through what you missed, the commonest mistake first."""
    collection = open_collection(context)
    if has_terminal() and not as_json and not everything:
        from studyknn.tui.base import places

        run_app(collection, places.Mistakes())
        return
    from studyknn.services.mistakes.notebook import gather
    from studyknn.services.mistakes.reading import read

    found = gather(collection)
    most = None if everything else _most_of_each(found.groups)
    if most is not None:
        tell(f"Each mistake has only its latest {counted(most, 'question')}; --all prints all.")
    worked = (
        (group, [read(collection, miss) for miss in group.misses[:most]]) for group in found.groups
    )
    if as_json:
        print_json([_group_json(group, questions) for group, questions in worked])
        return
    print(f"{found.summary}.")
    for group, questions in worked:
        print(printable(f"\n{_heading(group)}"))
        for missed in questions:
            print(printable("\n" + indent("\n\n".join(filter(None, _blocks(missed))), "    ")))


def _most_of_each(groups: Sequence["Group"]) -> int | None:
    """The most questions of a mistake that keep the whole within the limit; None if all fit."""
    sizes = [len(group.misses) for group in groups]
    if sum(sizes) <= max(MOST_WORKED, len(sizes)):
        return None
    most = 1
    while sum(min(size, most + 1) for size in sizes) <= MOST_WORKED:
        most += 1
    return most


def _group_json(group: "Group", questions: Sequence["Missed"]) -> dict[str, Any]:
    return {
        "mistake": group.mistake,
        "named": group.is_named,
        "kind": group.kind,
        "title": group.title,
        "count": len(group.misses),
        "put_right": len(group.misses) - group.still_open,
        "advice": questions[0].advice(group.mistake) or None,
        "questions": [_question_json(missed) for missed in questions],
    }


def _question_json(missed: "Missed") -> dict[str, Any]:
    solved = missed.givens.solved_json() if missed.givens else {}
    return {
        "date": str(to_date(missed.miss.day)),
        "card_id": missed.miss.card.id,
        "level": missed.attempt.level if missed.attempt else None,
        "typed": missed.typed,
        "mistakes": missed.attempt.mistakes if missed.attempt else [],
        "put_right": missed.miss.put_right,
        "remark": missed.remark or None,
        **{name: solved.get(name) for name in ("given", "prompt", "answers", "steps")},
    }


def _heading(group: "Group") -> str:
    times, done = counted(len(group.misses), "time"), len(group.misses) - group.still_open
    return f"{group.mistake} · {group.title} ({times}, {done:,} put right)"


def _blocks(missed: "Missed") -> Iterator[str]:
    state = "since put right" if missed.miss.put_right else "not yet put right"
    yield f"{to_date(missed.miss.day)}, {state}. {missed.remark}".strip()
    if missed.givens is None:
        yield missed.typed_in_words
        return
    problem = missed.givens.problem()
    yield problem.wording
    yield from problem.plain_givens
    yield "\n".join(_answers(missed))
    yield numbered_steps(problem)


def _answers(missed: "Missed") -> Iterator[str]:
    if missed.choice:
        from studyknn.questions.choice import written

        picked, right = missed.choice.picked, written(missed.choice.question.right)
        given = "Not answered" if picked is None else f"You picked {written(picked)}"
        yield f"{given}. The answer is {right}."
    for part, tries in missed.parts:
        yield f"{part.label.rstrip('?')}: the answer is {part.shown}."
        for at, each in enumerate(tries):
            said = each.advice or ("Right." if each.is_right else "Wrong.")
            yield f"  {'Then' if at else 'You gave'} {one_line(each.typed)}. {said}"
    for slip in missed.slips_on_the_way:
        yield f"{slip.example} {slip.advice}"
