"""A picture in a card's text. Outside a sheet it is only its label."""

from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderableType

from studyknn.tui.picture_space import OFFERED


class PictureView:
    def __init__(self, name: str, label: RenderableType) -> None:
        self._name, self._label = name, label

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        if (space := OFFERED.get()) is None:
            yield self._label
            return
        space.count += 1
        if space.rows:
            yield space.draw(self._name, self._label, options.max_width, space.rows)
        else:
            yield ""
