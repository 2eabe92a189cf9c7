"""What each deck would give if it were studied first, without building each one's queue."""

from collections import Counter, defaultdict

from studyknn.model.cards import Counts, Extra, State
from studyknn.model.notes import Deck
from studyknn.scheduling.limits import Waiting, counts_within
from studyknn.services.study.allowances import Allowances
from studyknn.services.study.day_cards import DayCards
from studyknn.services.study.exam_day import Planned
from studyknn.storage.database import Connection


def counts_by_deck(
    connection: Connection, cards: DayCards, planned: Planned
) -> list[tuple[Deck, Counts]]:
    allowances = Allowances(connection, cards, Extra())
    queues = cards.queues(connection, cards.deck_ids(None))
    own: dict[int, Counter[tuple[State, bool]]] = defaultdict(Counter)
    for row in queues.counts():
        state = State.LEARNING if State(row.state).in_steps else State(row.state)
        own[row.deck_id][state, bool(row.is_skill)] += row.cards
    in_plan = Counter((entry.deck_id, entry.state) for entry in planned.left)
    due_now = Counter((entry.deck_id, entry.state) for entry in queues.due_now())

    def counts(deck: Deck) -> Counts:
        deck_ids = cards.inside[deck.name]
        followed = planned.followed(deck_ids & cards.due_days.deck_ids)
        held_back = cards.held_back(deck_ids)
        found: Waiting = defaultdict(Counter)
        for deck_id in deck_ids:
            for (state, computed), count in own[deck_id].items():
                if state is State.NEW and deck_id in held_back:
                    continue
                if state is State.LEARNING or deck_id not in followed:
                    found[state, computed][deck_id] = count
        limited = counts_within(found, allowances.left_for(deck, followed, deck_ids))
        awake = deck_ids - cards.resting(followed)

        def beyond_limits(state: State) -> int:
            by_plan = sum(in_plan[each, state] for each in followed)
            return by_plan + sum(due_now[each, state] for each in awake)

        return limited._replace(
            new=limited.new + beyond_limits(State.NEW),
            review=limited.review + beyond_limits(State.REVIEW),
        )

    return [(deck, counts(deck)) for deck in cards.decks]
