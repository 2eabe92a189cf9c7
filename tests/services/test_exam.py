from pathlib import Path
from random import Random

from benchmarks import exam as simulation
from studyknn.model.cards import Rating, State
from studyknn.model.days import to_date
from studyknn.scheduling.memory import memory_model
from studyknn.services.cards import browsing, decks
from studyknn.services.exam import exam_plan
from studyknn.services.opening import open_collection
from studyknn.services.study.today import Today
from tests.support import add, sql, study


def plan(collection, days, minutes, *decks):
    exam_plan.set_exam(
        collection,
        exam_plan.checked(
            collection, collection.now().day + days, minutes, list(map(collection.find_deck, decks))
        ),
    )
    return exam_plan.status(collection)


def test_the_planner_beats_the_default_policy_in_the_same_time():
    start = simulation.Learner(120, simulation.BELIEVED, 0)
    default, seconds = simulation.simulate(start, simulation.default_policy(12), 12)
    planned, _ = simulation.simulate(
        start, simulation.planner_policy(until_stopped=True), 12, seconds
    )
    assert planned.forgotten(12) < 0.7 * default.forgotten(12)


def test_following_the_plan_reaches_its_prediction_and_leaves_no_pile_up(collection, time, path):
    random, model = Random(0), memory_model(())
    for deck in collection.decks()[6:]:  # leaves some 170 cards
        decks.delete(collection, deck)
    first, minutes = plan(collection, 12, 30), []
    assert sql(path, "select count(due_day) from cards") == [(0,)]

    def rate(card):
        recall = model.recall(card.schedule, collection.now().day)
        return (
            Rating.GOOD if random.random() < (0.7 if recall is None else recall) else Rating.AGAIN
        )

    for day in range(12):
        if day != 4:
            due_before = sql(path, "select due_day from cards")
            exam_plan.plan_again(collection)
            assert sql(path, "select due_day from cards") == due_before
            overview = Today(collection).overview()
            assert overview.decks[0][1] == overview.counts
            minutes.append(overview.time_left / 60_000)
            study(collection, time, rate=rate, seconds=14)
        time.advance(days=1)
    cards = browsing.load(collection, browsing.find(collection, ""))
    assert max(minutes) < 30 * 1.35
    assert State.NEW not in {card.schedule.state for card in cards}
    assert (
        sum(model.recall(card.schedule, collection.now().day) for card in cards) / len(cards)
        >= first.plan.recall - 0.03
    )
    assert exam_plan.status(collection).plan is None
    time.advance(days=1)
    assert exam_plan.status(collection) is None
    assert Today(collection).queue().counts.review < len(cards) / 4


def test_other_decks_go_on_as_usual_and_yesterdays_plan_serves_until_todays_is_made(
    collection, time
):
    own = add(collection, *map(str, range(30)))
    plan(collection, 3, 40, "KNN course")
    assert Today(collection, own).queue().counts.new == 20
    assert (
        len({card.id for card in study(collection, time, collection.find_deck("KNN course"))}) > 20
    )
    assert Today(collection, own).queue().counts.new == 20
    time.advance(days=1)
    assert not exam_plan.status(collection).is_current
    assert Today(collection, collection.find_deck("KNN course")).queue().counts.total > 10
    assert exam_plan.plan_again(collection)
    assert not exam_plan.plan_again(collection)


def test_too_little_time_is_said_plainly_and_the_time_named_is_enough(collection):
    short = plan(collection, 10, 5)
    assert short.plan.recall < 0.5
    assert "not enough time" in short.warning(0.9)
    assert 0.9 <= plan(collection, 10, short.plan.minutes_needed).plan.recall < 0.99
    assert plan(collection, 700, 10).warning(0.9) == ""


def test_from_the_shell(cli, path):
    with open_collection(path) as collection:
        today = collection.now().day
    assert cli("exam", "show", "--json").json["predicted_recall"] is None
    for day, minutes, words in (
        (-1, 20, "in the past"),
        (0, 20, "is today"),
        (9, 0, "minutes"),
        (9999, 20, "three years"),
    ):
        assert cli("exam", "set", to_date(today + day), "--minutes", minutes).refused(words)
    assert (
        "Exam in 2 days"
        in cli("exam", "set", to_date(today + 2), "--minutes", 60, "--deck", "lsh").out
    )
    shown = cli("exam", "show", "--json").json
    assert (shown["decks"], shown["enough_time"]) == (["KNN course::LSH"], True)
    assert 0.9 < shown["predicted_recall"] < 1
    assert cli("due", "--json").json["new"] > 20
    cli("exam", "clear")
    assert cli("due", "--json").json["new"] == 20


def write_log(truth, cards):
    """Reviews by a learner with this memory, at the gaps that the default parameters choose."""
    random, lines = Random(1), ["card_id,review_time,review_rating"]
    for card in range(cards):
        day, true, believed, rating, gap = 19_000 + card // 3, None, None, 3, 0
        for _ in range(7):
            lines.append(f"{card},{day * 86_400_000 + 43_200_000},{rating}")
            true, believed = (
                truth.step(true, gap)[rating - 1],
                simulation.BELIEVED.step(believed, gap)[rating - 1],
            )
            day += (gap := max(1, min(60, round(believed[0]))))
            rating = 3 if random.random() < truth.curve(gap / true[0]) else 1
    Path("log.csv").write_text("\n".join(lines))


def test_optimize_adopts_only_a_fit_that_wins_on_later_reviews(cli, collection, time, path):
    study(collection, time)
    assert "Too few reviews" in cli("optimize").out
    assert cli("config", "fsrs_parameters").out == "default\n"
    before = sql(path, "select due_day, stability from cards where state")
    parameters = list(simulation.BELIEVED.parameters)
    parameters[2], parameters[8] = 0.2, 0.8
    write_log(memory_model(tuple(parameters)), 500)
    assert "now in use" in cli("optimize", "--log", "log.csv").out
    fitted = cli("config", "fsrs_parameters").out
    assert float(fitted.split(",")[2]) < 1
    after = sql(path, "select due_day, stability from cards where state")
    assert all(new[0] == old[0] and new[1] < old[1] for old, new in zip(before, after, strict=True))
    assert "no better, so nothing changed" in cli("optimize", "--log", "log.csv").out
    assert cli("config", "fsrs_parameters").out == fitted
