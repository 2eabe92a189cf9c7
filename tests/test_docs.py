"""The manual's commands and Python run, and it names everything that there is."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from studyknn import engine
from studyknn.cli.main import app
from studyknn.figures.catalogue import FIGURES
from studyknn.figures.lab.mission_list import missions
from studyknn.model.settings import RULES, Settings, show_setting
from studyknn.questions.registry import KINDS
from studyknn.services.course import bundled

ROOT = Path(__file__).parent.parent
PAGES = {
    file.name: file.read_text("utf-8") for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_commands_print_what_the_page_shows(cli, page):
    for line in "".join(blocks(page, "console")).splitlines():
        if line.startswith("$ "):
            ran = cli(*shlex.split(line)[2:])
            assert ran.code == 0, (line, ran.err)
        else:
            assert line in ran.out.splitlines()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_python_examples_hold(page):
    code = "\n".join(blocks(page, "python"))
    assert "assert" in code
    exec(compile(code, page, "exec"), {"__name__": __name__})


def test_the_example_deck_imports(cli):
    Path("deck.md").write_text(blocks("cards.md", "markdown")[0], "utf-8")
    assert "6 added" in cli("import", "deck.md").out


def test_nothing_is_missing_from_the_manual(cli):
    group = get_command(app)
    commands = [
        f"`studyknn {name} {sub}".strip()
        for name in group.list_commands(None)
        for sub in getattr(group.get_command(None, name), "commands", [""])
    ]
    columns = [
        name
        for call in (
            ["reviews"],
            *(["stats", "--by", by] for by in ("day", "deck", "card", "kind")),
        )
        for name in cli("export", *call).out.splitlines()[0].split(",")
    ]
    expected = {
        "usage.md": commands
        + [f"| `{name}` | {show_setting(name, Settings())} |" for name in RULES],
        "questions.md": [f"`{name}`" for name in KINDS],
        "cards.md": [f"`{name}`" for name in FIGURES],
        "lab.md": [f"| `{each.name}` | {each.title} | `{each.lesson}` |" for each in missions()],
        "engine.md": [name for name in engine.__all__ if name.islower()],
        "progress.md": [f"`{name}`" for name in columns],
        "README.md": [
            f"{len(bundled.notes(bundled.deck_files())) - len(KINDS)} cards and {len(KINDS)} kinds"
        ],
    }
    assert [
        (page, each)
        for page, names in expected.items()
        for each in names
        if each not in PAGES[page]
    ] == []


def test_links_lead_somewhere_and_ci_runs_the_readmes_test_command():
    for page, text in PAGES.items():
        folder = ROOT if page == "README.md" else ROOT / "docs"
        for target in re.findall(r"(?<!\[)\]\(([\w/.-]+\.(?:md|svg))", text):
            assert (folder / target).exists(), (page, target)
    assert blocks("README.md", "sh")[1].strip() in (ROOT / ".ci/run").read_text()
