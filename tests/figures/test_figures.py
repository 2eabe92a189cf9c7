"""What is painted is what the engine says, checked here with scikit-learn and SciPy."""

import io
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from rich.console import Console
from scipy.spatial.distance import cdist
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from studyknn import engine
from studyknn.figures import catalogue, neighbours
from studyknn.figures.lab.bench import Bench
from studyknn.figures.lab.hashing import HashingExperiment
from studyknn.figures.lab.knn import KnnExperiment
from studyknn.figures.lab.trees import TreeExperiment
from studyknn.figures.shapes import Box, Dots, Label, Lines, Regions, Setup
from studyknn.markup import spans
from studyknn.model.cards import Level
from studyknn.model.errors import UserError
from studyknn.pages import svg
from studyknn.questions.registry import KINDS
from studyknn.services.course import bundled
from studyknn.tui.render.figure_text import FigureView
from studyknn.tui.render.painter import Painting
from studyknn.tui.theme import rich_theme


def shapes(figure, kind, plot=0):
    return [shape for shape in figure.plots[plot].shapes if isinstance(shape, kind)]


def ringed(figure):
    return sorted(
        tuple(point)
        for dots in shapes(figure, Dots)
        if dots.ringed
        for point in np.asarray(dots.points).tolist()
    )


def painted(figure, width, rows, *, colour=True):
    console = Console(file=io.StringIO(), width=width, theme=rich_theme("dark", colour=colour))
    console.print(FigureView(figure, rows))
    return console.file.getvalue()


def test_the_bundled_decks_and_lessons_use_every_figure():
    lessons = (Path(__file__).parents[2] / "cards" / "lessons").glob("*.md")
    texts = [*bundled.deck_files().values(), *(path.read_text("utf-8") for path in lessons)]
    lines = spans.of_type("\n".join(texts), spans.SpanType.FIGURE)
    assert {line.split()[0] for line in lines} == set(catalogue.FIGURES)
    assert all(catalogue.build(line).plots for line in lines)


@pytest.mark.parametrize("name", catalogue.FIGURES)
def test_a_figure_fits_its_room_grows_and_is_valid_svg(name):
    figure = catalogue.build(name)
    small, large = painted(figure, 73, 12), painted(figure, 180, 28)
    assert len(small.splitlines()) <= 12
    assert len(large) > len(small)
    assert all(entry.text in " ".join(small.split()) for entry in figure.legend)
    assert painted(figure, 12, 3, colour=False)
    assert len(ElementTree.fromstring(svg.as_file(figure, 300, 200))) > 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("voronoy", '"voronoi"'),
        ("knn k=99", "1 to 15"),
        ("knn n=2", "k and metric"),
        ("logistic z=nan", "-20"),
        ("regions k=1,2,3,4", "up to three"),
    ],
)
def test_a_wrong_figure_line_says_what_is_allowed(line, words):
    with pytest.raises(UserError, match=words):
        catalogue.build(line)


def test_a_circle_is_twice_as_many_cells_wide_as_tall():
    for size in ((40, 14), (150, 40), (30, 40)):
        cells = Painting(catalogue.build("unit-balls p=2").plots[0], *size, colour=True).cells
        rows, columns = np.nonzero((cells.characters >= "\u2800") & (cells.characters <= "\u28ff"))
        assert np.ptp(columns) / np.ptp(rows) == pytest.approx(2, rel=0.13)


def test_the_vote_figure_shows_the_labels_that_its_card_names():
    figure = catalogue.build("knn k=5")
    setup = figure.setup
    nearest = cdist([setup.query], setup.points)[0].argsort()[:5]
    assert [setup.labels[index] for index in nearest] == list("BAABA")
    assert ringed(figure) == sorted(map(tuple, setup.points[nearest].tolist()))


@pytest.mark.parametrize("k", [1, 5, 36])
def test_each_painted_cell_has_the_class_predicted_at_its_middle(k):
    figure = catalogue.build(f"regions k={k}")
    painting = Painting(figure.plots[0], 50, 20, colour=True)
    model = KNeighborsClassifier(k).fit(figure.setup.points, figure.setup.labels)
    cells = np.argwhere(painting.cells.tints != "")
    predicted = model.predict([painting.position(column, row) for row, column in cells])
    assert len(cells) == painting.rows * painting.columns
    assert [painting.cells.tints[tuple(cell)] for cell in cells] == [
        f"class{'AB'.index(each)}.tint" for each in predicted
    ]


def test_without_colour_regions_differ_by_texture():
    assert {"·", "╱", "●", "▲"} <= set(
        painted(catalogue.build("regions k=5"), 60, 14, colour=False)
    )


def test_voronoi_edges_are_equally_near_their_two_nearest_sites():
    sites = np.random.default_rng(0).uniform(0, 9, (9, 2))
    two = np.sort(cdist(np.vstack(neighbours.voronoi_edges(sites, 12)), sites), axis=1)[:, :2]
    assert two[:, 0] == pytest.approx(two[:, 1])


def test_each_sector_is_labelled_with_its_own_code():
    figure = catalogue.build("hyperplanes m=3")
    labels = [label for label in shapes(figure, Label) if len(label.text) == 3]
    assert len({label.text for label in labels}) == 6
    assert all(
        label.text == "".join("+" if each > 0 else "−" for each in figure.setup.planes @ label.at)
        for label in labels
    )


@pytest.mark.parametrize("name", KINDS)
def test_a_questions_figure_shows_only_the_givens_until_it_is_marked(name):
    for seed in range(6):
        problem = KINDS[name].draw(Random(seed), Level.EASY).problem()
        before, after = problem.picture(False), problem.picture(True)
        if before and not problem.sketch:  # with a sketch, the figure is the question
            assert all(isinstance(s, Dots) and not s.ringed for s in before.plots[0].shapes)
        assert after is None or painted(after, 40, 10)
    assert (KINDS["correlation"].from_example().problem().picture(False)) is None


@pytest.mark.parametrize("seed", range(25))
def test_marked_figures_show_the_answer_and_hide_no_point(seed):
    vote = KINDS["knn-vote"].draw(Random(seed), Level.NORMAL)
    problem = vote.problem()
    assert ringed(problem.picture(True)) == sorted(
        tuple(vote.points[n - 1]) for n in problem.answers["neighbours"]
    )
    area = "".join(
        Painting(problem.picture(False).plots[0], 44, 11, colour=True)._area.characters.ravel()
    )
    assert area.count("●") + area.count("▲") == len(vote.points)
    assert sorted(filter(str.isdigit, area)) == list("1234567")
    assert "★" in area

    tree = KINDS["kd-build"].draw(Random(seed), Level.EASY)
    upright, level = (
        np.array(lines.paths) for lines in shapes(tree.problem().picture(True), Lines)
    )
    root, left, right = (tree.points[n - 1] for n in tree.problem().answers.values())
    assert (upright[:, 0, 0].tolist(), level[:, 0, 1].tolist()) == ([root[0]], [left[1], right[1]])


def test_the_labs_knn_matches_scikit_learn_with_weights_and_scaling():
    bench = Bench()
    while bench.data.name != "unequal":
        bench.next_source()
    lab = KnnExperiment(bench, Setup())
    unscaled = lab.cross_validated()
    for key in "swm++":
        lab.controls()[key]()
    model = make_pipeline(
        StandardScaler(), KNeighborsClassifier(7, weights="distance", metric="manhattan")
    )
    points, codes = bench.data.points, bench.data.codes
    folds = [(np.setdiff1d(range(60), held), held) for held in engine.k_folds(60, 5, seed=0)]
    assert lab.cross_validated() == pytest.approx(
        cross_val_score(model, points, codes, cv=folds).mean()
    )
    assert lab.cross_validated() > unscaled + 0.2
    figure, grid = lab.view()[0], np.random.default_rng(0).uniform([-1, -900], [1, 900], (300, 2))
    model.fit(points, codes)
    assert (shapes(figure, Regions)[0].classify(grid) == model.predict(grid)).all()
    assert ringed(figure) == sorted(
        map(tuple, points[model[1].kneighbors(model[0].transform([bench.query]))[1][0]].tolist())
    )


def test_the_labs_pruned_cells_hold_just_the_points_never_measured():
    bench = Bench()
    figure, readouts = TreeExperiment(bench).view()
    points = bench.data.points
    inside = sum(
        (box.x[0] < points[:, 0])
        & (points[:, 0] < box.x[1])
        & (box.y[0] < points[:, 1])
        & (points[:, 1] < box.y[1])
        for box in shapes(figure, Box)
    )
    assert (
        int({each.name: each.value for each in readouts}["distances"]) == (inside == 0).sum() < 30
    )
    assert ringed(figure) == [tuple(points[cdist([bench.query], points).argmin()])]


def test_the_lab_can_show_an_lsh_miss():
    bench = Bench()
    lab = HashingExperiment(bench, Setup())
    lab.controls()["m"]()
    (missed,) = (dots.points for dots in shapes(lab.view()[0], Dots) if dots.symbol == "✗")
    true = bench.data.points[cdist([bench.query], bench.data.points, "cosine")[0].argsort()[:5]]
    planes = lab.index.planes[0]
    assert len(missed) > 0
    assert all(
        point in true and (np.sign(planes @ point) != np.sign(planes @ bench.query)).any()
        for point in missed
    )
