"""The screen for each place, imported on first need so that none slows the launch of another."""

from typing import Any

from textual.screen import Screen

from studyknn.services.collection import Collection
from studyknn.tui.base import places


def screen_for(place: places.Place, collection: Collection) -> Screen[Any]:
    match place:
        case places.Home():
            from studyknn.tui.home.screen import HomeScreen

            return HomeScreen()
        case places.Study(session):
            from studyknn.tui.study.review import ReviewScreen

            return ReviewScreen(session)
        case places.Course():
            from studyknn.tui.course.course_map import CourseMap

            return CourseMap()
        case places.Lesson():
            from studyknn.tui.course.lesson_pages import LessonPages

            return LessonPages(place)
        case places.PickQuiz():
            from studyknn.tui.study.quiz_picker import QuizPicker

            return QuizPicker()
        case places.Quiz(session):
            from studyknn.tui.study.quiz import QuizScreen

            return QuizScreen(session)
        case places.Mock(paper):
            from studyknn.tui.mock.cover import MockCover

            return MockCover(paper)
        case places.Lab(mission=str(name)):
            from studyknn.tui.lab.mission_screen import MissionScreen

            return MissionScreen(name)
        case places.Lab(setup, own):
            from studyknn.tui.lab.screen import LabScreen

            return LabScreen(setup, own)
        case places.Edit(card, deck):
            from studyknn.tui.cards.editor import Editor

            return Editor(card, deck)
        case places.Browse(query):
            from studyknn.tui.cards.browser import Browser

            return Browser(query)
        case places.History(card_id):
            from studyknn.tui.cards.history import HistoryDialog

            return HistoryDialog(collection, card_id)
        case places.Statistics(deck):
            from studyknn.tui.progress.statistics import Statistics

            return Statistics(deck)
        case places.Readiness():
            from studyknn.tui.progress.readiness import ReadinessScreen

            return ReadinessScreen()
        case places.Mistakes():
            from studyknn.tui.mistakes.notebook import NotebookScreen

            return NotebookScreen()
        case places.Exam():
            from studyknn.tui.exam.dialog import ExamDialog

            return ExamDialog()
        case places.Import():
            from studyknn.tui.transfer.importer import Importer

            return Importer()
        case places.Export(scope):
            from studyknn.tui.transfer.exporter import Exporter

            return Exporter(scope)
