"""The colours, for Textual's stylesheet and as named styles for Rich text."""

from functools import cache
from typing import NamedTuple

from rich.theme import Theme as RichTheme
from textual.color import Color
from textual.theme import Theme

from studyknn.figures.colours import CLASS_COLOURS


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


@cache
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
            "text-muted": palette.muted,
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
        # An underline would read as a fraction's rule.
        "deletion.formula": f"bold {palette.accent}" if colour else "reverse",
        "cursor": f"bold on {palette.panel}" if colour else "reverse",
        "bar.back": palette.faint if colour else "dim",  # Rich's names, for a progress bar
        "bar.complete": palette.accent,
        "bar.finished": palette.accent,
        "text": palette.text,
        "text.bold": f"bold {palette.text}",
        "title": "bold",
        "listing": f"on {palette.panel}",
        "dark": "bold" if name == "dark" else "none",  # read by the highlighter, to match it
    }
    page = Color.parse(palette.background)
    tones = {f"class{index}": value for index, value in enumerate(CLASS_COLOURS[name])}
    for tone, value in (tones | {"muted": palette.muted, "faint": palette.faint}).items():
        wash = page.blend(Color.parse(value), 0.45 if tone == "faint" else 0.22).hex
        styles[tone] = value
        styles[f"{tone}.tint"] = f"on {wash}" if colour else "none"
        styles[f"{tone}.ringed"] = f"{palette.background} on {value}" if colour else "reverse"
    for tint, value in tints.items():
        styles[f"{tint}.bold"] = f"bold {value}"
        styles[f"{tint}.button"] = f"{value} on {palette.panel}"
        styles[f"{tint}.default"] = f"bold {palette.background} on {value}" if colour else "reverse"
    return RichTheme(styles)
