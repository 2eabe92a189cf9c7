"""No word of a drawn figure covers another, covers a point or is cut off. Read from the SVG."""

import re
from itertools import combinations
from math import dist, hypot
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from studyknn.figures import catalogue
from studyknn.figures.shapes import Axis, Dots, Entry, Figure, Label, Lines, Plot
from studyknn.model.cards import Level
from studyknn.pages import svg

TEN = Axis((0, 10))


class Word(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    bottom: float

    def away_from(self, x, y):
        return hypot(max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom))

    def meets(self, other):
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Drawn:
    def __init__(self, text):
        root = ElementTree.fromstring(text)
        self.size = [float(each) for each in root.get("viewBox").split()[2:]]
        self.words, self.points = [], []
        self._read(root, 0, 0)

    def _read(self, parent, x, y):
        for each in parent:
            if each.tag == "text":
                # About the widths of Arial at 11 pixels.
                width = sum(3 if sign in " ijlft.,:()" else 6.1 for sign in each.text)
                share = {"start": 0, "middle": 0.5, "end": 1}[each.get("text-anchor")]
                left, base = x + float(each.get("x")) - share * width, y + float(each.get("y"))
                self.words.append(Word(each.text, left, left + width, base - 8, base))
            elif each.tag == "svg":
                self._read(each, x, y)
            elif each.tag == "g":
                right, down = map(float, re.findall(r"[-\d.]+", each.get("transform")))
                if each.find("svg") is None:
                    self.points.append((x + right, y + down))
                self._read(each, x + right, y + down)

    def word(self, text):
        return next(word for word in self.words if word.text == text)

    @property
    def faults(self):
        width, height = self.size
        found = [(a.text, b.text) for a, b in combinations(self.words, 2) if a.meets(b)]
        for word in self.words:
            if any(word.away_from(*point) < 4.5 for point in self.points):
                found.append((word.text, "a point"))
            if word.left < 0 or word.top < 0 or word.right > width or word.bottom > height:
                found.append((word.text, "the edge"))
        return found


def drawn(*shapes):
    return Drawn(svg.draw(Figure([Plot(TEN, TEN, shapes)])))


@pytest.mark.parametrize("level", Level)
def test_a_worksheet_of_every_kind_and_its_key(cli, level):
    cli("worksheet", "--count", 170, "--level", level, "--seed", 1, "-o", "sheet.html")
    figures = re.findall(r"<svg width=\S+ viewBox.*", Path("sheet.html").read_text("utf-8"))
    assert len(figures) > 60
    assert [fault for figure in figures for fault in Drawn(figure).faults] == []


@pytest.mark.parametrize("name", catalogue.FIGURES)
def test_a_cards_figure(name):
    assert Drawn(svg.draw(catalogue.build(name), 300, 280)).faults == []


def test_a_name_is_nearest_to_its_own_point():
    points = [(5, 5), (5.8, 5.5), (4.2, 5.6), (5, 4.2), (0, 0), (10, 10)]
    figure = drawn(Dots(points, names=list("abcdef")))
    assert figure.faults == []
    for name, own in zip("bcdef", figure.points[1:], strict=True):
        assert min(figure.points, key=lambda point: figure.word(name).away_from(*point)) == own


def test_points_in_one_place_each_have_their_name():
    figure = drawn(Dots([(5, 5)] * 4, names=list("abcd")))
    assert figure.faults == []
    assert all(figure.word(name).away_from(*figure.points[0]) < 10 for name in "abcd")


def test_a_name_with_no_room_beside_its_point_is_joined_to_it():
    round_it = [(5 + x, 5 + y) for x in (-1, 1) for y in (-1, -0.5, 0.5, 1)]
    plot = Plot(TEN, TEN, [Dots([(5, 5)], names=["middle"]), Dots(round_it)], axes=False)
    text = svg.draw(Figure([plot]))
    figure = Drawn(text)
    ends = [float(each) for each in re.search(r'd="M([\d. ]+)" stroke=', text)[1].split()]
    corner = [float(each) for each in re.search(r"translate\((\d+) (\d+)", text).groups()]
    assert figure.faults == []
    assert dist((corner[0] + ends[0], corner[1] + ends[1]), figure.points[0]) < 0.2
    assert figure.word("middle").away_from(corner[0] + ends[2], corner[1] + ends[3]) < 5


def test_a_label_steps_aside_for_a_point_but_stays_in_its_region():
    walls = Lines([[(4, 0), (4, 10)], [(0, 4.9), (10, 4.9)]])
    figure = drawn(walls, Label((5, 5), "+−"), Dots([(5, 5), (5, 6), (6, 5), (4, 4.9)]))
    label, (x, y) = figure.word("+−"), figure.points[3]
    assert figure.faults == []
    assert label.left + label.right > 2 * x
    assert label.top + label.bottom < 2 * y


def test_long_words_round_a_plot_get_their_room():
    x, y = Axis((1e6, 9e6), "income in a year"), Axis((-2e9, 1e9), "balance of the account")
    plot = Plot(x, y, [], "A title that is wider than the plot under it is", square=False)
    legend = [Entry("●", "class0", "a class whose name is very long indeed, and longer")] * 2
    figure = Drawn(svg.draw(Figure([plot, plot], legend, "many words " * 30), 200, 150))
    assert figure.faults == []
    assert " ".join(word.text for word in figure.words).count("words") == 30
