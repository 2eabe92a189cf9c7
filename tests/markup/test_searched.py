"""A search finds what a card shows."""

from random import Random

import pytest

from studyknn.markup import spans
from studyknn.markup.searched import searched
from studyknn.model.notes import Content, NoteType
from studyknn.services.cards import browsing, editing
from studyknn.storage.database import Database
from tests.storage.support import old_collection
from tests.support import add, sql

CARDS = {
    "cloze": Content("The {{c1::curse::a hex}} of dimensionality", type=NoteType.CLOZE),
    "bold": Content("A **lazy** learner", "It *never* calls `fit`, for \\$5"),
    "accents": Content("Bayes’ rule, naïvely", "Erdős–Rényi and Gauß, Łukasz, Mahala\u00adnobis"),
    "plain": Content("Occam's cafe", "k-nearest, ls -l"),
    "formula": Content(r"The $k$th $\lambda$", "a ≠ b, が"),
}


def test_words_match_as_they_are_shown(collection):
    add(collection, *CARDS.values())
    for search, names in {
        '"the curse of"': ["cloze"],
        "hex": ["cloze"],
        "c1": [],
        '"a lazy learner"': ["bold"],
        '"never calls fit, for $5"': ["bold"],
        '"bayes\' rule" naively': ["accents"],
        "erdos-renyi gauss lukasz mahalanobis": ["accents"],
        '"erdos renyi"': ["accents"],
        "Occam’s café k–nearest": ["plain"],
        "Occam´s": ["plain"],
        '"k nearest"': ["plain"],
        '"ls l"': [],
        "kth λ lambda": ["formula"],
        '"a = b"': [],
        "か": [],
        '"front:a lazy learner"': ["bold"],
    }.items():
        found = browsing.load(collection, browsing.find(collection, f"deck:Own {search}"))
        assert [card.content for card in found] == [CARDS[name] for name in names], search


@pytest.mark.parametrize(
    ("first", "second", "is_duplicate"),
    [
        ("año", "ano", False),
        ("{{c1::a}} b", "a {{c1::b}}", False),
        ("{{c1::**É**}}  b", "{{c1::**é**}} B", True),
    ],
)
def test_a_duplicate_is_still_the_same_question(collection, first, second, is_duplicate):
    add(collection, editing.compose(first, "x", "basic"))
    assert (
        bool(editing.duplicate(collection, editing.compose(second, "y", "basic"))) is is_duplicate
    )


def test_an_upgrade_makes_old_notes_searchable_as_shown():
    path = old_collection("0002", "c.db")
    front = "A {{c1::naïve}} **guess**"
    sql(path, "update notes set front = ?, back = 'B', type = 'cloze' where id = 1", front)
    Database(path).close()
    assert sql(path, "select text from searchable where note_id = 1") == [("a naive guess\nb",)]


def test_the_searched_words_are_those_of_the_spans():
    random = Random(0)
    bits = ["**", "**a b**", "*", "*c*", "\\", " ", "\n", "d", "(", "`e`"]
    for _ in range(2000):
        text = "".join(random.choices(bits, k=random.randint(1, 8)))
        shown = "".join(span.text for span in spans.parse(text))
        assert searched(Content(text)) == " ".join(shown.split()) + "\n", text
