"""The numbers and claims in the lessons on sets, strings, Mahalanobis, documents and MinHash."""

import math
import re
from itertools import combinations, permutations, product

import numpy as np
from pytest import approx
from rapidfuzz.distance import Hamming, Levenshtein
from scipy import optimize, stats
from scipy.spatial import distance
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from studyknn.figures.catalogue import build
from studyknn.figures.shapes import Dots, Label, Lines
from tests.course.lessons.support import says

SIGMA = np.array([[10, 8], [8, 10]])
ANN, BEN, AVERAGE = (13, 13), (13, 7), (10, 10)
RECIPES = np.array(
    [
        [0, 20, 70, 80, 55],
        [20, 0, 65, 90, 60],
        [70, 65, 0, 30, 40],
        [80, 90, 30, 0, 75],
        [55, 60, 40, 75, 0],
    ]
)
DISHES = ["soup", "soup", "cake", "cake", "soup"]


def shapes(figure, wanted):
    return [each for each in build(figure).plots[0].shapes if isinstance(each, wanted)]


def jaccard(a, b):
    return len(a & b) / len(a | b)


def shingles(text, k=2):
    return re.findall(f"(?=(.{{{k}}}))", text)


def class_marks():
    return np.array(shapes("marks", Dots)[0].points)


def mahalanobis(a, b, points):
    return distance.mahalanobis(a, b, np.linalg.inv(np.cov(points.T, bias=True)))


def test_the_baskets():
    says("sets-and-strings", "Ann buys tea, milk and eggs. Ben buys milk, eggs, rice and jam.")
    sides = {each.text: np.sign(each.at[0]) for each in shapes("baskets", Label)}
    assert sides == {"Ann": -1, "tea": -1, "milk": 0, "eggs": 0, "rice": 1, "jam": 1, "Ben": 1}
    says("sets-and-strings", "a=1,1,1,0,0,0,0,0 b=0,1,1,1,1,0,0,0", "2/5", "5 columns of 8")
    ann, ben = np.array([[1, 1, 1, 0, 0, 0, 0, 0], [0, 1, 1, 1, 1, 0, 0, 0]], bool)
    assert 1 - distance.jaccard(ann, ben) == approx(2 / 5)
    assert 1 - distance.hamming(ann, ben) == 5 / 8
    says("sets-and-strings", "1,000 products, Ann and Ben would score 0.997", "still be 0.4")
    ann, ben = np.pad(ann, (0, 992)), np.pad(ben, (0, 992))
    assert 1 - distance.hamming(ann, ben) == approx(0.997)
    assert 1 - distance.jaccard(ann, ben) == approx(0.4)


def test_jaccard_distance_keeps_the_triangle_inequality():
    says("sets-and-strings", "It is a true metric.")
    apart = distance.squareform(distance.pdist(list(product([0, 1], repeat=5)), "jaccard"))
    assert (apart[:, None, :] <= apart[:, :, None] + apart[None] + 1e-12).all()


def test_edit_distances():
    says("sets-and-strings", "differ in all 5 places", '"stone" to "tones" it is 2', '"cut" too')
    assert Hamming.distance("stone", "tones") == 5
    assert Levenshtein.distance("stone", "tones") == Levenshtein.distance("cart", "cut") == 2
    says("sets-and-strings", 'Then "cart" to "cut" costs 3.')
    assert Levenshtein.distance("cart", "cut", weights=(1, 1, 2)) == 3


def test_the_table_for_cart_and_cut():
    cells = [[Levenshtein.distance("cart"[:i], "cut"[:j]) for j in range(4)] for i in range(5)]
    for letter, row in zip("·cart", cells, strict=True):
        says("sets-and-strings", f"\n{letter}   " + "  ".join(map(str, row)))
    says("sets-and-strings", "Above is 1, left is 1 and above left is 0", '"ca" is one edit')
    assert (cells[1][2], cells[2][1], cells[1][1], cells[2][2]) == (1, 1, 0, 1)
    says("sets-and-strings", "above + 1", "left + 1", "but + 0 if they are the same")
    for (i, down), (j, across) in product(enumerate("cart"), enumerate("cut")):
        ways = cells[i][j + 1] + 1, cells[i + 1][j] + 1, cells[i][j] + (down != across)
        assert cells[i + 1][j + 1] == min(ways)


def test_the_marks():
    marks = class_marks()
    says("mahalanobis", "both average 10", "each mark on its own", "0.8 × √10 × √10 = 8")
    says("mahalanobis", "maths          10        8", "physics         8       10")
    assert marks.mean(axis=0) == approx(AVERAGE)
    assert np.cov(marks.T, bias=True) == approx(SIGMA)
    assert stats.pearsonr(*marks.T).statistic == approx(0.8)
    says("mahalanobis", "instead of 20")
    plot = build("marks").plots[0]
    assert (marks >= (plot.x.range[0], plot.y.range[0])).all()
    assert (marks <= (20, plot.y.range[1])).all()


def test_no_spreads_would_let_standardising_tell_ann_from_ben():
    says("mahalanobis", "Standardising cannot show that, as it treats each mark on its own")
    for variances in ([10, 10], [1, 25], [25, 1]):
        ann, ben = (distance.seuclidean(each, AVERAGE, variances) for each in (ANN, BEN))
        assert ann == approx(ben)


def test_ann_and_ben():
    marks = class_marks()
    says("mahalanobis", "Ann has (13, 13) and Ben (13, 7). Each is 4.24 from the average")
    assert distance.cdist([ANN, BEN], [AVERAGE]) == approx(4.24, abs=0.005)
    says("mahalanobis", "Ben is 3 from the average", "Ann at only 1", "like nobody else")
    assert [mahalanobis(each, AVERAGE, marks) for each in (ANN, BEN)] == approx([1, 3])
    assert max(marks[:, 0] - marks[:, 1]) < BEN[0] - BEN[1]
    says("mahalanobis", "Points at equal distance now form an ellipse")
    for point in shapes("marks show=ellipse", Lines)[0].paths[0]:
        assert mahalanobis(point, AVERAGE, marks) == approx(1)


def test_multiplying_and_inverting():
    says("mahalanobis", "(10 × 2 + 8 × 1, 8 × 2 + 10 × 1) = (28, 26)", "(28, 26) is (2, 1) again")
    assert np.linalg.solve(SIGMA, [28, 26]) == approx([2, 1])
    says("mahalanobis", "s  −q", "−r   p   by ps − qr", "→   10  −8", "−8  10   by 36")
    assert np.linalg.inv(SIGMA) * 36 == approx(np.array([[10, -8], [-8, 10]]))
    p, q, r, s = 3, 1, 4, 7
    assert np.linalg.inv([[p, q], [r, s]]) == approx(np.array([[s, -q], [-r, p]]) / (p * s - q * r))
    says("mahalanobis", "variances 4 and 10", "(2, 3) into (2/4, 3/10) = (0.5, 0.3)")
    assert np.linalg.solve(np.diag([4, 10]), [2, 3]) == approx([0.5, 0.3])


def test_what_mahalanobis_corrects():
    says("mahalanobis", "If the features are uncorrelated, it is Euclidean distance between the")
    grid = np.array(list(product([1, 2, 6], [10, 50])))
    assert mahalanobis(grid[0], grid[5], grid) == approx(math.dist(*stats.zscore(grid)[[0, 5]]))
    says("mahalanobis", "out of 200 instead of 20", "every distance is as it was")
    units = np.array([1, 10])
    assert mahalanobis(BEN * units, AVERAGE * units, class_marks() * units) == approx(3)
    says("mahalanobis", "an exact multiple of another", "the determinant is 0")
    assert np.linalg.det(np.cov([1, 2, 6], [3, 6, 18])) == approx(0, abs=1e-9)


def test_the_three_words():
    says("documents", "50 words long, in a book of 32", "count=3 length=50 documents=32")
    (drawn,) = shapes("rarity", Dots)
    idfs = dict(zip(drawn.names, drawn.points, strict=True))
    for word, count, recipes in (("the", 5, 32), ("stir", 3, 16), ("saffron", 3, 2)):
        says("documents", f"{word:10}{count:5}{count / 50:7.2f}{recipes:27}")
        assert idfs[word] == approx((recipes, math.log2(32 / recipes)))
    says("documents", "log₂ 8 = 3", "ln 8 / ln 2", 'For "the" it is 0.')
    assert math.log(8) / math.log(2) == approx(3)
    assert idfs["the"][1] == 0


def test_cosine_sees_only_the_mix_of_words():
    says("documents", "not at the vectors' lengths", "Words that both recipes lack have no effect")
    assert distance.cosine([3, 9, 0, 0], [2, 1, 4, 0]) == approx(
        distance.cosine([1, 3, 0], [2, 1, 4])
    )


def test_scores_that_are_never_negative_can_give_the_recipes_distances():
    says("documents", "cosine distances for five recipes, in hundredths")
    for at, (row, dish) in enumerate(zip(RECIPES, DISHES, strict=True), 1):
        says("documents", f"x{at} " + "".join(f"{each:5}" for each in row) + f"    {dish}")

    def misfit(scores):
        return distance.pdist(scores.reshape(5, 8), "cosine") - distance.squareform(RECIPES) / 100

    start = np.random.default_rng(0).random(40)
    assert optimize.least_squares(misfit, start, bounds=(0, np.inf)).fun == approx(0, abs=1e-3)


def test_leaving_the_fifth_recipe_out():
    def predicted(k):
        model = KNeighborsClassifier(k, metric="precomputed")
        return cross_val_predict(model, RECIPES, DISHES, cv=LeaveOneOut())[4]

    says("documents", "the neighbour of x5 is x3, a cake", "the soups x1 and x2 outvote the cake")
    says("documents", "With k = 2 the vote is tied", '"cake" by the alphabet')
    assert list(RECIPES[4].argsort()[1:4] + 1) == [3, 1, 2]
    assert [predicted(k) for k in (1, 2, 3)] == ["cake", "cake", "soup"]


def test_shingles():
    says("minhash", "banana     ba  an  na\nbandana    ba  an  na  nd  da", "is 3/5")
    assert set(shingles("banana")) == {"ba", "an", "na"}
    assert set(shingles("bandana")) == {"ba", "an", "na", "nd", "da"}
    says("minhash", "n − k + 1 runs", "about 500 billion pairs", "ba, an and nd")
    assert [len(shingles("bandana", k)) for k in (2, 3, 7)] == [6, 5, 1]
    assert shingles("band") == ["ba", "an", "nd"]
    assert math.comb(10**6, 2) == approx(500e9, rel=1e-5)


def test_minhashes_agree_as_often_as_the_jaccard_similarity():
    def first(order, members):
        return min(map(order.index, members)) + 1

    says("minhash", "nd  an  da  ba  na", "MinHash 2", "MinHash 1", "with probability 3/5")
    order = ["nd", "an", "da", "ba", "na"]
    assert [first(order, shingles(word)) for word in ("banana", "bandana")] == [2, 1]
    says("minhash", "Chance that two MinHashes agree: the Jaccard similarity")
    for a, b in combinations([set(shingles(word)) for word in ("banana", "bandana", "band")], 2):
        agree = [first(each, a) == first(each, b) for each in permutations(order)]
        assert np.mean(agree) == approx(jaccard(a, b))
    says("minhash", "Four times as many orders halve the estimate's typical error.")
    assert stats.binom(100, 0.6).std() / 100 == approx(stats.binom(25, 0.6).std() / 25 / 2)


def test_the_hash_that_shuffles():
    says("minhash", "7 mod 5 is 2", "1   3   5   7   9", "h(x)        1   3   0   2   4")
    says("minhash", "ba  an  na  nd  da\nx           0   1   2   3   4", 'sets="0,1,2;0,1,3"')
    says("minhash", "hash to 1, 3 and 0, and the smallest of those, 0")
    assert [(2 * x + 1) % 5 for x in range(5)] == [1, 3, 0, 2, 4]


def test_banding():
    says("minhash", "chance 1 − (1 − sʳ)ᵇ", "similarity=0.7 rows=5 bands=20")
    rows_agree = np.random.default_rng(0).random((10_000, 20, 5)) < 0.7
    assert rows_agree.all(axis=2).any(axis=1).mean() == approx(1 - (1 - 0.7**5) ** 20, abs=0.01)

    def steepest(rows, bands):
        s = np.linspace(0, 1, 1001)
        return s[np.diff(1 - (1 - s**rows) ** bands).argmax()]

    says("minhash", "climbs fastest near a threshold", "threshold about (1/b)^(1/r)")
    for rows, bands in ((5, 20), (5, 50), (10, 20)):
        assert steepest(rows, bands) == approx((1 / bands) ** (1 / rows), abs=0.03)
    says("minhash", "More bands lower that threshold, and more rows in each raise it.")
    assert steepest(5, 50) < steepest(5, 20) < steepest(10, 20)
