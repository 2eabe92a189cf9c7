"""The colours, for Textual's stylesheet and as named styles for Rich text."""

from typing import NamedTuple

from rich.theme import Theme as RichTheme
from textual.theme import Theme


class Palette(NamedTuple):
    background: str
    panel: str
    text: str
    muted: str
    faint: str
    accent: str
    good: str
    hard: str
    bad: str


PALETTES = {
    "dark": Palette(
        "#181c26", "#2a3040", "#dfe3ec", "#98a1b5", "#485066",
        "#7db4ff", "#6fd3a0", "#ecc06a", "#ff8f8f",
    ),
    "light": Palette(
        "#fbfcfe", "#dce1ea", "#1d2230", "#586176", "#b3bbca",
        "#1b5fc1", "#127247", "#8a5a00", "#bb2d35",
    ),
}  # fmt: skip


def textual_theme(name: str) -> Theme:
    palette = PALETTES[name]
    return Theme(
        name=name,
        dark=name == "dark",
        primary=palette.accent,
        accent=palette.accent,
        success=palette.good,
        warning=palette.hard,
        error=palette.bad,
        foreground=palette.text,
        background=palette.background,
        surface=palette.background,
        panel=palette.panel,
        variables={
            "scrollbar": palette.faint,
            "scrollbar-background": palette.background,
            "border-blurred": palette.faint,
        },
    )


def rich_theme(name: str, *, colour: bool) -> RichTheme:
    palette = PALETTES[name]
    tints = {
        "accent": palette.accent,
        "good": palette.good,
        "hard": palette.hard,
        "bad": palette.bad,
    }
    styles = tints | {
        "muted": palette.muted,
        "faint": palette.faint,
        "key": f"bold {palette.accent}",
        "heading": f"bold {palette.accent}",
        "code": f"{palette.hard} on {palette.panel}",
        "deletion": f"bold underline {palette.accent}",
        "cursor": f"bold on {palette.panel}" if colour else "reverse",
    }
    for tint, value in tints.items():
        styles[f"{tint}.bold"] = f"bold {value}"
        styles[f"{tint}.button"] = f"{value} on {palette.panel}"
        styles[f"{tint}.default"] = f"bold {palette.background} on {value}" if colour else "reverse"
    return RichTheme(styles)
