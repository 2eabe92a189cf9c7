from random import Random

import pytest
from anki.collection import Collection as AnkiCollection

from studyknn.model.cards import Rating, Schedule
from studyknn.model.days import Moment
from studyknn.model.settings import Settings
from studyknn.scheduling.outcomes import outcomes

DAY = 86_400_000


def history(random):
    """Days and ratings of a card answered whenever it is due, or late."""
    schedule, day, rows = Schedule(), 0, []
    for _ in range(random.randint(1, 14)):
        rating = random.choices(list(Rating), [2, 1, 5, 1])[0]
        rows.append((day, rating, schedule.state))
        schedule = outcomes(schedule, Moment(day * DAY, day, 0), Settings(), seed=1)[rating]
        if schedule.due_day is not None:
            day = min(schedule.due_day, day + 200) + random.choice([0, 0, 1, 9])
    return rows, schedule


def test_memory_states_match_ankis_on_the_same_histories(tmp_path):
    anki = AnkiCollection(str(tmp_path / "anki.anki2"))
    anki.set_config("fsrs", True)
    first_noon = (anki.sched.day_cutoff - 3000 * 86_400 + 8 * 3600) * 1000
    random = Random(0)
    for number in range(200):
        note = anki.new_note(anki.models.by_name("Basic"))
        note.fields = [str(number), ""]
        anki.add_note(note, 1)
        (card_id,) = note.card_ids()
        rows, ours = history(random)
        for index, (day, rating, state) in enumerate(rows):
            at, kind = first_noon + day * DAY + number * 1000 + index, max(0, state - 1)
            anki.db.execute(
                "insert into revlog values (?,?,-1,?,1,1,2500,1000,?)",
                at,
                card_id,
                int(rating),
                kind,
            )
        anki.db.execute("update cards set type = 2, queue = 2, ivl = 1 where id = ?", card_id)
        theirs = anki.compute_memory_state(card_id)
        assert (ours.stability, ours.difficulty) == pytest.approx(
            (theirs.stability, theirs.difficulty), rel=1e-3, abs=1e-3
        )
    anki.close()
