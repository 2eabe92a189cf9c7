"""The report's verdict, and titles in place of the kinds' names."""

import html
import re

import pytest

from studyknn.model.cards import Rating
from studyknn.questions.registry import KINDS
from studyknn.tui.base import places
from tests.services.test_weakest_kinds import practise
from tests.support import add, easy, sql, study
from tests.tui.support import using


def report(cli, *options):
    page = cli("export", "stats", "--format", "html", *options).out.partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def recall(collection, time, remembered, forgotten):
    """Learn that many cards, and review them when they are due."""
    collection.set("new_per_day", "100")
    deck = add(collection, *map(str, range(remembered + forgotten)))
    study(collection, time, deck, easy)
    time.advance(days=30)
    misses = iter([Rating.AGAIN] * forgotten)
    study(collection, time, deck, lambda card: next(misses, Rating.EASY))


def test_no_verdict_without_answers_and_none_drawn_from_a_few(collection, cli):
    assert "Too early" not in report(cli)
    practise(collection, "euclidean", "ggg")
    text = report(cli)
    assert "Too early to say" in text
    assert "takes 10 marked answers, and this period has 3." in text


@pytest.mark.parametrize(
    ("forgotten", "headline", "reason"),
    [
        (2, "Going well so far", "95% of the cards that came back were recalled, which meets"),
        (6, "Going well so far", "85% of the cards that came back were recalled, within chance"),
        (12, "Too many cards are being forgotten", "70% of the cards that came back"),
    ],
)
def test_memory_is_judged_against_the_aim(collection, time, cli, forgotten, headline, reason):
    recall(collection, time, 40 - forgotten, forgotten)
    text = report(cli)
    assert headline in text
    assert reason in text
    assert "This covers only what has been studied: 40 of" in text
    assert "This covers only" not in report(cli, "--deck", "Own")
    assert "Too early to say" in report(cli, "--until", "2026-03-10")


def test_weak_kinds_are_named_by_their_titles(collection, time, cli):
    practise(collection, "euclidean", "r" * 8)
    practise(collection, "hamming", "rr")
    assert "Going well so far" in report(cli)
    practise(collection, "knn-cv", "gggg")
    practise(collection, "mse", "rhgg")
    text = report(cli)
    assert "The questions need more practice" in text
    assert "61% of 18 marked answers were right with no help." in text
    assert f"Work first on “{KINDS['knn-cv'].title}” and “{KINDS['mse'].title}”." in text
    assert "knn-cv" not in text
    assert cli("export", "stats", "--by", "kind", "--format", "json").json[0]["kind"] == "knn-cv"
    recall(collection, time, 10, 10)
    assert "Both the cards and the questions need work" in report(cli)


def test_a_kind_that_is_gone_keeps_its_name(collection, path, cli):
    practise(collection, "euclidean", "g" * 10)
    sql(path, "update notes set kind = 'warp' where kind = 'euclidean'")
    assert "Work first on “warp”." in report(cli)


async def test_the_screens_and_the_shell_give_titles_whole(collection, cli):
    longest = max(KINDS.values(), key=lambda kind: len(kind.title))
    practise(collection, longest.name, "g")
    async with using(collection, places.Statistics()) as user:
        await user.press("4")
        await user.wait_for_work()
        assert longest.title in user.text
    shown = cli("readiness").out
    assert KINDS["knn-cv"].title in shown
    assert "knn-cv" not in shown
