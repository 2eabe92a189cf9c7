from random import Random

import pytest
from anki.collection import Collection as AnkiCollection

from studyknn.model.errors import UserError
from studyknn.model.notes import Content
from studyknn.services.cards import browsing, decks
from tests.support import add

WORDS = ["dog", "cat", "mouse", "doghouse", "big dog", "x*y", "a:b"]
TAGS = ["ml", "ml::trees", "mlops", "exam", "old-exam", "m"]
DECKS = ["Pets", "Pets::Small", "Farm animals", "Wild"]
TERMS = [
    *("dog", "cat", "ouse", '"big dog"', "d*g", "do*se", "c*t", "*", r"x\*y", r"a\:b", '"or"'),
    *("front:dog", "front:dog*", "front:*dog*", "back:*ouse", '"front:big dog"', 'back:"big d*"'),
    *("tag:ml", "tag:ml*", "tag:*exam", "tag:m*m", "tag:*::trees", "tag:none", "tag:m*l"),
    *("deck:Pets", "deck:Pets::Small", '"deck:Farm animals"', "deck:*l*d", "deck:P*", "deck:*"),
    *("added:1", "added:3", "added:30", "is:new", "is:review"),
]


@pytest.fixture
def empty(collection):
    decks.delete(collection, collection.find_deck("KNN course"))
    return collection


def fronts(collection, query):
    found = browsing.load(collection, browsing.find(collection, query))
    return [card.content.front for card in found]


def drawn_search(random, depth=0):
    parts = []
    for _ in range(random.randint(1, 3)):
        is_group = depth < 2 and random.random() < 0.3
        part = f"({drawn_search(random, depth + 1)})" if is_group else random.choice(TERMS)
        parts += [random.choice(["", "", "-"]) + part, random.choice(["", "or", "OR", "and"])]
    return " ".join(parts[:-1])


def test_searches_find_what_anki_finds(empty, time, tmp_path):
    anki, random, theirs = AnkiCollection(str(tmp_path / "anki.anki2")), Random(0), []
    noon = (anki.sched.day_cutoff - 16 * 3600) * 1000
    for number in range(40):
        days_ago, deck = (39 - number) // 8, random.choice(DECKS)
        sides, tags = random.choices(WORDS, k=2), random.sample(TAGS, random.randint(0, 2))
        time.set(f"2026-03-{20 - days_ago} 12:00")
        add(empty, Content(*sides, tags=tuple(tags)), deck=deck)
        note = anki.new_note(anki.models.by_name("Basic"))
        note.fields, note.tags = sides, tags
        anki.add_note(note, anki.decks.id(deck))
        theirs.append(noon - days_ago * 86_400_000 + number)
        anki.db.execute("update cards set id = ? where nid = ?", theirs[-1], note.id)
    ours, sizes = browsing.find(empty, ""), set()
    for query in [*TERMS, *(drawn_search(random) for _ in range(200))]:
        expected = sorted(map(theirs.index, anki.find_cards(query)))
        assert list(map(ours.index, browsing.find(empty, query))) == expected, query
        sizes.add(len(expected))
    anki.close()
    assert len(sizes) > 25


TEXTS = [
    *("std::vector", "http://x", "a*b", "f(x, y)", "(x-y)^2", "[0,1)", "(0,1]", "x**2", "fit()"),
    *("Note: this", "ratio:3", "this or that", "\\frac{1}{2}", "-1", "what?", "P(A|B)", "12:30"),
]


@pytest.mark.parametrize("text", TEXTS)
def test_text_that_looks_like_syntax_is_found(empty, text):
    add(empty, "other", f"`{text}`")
    expected = [f"`{text}`"]
    assert fronts(empty, f'"{text}"') == expected
    assert fronts(empty, text) == expected
    assert fronts(empty, f"(zzz or {text})") == expected


def test_a_backslash_makes_a_sign_plain(empty):
    add(empty, "`a*b`", "`a+b`", "`flag:1`")
    assert fronts(empty, "a\\*b") == ["`a*b`"]
    assert fronts(empty, "flag\\:1") == ["`flag:1`"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("prop:ivl>3", ["prop:ivl>3", "is:due"]),
        ("knn -flag:1", ["flag:1", "tag:flag-red"]),
        ('"rated:1"', ["rated:1", "is:learning"]),
        ('note:"Basic (and reversed card)"', ["note:Basic", "deck:"]),
        ("-dekc:lsh", ["dekc:", "deck:"]),
        ("added:week", ["added:week", "added:7"]),
        ("(a or b", ['"("', "not closed"]),
        ("a or b)", ['")"', "closes nothing"]),
        ("a ( ) b", ["empty brackets"]),
        ("a or", ["each side of or"]),
        ("(and b)", ["each side of and"]),
        ("( " * 11 + "a" + " )" * 11, ["10 deep"]),
        ("(" * 20_000, ["at most"]),
    ],
    ids=lambda each: str(each)[:20],
)
def test_what_is_not_known_is_named(cli, query, words):
    assert cli("search", query).refused(*words)


def test_a_search_that_finds_nothing_says_the_likely_cause(cli):
    assert "front:*knn*" in cli("search", "front:knn").err
    assert "No deck is called nowhere" in cli("search", "deck:nowhere").err
    assert cli("search", "zzz").err == "0 cards found.\n"


def test_the_shell_may_quote_a_group_or_a_phrase(empty, cli):
    add(empty, "red fox", "red hen", "fox, red")
    assert len(cli("search", "(fox or hen)", "red", "--json").json) == 3
    assert len(cli("search", "red", "-red fox", "--json").json) == 2


def test_the_largest_search_runs_and_no_search_fails_unexplained(empty):
    add(empty, "a")
    deepest = "".join(f"-(is:due or tag:a*{n} added:2 " for n in range(10)) + "a" + ")" * 10
    assert fronts(empty, deepest) == ["a"]
    pieces = [*'()[]"\\*-: \0\n?', "or", "and", "a", "deck:", "tag:", "front:", "added:", "\ud800"]
    random, refused = Random(0), 0
    for _ in range(600):
        try:
            browsing.find(empty, "".join(random.choices(pieces, k=random.randint(1, 9))))
        except UserError:
            refused += 1
    assert 0 < refused < 400
