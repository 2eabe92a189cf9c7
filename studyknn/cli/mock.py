"""The command for mock exams."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from studyknn.cli.printing import write_with_key
from studyknn.cli.shared import (
    AsJson,
    Output,
    format_option,
    open_collection,
    print_json,
    print_rows,
    require_terminal,
    run_app,
    tell,
)
from studyknn.model.errors import UserError
from studyknn.model.mock import DEFAULT_MINUTES, MOST_MINUTES, MOST_SEED, PaperOptions
from studyknn.wording import marks_out_of, percent, printable

if TYPE_CHECKING:
    from studyknn.services.collection import Collection
    from studyknn.services.mock.results import Marked, Result

app = typer.Typer()


@app.command()
def mock(
    context: typer.Context,
    topics: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]...", help="Or kinds. Default: the exam's decks, or all."),
    ] = None,
    decks: Annotated[
        list[str] | None,
        typer.Option("--deck", metavar="DECK", help="Draw on this deck. Give it once for each."),
    ] = None,
    minutes: Annotated[int, typer.Option(min=1, max=MOST_MINUTES)] = DEFAULT_MINUTES,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=MOST_SEED, help="The same seed and options give the same paper."),
    ] = None,
    file_format: Annotated[str | None, format_option("markdown", "html", "json")] = None,
    output: Output = None,
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a printed paper's answer key.")
    ] = None,
    answers: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Mark and record a printed paper, from a JSON list."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Sit a timed mock exam, print one, or mark one."""
    options = PaperOptions(tuple(topics or ()), tuple(decks or ()), minutes, seed)
    prints = file_format or output or key
    if answers and prints:
        raise UserError("--answers prints no paper; leave out -o, --key and --format.")
    if answers and seed is None:
        raise UserError("--answers needs the paper's --seed and options, as its top states them.")
    if as_json and not answers:
        raise UserError("--json goes with --answers; to list a paper, use --format json.")
    if answers:
        _mark(open_collection(context), options, answers, as_json)
    elif prints:
        _print(open_collection(context), options, file_format, output, key)
    else:
        _sit(open_collection(context), options)


def _sit(collection: "Collection", options: PaperOptions) -> None:
    from studyknn.services.mock.drawing import draw
    from studyknn.tui.base import places

    # Drawn now, so that a wrong name is reported here, before the screen opens.
    paper = draw(collection, options) if options != PaperOptions() else None
    require_terminal("mock -o paper.html")
    collection.database.require_writable()
    run_app(collection, places.Mock(paper))


def _print(
    collection: "Collection",
    options: PaperOptions,
    file_format: str | None,
    output: Path | None,
    key: Path | None,
) -> None:
    from studyknn.services.mock import by_hand
    from studyknn.services.mock.drawing import draw

    paper = draw(collection, by_hand.with_seed(options))
    command = _marking_command(by_hand.stated(collection, paper.options))
    marking = (
        "To have it marked, write a JSON list with an entry for each question: "
        '["B", {"slope": "1.5", "intercept": "2"}, {}] answers one that has a single part, '
        f"then one that has two, and leaves the third blank. Then run:\n{command}"
    )
    write_with_key(by_hand.as_sheet(collection, paper, marking), file_format, output, key)
    if by_hand.keep_printed(collection, paper):
        tell("The cards or decks have changed, so this replaces an earlier paper with this seed.")
    if output or options.seed is None:
        tell(f"To mark it: {command}")


def _marking_command(options: PaperOptions) -> str:
    words = ["studyknn", "mock", *options.topics]
    for deck in options.decks:
        words += ["--deck", deck]
    words += ["--minutes", str(options.minutes), "--seed", str(options.seed)]
    return shlex.join([*words, "--answers", "answers.json"])


def _mark(collection: "Collection", options: PaperOptions, answers: Path, as_json: bool) -> None:
    from studyknn.services.mock import by_hand, history

    result, recorded_before = by_hand.hand_in(collection, options, answers)
    if as_json:
        print_json(_as_json(result) | {"recorded": not recorded_before})
    else:
        for number, marked in enumerate(result.questions, 1):
            print(printable("\n".join(_lines(number, marked))), end="\n\n")
        print_rows((each.topic, marks_out_of(each.score, each.out_of)) for each in result.topics)
        out_of = result.paper.out_of
        print(f"\nScore: {marks_out_of(result.score, out_of)}, {percent(result.score / out_of)}")
        if len(past := history.past_papers(collection)) > 1:
            print(f"Your last papers: {', '.join(percent(each.share) for each in past[-8:])}")
    if recorded_before:
        tell("These answers were recorded before, so they do not count again.")


def _lines(number: int, marked: "Marked") -> list[str]:
    """The working is shown only where something was missed."""
    question, stored = marked.question, marked.question.stored
    lines = [f"{number}. {stored.topic}: {marks_out_of(marked.earned, stored.marks)}"]
    if not marked.missed:
        return lines
    for each in marked.parts:
        given = f"you gave {each.typed}" if each.typed else "left blank"
        lines.append(f"   {each.part.label}: {each.part.shown} ({given}). {each.feedback}".rstrip())
    steps = (line for step in question.problem.working for line in str(step).split("\n"))
    return [*lines, *(f"     {line}" for line in steps)]


def _as_json(result: "Result") -> dict[str, Any]:
    return {
        "score": result.score,
        "out_of": result.paper.out_of,
        "topics": [each._asdict() for each in result.topics],
        "questions": [
            {
                "kind": marked.question.stored.kind,
                "topic": marked.question.stored.topic,
                "score": marked.earned,
                "marks": marked.question.stored.marks,
                "parts": {
                    each.part.name: {
                        "typed": each.typed,
                        "answer": each.part.value,
                        "score": each.earned,
                        "marks": each.marks,
                        "feedback": each.feedback,
                    }
                    for each in marked.parts
                },
                "steps": [str(step) for step in marked.question.problem.working],
            }
            for marked in result.questions
        ],
    }
