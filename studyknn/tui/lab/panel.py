"""The settings and readings beside the lab's picture."""

from collections.abc import Sequence

from rich.text import Text

from studyknn.figures.lab.bench import Readout
from studyknn.tui.widgets.lines import clickable
from studyknn.wording import one_line


def panel_text(groups: Sequence[Sequence[Readout]], readings: Sequence[Readout]) -> Text:
    """Each group of settings with its keys, and then the readings."""
    blocks = [[_setting_line(setting) for setting in group] for group in groups if group]
    width = max([10, *(len(reading.name) for reading in readings)])
    blocks.append([_line(reading, width) for reading in readings])
    return Text("\n\n", no_wrap=True, overflow="ellipsis").join(map(Text("\n").join, blocks))


def _line(readout: Readout, name_width: int) -> Text:
    name = readout.name.ljust(name_width)
    value = one_line(readout.value)
    if readout.second:
        value = f"{value:<6} {readout.second}"
    return Text.assemble(" ", (name, "muted"), " ", (value, readout.tone))


def _setting_line(setting: Readout) -> Text:
    presses = {key: f"screen.press({key!r})" for key in setting.keys if key != " "}
    keys = Text().join(clickable(Text(key, "key"), press) for key, press in presses.items())
    keys.pad_left(3 - len(keys))
    rest = _line(setting, 8)
    return Text.assemble(keys, clickable(rest, next(iter(presses.values()))) if presses else rest)
