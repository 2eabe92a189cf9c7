from studyknn.model.lessons import Milestone
from studyknn.questions import registry
from studyknn.services.course import bundled, milestones


def test_json_gives_each_lesson_with_the_ids_of_the_deck_files(cli, collection):
    milestones.reach(collection, Milestone.LESSON_DONE, "lsh")
    listed = cli("learn", "--json").json
    assert {tuple(each) for each in listed} == {
        ("lesson", "topic", "cards", "kinds", "needs", "done")
    }
    assert [each["lesson"] for each in listed if each["done"]] == ["lsh"]
    cards = [guid for each in listed for guid in each["cards"]]
    assert sorted(cards) == sorted(note.guid for note in bundled.notes(bundled.deck_files()))
    assert sorted(kind for each in listed for kind in each["kinds"]) == sorted(registry.KINDS)


def test_a_lesson_is_found_by_its_name_number_or_kind(cli):
    for typed in ("neighbours", "Neighbours", "1", "knn-vote"):
        assert [each["lesson"] for each in cli("learn", typed, "--json").json] == ["neighbours"]


def test_with_no_terminal_the_map_is_printed(cli):
    assert cli("learn").out.splitlines()[1].split()[:2] == ["1", "neighbours"]
    assert cli("learn", "lsh").refused("terminal")


def test_a_misspelt_name_gets_a_suggestion(cli):
    assert cli("learn", "neighbors").refused("neighbours")
