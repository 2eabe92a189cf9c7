import math

import pytest
from scipy.spatial import distance

from studyknn import engine
from studyknn.model.notes import NoteType
from studyknn.questions.registry import KINDS, topic_title
from studyknn.services.cards.merge import save_note
from studyknn.services.course import bundled, lessons
from studyknn.services.opening import open_collection
from studyknn.storage import notes as note_store
from tests.support import easy, sql, study

NOTES = {note.guid: note for note in bundled.notes(bundled.deck_files())}


def test_cards_have_stable_ids_and_are_short():
    cards = [note.content for note in NOTES.values() if not note.content.kind]
    assert len(cards) >= 80
    assert "" not in NOTES
    assert len(NOTES) == len(bundled.notes(bundled.deck_files()))
    assert len({card.front for card in cards}) == len(cards)
    recalled = [card for card in cards if card.type is not NoteType.CHOICE]
    assert max(len(card.back.split()) for card in recalled) <= 40


@pytest.mark.parametrize("kind", KINDS.values())
def test_every_kind_is_a_skill_in_its_topics_deck_after_the_cards_that_teach_it(kind):
    order, skill = list(NOTES), NOTES[f"skill-{kind.name}"]
    assert (skill.content.kind, skill.deck) == (kind.name, f"KNN course::{topic_title(kind.topic)}")
    assert kind.taught_by
    assert all(order.index(guid) < order.index(skill.guid) for guid in kind.taught_by)


VALUES = 364_000 * 100_000
FIGURES = {
    "euclidean-formula": [f"= {distance.euclidean((1, 2), (4, 6)):g}."],
    "manhattan-formula": [f"= {distance.cityblock((1, 2), (4, 6)):g}."],
    "minkowski-infinity": [f"it is {distance.chebyshev((1, 2), (4, 6)):g}."],
    "hamming-definition": [f"at {engine.hamming('10110', '11100')} positions"],
    "hamming-uses": [f"distance {engine.hamming('GATTACA', 'GACTATA')}."],
    "unit-vectors-distance": [f"√{distance.sqeuclidean((1, 0), (0, 1)):g} apart"],
    "weighted-example": [f"= {1 / 0.1 + 1 / 0.2:g} against", f"= {1 + 1 / 2 + 1 / 4}."],
    "knn-regression-median": [f"median is {sorted([2, 3, 40])[1]} and the mean {45 // 3}"],
    "knn-memory-example": [
        f"{VALUES / 1e9} billion",
        *(f"{VALUES * size / 1e9:.0f} GB" for size in (1, 4, 8)),
    ],
    "curse-cube-edge": [f"{0.01 ** (1 / d):.2f} in {d}" for d in (2, 10)],
    "kfold-share": [f"{0.8 * (folds - 1) / folds:.0%}" for folds in (4, 10)],
    "bst-time": [
        f"at most {max(map(len, map(engine.BinarySearchTree(range(1023)).path, range(1024))))} "
    ],
    "kd-why-slow": [f"{2**10:,} at d = 10"],
    "lsh-angular": [f"{math.cos(math.radians(60)):.1f} and {1 - 60 / 180:.2f}"],
    "lsh-recall": [f"4 of the 5 nearest is a recall of {4 / 5}"],
    "lsh-one-plane": [f"that is {1 - 45 / 180}."],
    "lsh-tables-needed": [f"{(need := math.log(0.1) / math.log(0.7)):.2f}, so {math.ceil(need)}"],
}


@pytest.mark.parametrize("guid", FIGURES)
def test_the_figures_on_cards_are_what_computing_gives(guid):
    assert [figure for figure in FIGURES[guid] if figure not in NOTES[guid].content.back] == []


def test_a_later_release_updates_cards_and_keeps_history_edits_and_deletions(
    collection, time, path, monkeypatch
):
    study(collection, time, rate=easy)
    history = sql(path, "select * from log"), sql(path, "select id, due_day from cards order by id")
    with collection.database.write() as connection:
        edited, deleted = (
            note_store.with_guids(connection, [guid])[0] for guid in ("knn-idea", "mse")
        )
        save_note(
            connection,
            edited._replace(content=edited.content._replace(back="Mine."), imported=edited.content),
            0,
        )
        save_note(connection, deleted._replace(deleted=True), 0)
    texts = bundled.deck_files()
    for name, old, new in [
        ("01-basics.md", "A continuous quantity", "A number"),
        ("01-basics.md", "What is the idea behind", "Sum up"),
        ("01-basics.md", "Predict for a new point", "Guess"),
        ("07-regression.md", "(1/n)", "1/n"),
        (
            "03-knn.md",
            "<!-- id: knn-steps -->",
            "<!-- id: added -->\nQ: New?\nA: Yes.\n\n<!-- id: knn-steps -->",
        ),
    ]:
        texts[name] = texts[name].replace(old, new)
    first, *others = lessons.all_lessons()
    taught = first.cards.copy()
    taught.insert(taught.index("knn-steps"), "added")
    monkeypatch.setattr(lessons, "all_lessons", lambda: [first._replace(cards=taught), *others])
    monkeypatch.setattr(bundled, "deck_files", lambda: texts)
    open_collection(path, time.clock).close()

    def stored(guid):
        query = (
            "select front, back, removed, position from notes join cards on note_id = notes.id "
            "where guid = ?"
        )
        return sql(path, query, guid)[0]

    assert stored("regression-predicts")[1].startswith("A number")
    assert stored("knn-idea")[:2] == ("Sum up k-nearest neighbours (KNN)?", "Mine.")
    assert stored("mse")[2] == 1
    assert stored("added")[3] == stored("knn-steps")[3] - 1
    assert (
        sql(path, "select * from log"),
        sql(path, "select id, due_day from cards order by id")[:-1],
    ) == history


def test_an_existing_collection_gains_new_skills(tmp_path, time, monkeypatch):
    early = dict(list(bundled.deck_files().items())[:2])
    with monkeypatch.context() as patch:
        patch.setattr(bundled, "deck_files", lambda: early)
        open_collection(tmp_path / "old.db", time.clock).close()
    open_collection(tmp_path / "old.db", time.clock).close()
    assert sql(tmp_path / "old.db", "select count(*) from cards where computed") == [(len(KINDS),)]
