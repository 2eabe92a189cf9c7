"""The missions' names, in the order of the course. Importing this loads no NumPy."""

from typing import NamedTuple

from studyknn.model.errors import unknown


class Listed(NamedTuple):
    name: str  # stored once it is won, so never changed or reused
    title: str
    lesson: str


_MISSIONS = (
    Listed("outvoted", "Outvote the nearest point", "neighbours"),
    Listed("metrics-disagree", "Make two metrics disagree", "distances"),
    Listed("scaling-flips", "Find a query that scaling flips", "scaling"),
    Listed("far-but-similar", "Find a far point that is most similar", "similarity"),
    Listed("weights-flip", "Let the minority win", "how-many-neighbours"),
    Listed("best-k", "Find the best k", "cross-validation"),
    Listed("backtrack", "Send the search back over a split", "kd-search"),
    Listed("kd-worst", "Make a kd-tree work hard", "kd-search"),
    Listed("lsh-miss", "Make LSH miss the nearest point", "lsh"),
    Listed("lsh-recall", "Reach 90% recall with the fewest tables", "lsh-chances"),
    Listed("outlier", "Turn a line with one point", "lines"),
    Listed("overfit", "Overfit on purpose", "flexibility"),
    Listed("best-degree", "Find the best degree", "reading-curves"),
    Listed("ridge-rescue", "Tame a wild curve with ridge", "ridge"),
    Listed("lasso-zeros", "Drop weights with the lasso", "lasso"),
    Listed("diverge", "Make gradient descent diverge", "descent"),
    Listed("quick-descent", "Get there in ten steps", "descent"),
)


def missions() -> tuple[Listed, ...]:
    return _MISSIONS


def find_mission(name: str) -> Listed:
    by_name = {mission.name: mission for mission in _MISSIONS}
    if name not in by_name:
        raise unknown("mission", name, by_name, f"name one of {', '.join(by_name)}.")
    return by_name[name]
