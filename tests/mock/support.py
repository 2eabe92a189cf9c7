from studyknn.model.mock import PaperOptions
from studyknn.model.notes import Content, NoteType
from studyknn.services.mock import sitting
from studyknn.services.mock.drawing import draw
from tests.support import sql

FORMULA = Content("Twice {{a}}?", "a = 1..9; answer = 2*a", NoteType.SKILL, kind="formula")
CHOICE = Content("Which is even?", "- [x] 2\n- [ ] 3\n- [ ] 5", NoteType.CHOICE)
SELECT_ALL = Content("Which are odd?", "- [ ] 2\n- [x] 3\n- [x] 5\n- [ ] 8", NoteType.CHOICE)


def drawn(collection, *topics, **options):
    return draw(collection, PaperOptions(topics, **options))


def begun(collection, *topics, seed=1, **options):
    """With its first question on screen."""
    found = sitting.begin(collection, drawn(collection, *topics, seed=seed, **options))
    go_to(found, 0)
    return found


def go_to(exam, position):
    exam.turn_to(position)
    exam.session.next()


def resumed(collection):
    return sitting.resume(collection, sitting.unfinished(collection))


def right(question):
    return {part.name: part.shown for part in question.problem.parts}


def logged(path):
    return sql(path, "select event, rating, duration from log order by id")
