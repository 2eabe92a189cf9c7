"""The forms that an answer can take: how each is read, shown and compared."""

from abc import ABC, abstractmethod
from copy import copy
from typing import Any, Self


class Form(ABC):
    places: int | None = None  # set for a decimal answer
    usual_places = 0  # what it would ask for if no rounded step led to it or from it
    two_way = False

    @property
    @abstractmethod
    def expects(self) -> str:
        """What to type, in a few words."""

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value that the text stands for. Raises `UnreadableError`."""

    def readings(self, text: str) -> list[Any]:
        """Each value that the text could fairly stand for, the likeliest first."""
        return [self.read(text)]

    @abstractmethod
    def show(self, value: Any) -> str:
        """The value as an answer key gives it."""

    def echo(self, value: Any) -> str:
        """The value as it was read, before any rounding."""
        return self.show(value)

    def matches(self, typed: Any, right: Any) -> bool:
        return bool(typed == right)

    def doubt(self, typed: Any, right: Any) -> str:
        """Why a value that does not match cannot be called wrong either, if that is so."""
        return ""

    def with_places(self, places: int) -> Self:
        """The same form, asking for at least that many places."""
        finer = copy(self)
        finer.places = max(places, self.usual_places)
        return finer

    def confusable(self, first: Any, second: Any) -> bool:
        """Whether one typed answer could pass for both."""
        return self.matches(first, second)


class OpenForm(Form):
    """A form in which some texts can be read in more than one way."""

    @abstractmethod
    def readings(self, text: str) -> list[Any]:
        """At least one. Raises `UnreadableError`."""

    def read(self, text: str) -> Any:
        return self.readings(text)[0]
