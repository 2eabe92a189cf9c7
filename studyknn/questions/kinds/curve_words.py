"""The choices in `read-curves`, each with the other ways in which people put it."""

TROUBLES = {
    "bias": (
        *("high bias", "too much bias", "biased"),
        *("underfit", "underfits", "underfitting", "underfitted"),
        *("too simple", "too stiff", "too rigid", "inflexible", "not flexible enough"),
    ),
    "variance": (
        *("high variance", "too much variance"),
        *("overfit", "overfits", "overfitting", "overfitted"),
        *("too complex", "too complicated", "too flexible"),
    ),
    "neither": ("none", "no trouble", "no problem", "nothing", "ok", "good", "fine", "just right"),
}
REMEDIES = {
    "flexibility": (
        *("more flexibility", "more flexible", "features", "more features"),
        *("complexity", "more complexity", "more complex", "capacity", "more capacity"),
    ),
    "data": (
        *("more data", "training data", "more training data"),
        *("examples", "more examples", "samples", "more samples", "points", "more points"),
    ),
    "nothing": ("none", "neither", "no change"),
}
MOVES = {
    "up": ("raise", "increase", "higher", "larger", "bigger", "more", "right", "upward"),
    "down": ("lower", "decrease", "reduce", "smaller", "less", "fewer", "left", "downward"),
    "stay": ("keep", "same", "stay same", "unchanged", "neither", "none", "no change"),
}
ENDS = {"left": ("left end",), "right": ("right end",)}
SIDES = {"left": (), "on it": ("on", "here", "there", "same", "at"), "right": ()}
REMEDY_FOR = dict(zip(TROUBLES, REMEDIES, strict=True))
