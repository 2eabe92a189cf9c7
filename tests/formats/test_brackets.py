"""Which brackets are deletions, and what becomes of the cards that release 0.1.0 made of others."""

from random import Random

import pytest

from studyknn.formats import brackets
from studyknn.formats.notes import links
from studyknn.markup import cloze
from studyknn.model.cards import Rating
from studyknn.model.errors import FileError
from studyknn.services.cards import editing
from studyknn.services.study.review import start_review
from tests.formats.support import bring_in, counts, own_cards
from tests.support import answer


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("[a] `xs[1]` [`ys[2]`]\n```\nzs[3]\n```", ["a", "`ys[2]`"]),
        ("- [ ] [milk]\n- [x] eggs\n1. [X] tea, where [x] is free", ["milk", "x"]),
        ("[a](notes.md) [b](#top) [`c`](https://x.org/a_(b)) [f](x)[^1]", ["f"]),
        ("![[x.png]] [[Bayes|rule]] ![a](b (1).png) [[1, 2]]", ["[1, 2]"]),
        ("[p] in $[0, 1]$, $[0, 1)$, $(0, 1]$ or $[f(a, b), \\frac{1}{2}]$", ["p"]),
        ("[0, 1) holds [zero] and (0, 1] [one]", ["zero", "one"]),
        (r"$E[X] + \mathbb{E}[Y] + \Pr[A] + a_1[i][j]$ [b]", ["b"]),
        (
            r"$\frac{A + [A^T]}{2}$, $m \times [n]$, \(y = [\min(a, b)]\)",
            ["A^T", "n", r"\min(a, b)"],
        ),
        (r"$E[[X^2]] = [a\,b][c]$ [$E[X]$]", ["X^2", r"a\,b", "c", "$E[X]$"]),
        (r"\[a\] $\sqrt[3]{[8]}$", ["8"]),
    ],
)
def test_which_brackets_are_deletions(text, hidden):
    assert [words for (words,) in cloze.hidden(brackets.numbered(text)).values()] == hidden


def test_only_a_deletions_own_brackets_go():
    random = Random(14)
    for _ in range(3000):
        text = "".join(random.choices([*"[[]]()$`, a\n!", "- ", "$$"], k=random.randint(1, 16)))
        done = brackets.numbered(text)
        for number in cloze.numbers(done):
            done = done.replace(f"{{{{c{number}::", "[")
        assert done.replace("}}", "]") == text


DECK = "C: `xs[1]` is item [2], not [1].\n"
AS_RELEASED = "`xs{{c1::1}}` is item {{c2::2}}, not {{c3::1}}."


@pytest.fixture
def import_as_released(collection, monkeypatch, time):
    def bring_in_and_study(text, studied=()):
        with monkeypatch.context() as patch:
            patch.setattr(brackets, "pairs", brackets.former_pairs)
            bring_in(collection, "a.md", text)
        for number in studied:  # one a day, as its siblings then wait
            review = start_review(collection, collection.find_deck("a"))
            while review.next().ordinal + 1 != number:
                review.bury()
            answer(review, Rating.EASY)
            time.advance(days=1)
        return own_cards(collection)

    return bring_in_and_study


@pytest.mark.parametrize("name", ["a.md", "copy/b.md"])
def test_a_card_that_was_never_studied_goes_and_its_siblings_keep_their_history(
    collection, import_as_released, name
):
    before = import_as_released(DECK, studied=[2, 3])
    assert before[0].content.front == AS_RELEASED
    report = bring_in(collection, name, DECK)
    assert counts(report) == (0, 2, 0)
    assert report.remarks[0].startswith("1 card removed")
    after = own_cards(collection)
    assert after[0].content.front == "`xs[1]` is item {{c2::2}}, not {{c3::1}}."
    assert [(it.id, it.schedule) for it in after] == [(it.id, it.schedule) for it in before[1:]]
    assert counts(bring_in(collection, name)) == (0, 0, 2)


def test_a_card_that_was_studied_stays_as_it_was(collection, import_as_released):
    before = import_as_released(DECK, studied=[1])
    assert counts(bring_in(collection, "a.md")) == (0, 0, 3)
    assert own_cards(collection) == before
    bring_in(collection, "a.md", DECK.replace("item", "the item"))
    assert own_cards(collection)[0].content.front == AS_RELEASED.replace("item", "the item")
    bring_in(collection, "a.md", DECK.replace("xs[1]", r"xs\[1\]"))
    assert own_cards(collection)[0].content.front.startswith("`xs[1]` is item {{c2::")


def test_a_cloze_with_brackets_only_in_code_is_kept_if_it_is_there_and_else_reported(
    collection, import_as_released
):
    text = "C: `git [rebase]` replays commits.\n"
    before = import_as_released(text)
    report = bring_in(collection, "a.md", f"{text}\nC: `xs[0]` is first.\n\nC: [New]")
    assert counts(report) == (1, 0, 1)
    assert [(each.line, each.reason) for each in report.skipped] == [(3, brackets.HIDES_NOTHING)]
    assert own_cards(collection)[:1] == before
    assert bring_in(collection, "b.md", "C: `ys[0]`").skipped
    with pytest.raises(FileError, match="hides nothing"):
        editing.from_deck(text, "a")


LINKED = "C: See ![[x.png]] and [[a|b]] for [this].\n"


@pytest.fixture
def links_as_released(import_as_released, monkeypatch):
    def bring_in_and_study(text, studied):
        with monkeypatch.context() as patch:
            patch.setattr(links, "as_card_text", lambda text, **_: text)
            return import_as_released(text, studied)

    return bring_in_and_study


@pytest.mark.parametrize(
    ("text", "studied"), [(LINKED, [1]), (LINKED, [2]), ("C: Only ![[x.png]] here", [])]
)
def test_a_card_of_a_links_brackets_stays_if_studied_or_alone(
    collection, links_as_released, text, studied
):
    before = links_as_released(text, studied)
    assert counts(bring_in(collection, "a.md")) == (0, 0, len(before))
    assert own_cards(collection) == before


def test_else_it_becomes_the_link_and_its_sibling_keeps_its_history(collection, links_as_released):
    before = links_as_released(LINKED, [3])
    assert bring_in(collection, "a.md").remarks[-1].startswith("2 cards removed")
    (after,) = own_cards(collection)
    assert after.content.front == "See ![](x.png) and b for {{c3::this}}."
    assert (after.id, after.schedule) == (before[2].id, before[2].schedule)
    assert counts(bring_in(collection, "a.md")) == (0, 0, 1)
