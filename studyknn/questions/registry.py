"""Every kind of question, by name and topic, in teaching order."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from studyknn.model.errors import unknown
from studyknn.model.notes import NoteType
from studyknn.questions.formula import Formula
from studyknn.questions.kind import Kind
from studyknn.questions.kinds import (
    angles,
    banding,
    boundaries,
    buckets,
    collisions,
    confusion,
    constants,
    costs,
    cross_validation,
    curves,
    distances,
    edit_distance,
    error_parts,
    fits,
    forward,
    gradients,
    hashing,
    jaccard,
    kd_build,
    kd_search,
    knn_matrix,
    knn_regression,
    lines,
    log_odds,
    logistic,
    lsh_design,
    mahalanobis,
    minhash,
    model_choice,
    nested,
    normal_equations,
    penalties,
    r_squared,
    regions,
    roc,
    scaling,
    softmax,
    splits,
    squared_error,
    tf_idf,
    time_split,
    trees,
    votes,
)
from studyknn.wording import spelled

_ALL: tuple[type[Kind], ...] = (
    distances.Euclidean,
    distances.Manhattan,
    distances.Minkowski,
    distances.Norm,
    distances.Hamming,
    angles.Cosine,
    angles.UnitDistance,
    scaling.Scaling,
    votes.Vote,
    votes.WeightedVote,
    knn_regression.Regression,
    costs.Cost,
    costs.DimensionCurse,
    splits.Accuracy,
    splits.SplitSizes,
    time_split.TimeSplit,
    model_choice.ChooseK,
    cross_validation.CrossValidation,
    model_choice.FitDiagnosis,
    trees.BinarySearch,
    kd_build.KDBuild,
    kd_search.KDSearch,
    hashing.HashCode,
    buckets.Bucket,
    hashing.AngleEstimate,
    collisions.Collision,
    lsh_design.Design,
    squared_error.SquaredError,
    lines.LeastSquares,
    lines.Correlation,
    logistic.Logistic,
    logistic.LogLikelihood,
    jaccard.Jaccard,
    edit_distance.EditDistance,
    mahalanobis.Mahalanobis,
    tf_idf.TfIdf,
    knn_matrix.KnnMatrix,
    minhash.MinHash,
    banding.Banding,
    confusion.ConfusionMatrix,
    roc.RocAuc,
    regions.ReadRegions,
    nested.NestedCV,
    forward.ForwardSelection,
    error_parts.BiasVariance,
    fits.ReadFits,
    curves.ReadCurves,
    constants.Constant,
    r_squared.RSquared,
    normal_equations.Equations,
    penalties.Ridge,
    penalties.Lasso,
    log_odds.Odds,
    softmax.Softmax,
    boundaries.Boundary,
    gradients.Gradient,
)

KINDS = {kind.name: kind for kind in _ALL}
TOPICS = {
    topic: [k for k in _ALL if k.topic == topic] for topic in dict.fromkeys(k.topic for k in _ALL)
}

T = TypeVar("T")


def topic_title(topic: str) -> str:
    return topic.upper() if topic in ("knn", "lsh") else topic.replace("-", " ").capitalize()


def title(name: str) -> str:
    """Of any kind that an answer was stored under. One that is gone has only its name."""
    others = {Formula.name: "Formula cards", NoteType.CHOICE.value: "Choice cards"}
    return KINDS[name].title if name in KINDS else others.get(name, name)


def find(name: str) -> type[Kind]:
    if kind := (KINDS | {Formula.name: Formula}).get(spelled(name)):
        return kind
    raise unknown("kind", name, KINDS)


def select(names: Sequence[str]) -> list[type[Kind]]:
    """The kinds that these kinds and topics stand for; all of them if there are no names."""
    chosen = []
    for name in names or list(TOPICS):
        if spelled(name) not in KINDS | TOPICS:
            raise unknown("kind or topic", name, [*KINDS, *TOPICS])
        chosen += TOPICS.get(spelled(name)) or [find(name)]
    return list(dict.fromkeys(chosen))


def spread(kinds: Sequence[T], count: int, random: Random) -> list[T]:
    """A kind for each of that many questions, shared out evenly, in the order given."""
    each, left_over = divmod(count, len(kinds))
    lucky = set(random.sample(range(len(kinds)), left_over))
    return [kind for at, kind in enumerate(kinds) for _ in range(each + (at in lucky))]
