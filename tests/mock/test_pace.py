from studyknn.services.mock import sitting
from studyknn.services.study.pace import measured_pace
from tests.mock.support import begun, go_to, logged, right


def test_the_time_spent_on_a_papers_choice_questions_does_not_slow_the_pace_of_cards(
    collection, time, path
):
    def pace():
        with collection.database.read() as connection:
            return measured_pace(connection, collection.now().day)

    before, exam = pace(), begun(collection)
    for position, question in enumerate(exam.questions):
        go_to(exam, position)
        time.advance(seconds=50)
        exam.session.write(right(question))
    sitting.hand_in(exam)
    assert {duration for *_, duration in logged(path)} == {50_000}
    assert pace().card == before.card
    assert 50_000 < pace().computed < before.computed
