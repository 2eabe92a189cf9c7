"""The forms that an answer can take: how each is read, shown and compared."""

from abc import ABC, abstractmethod
from typing import Any


class Form(ABC):
    places: int | None = None  # set for a decimal answer
    two_way = False

    @property
    @abstractmethod
    def expects(self) -> str:
        """What to type, in a few words."""

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value that the text stands for. Raises `UnreadableError`."""

    @abstractmethod
    def show(self, value: Any) -> str:
        """The value as an answer key gives it."""

    def echo(self, value: Any) -> str:
        """The value as it was read, before any rounding."""
        return self.show(value)

    def matches(self, typed: Any, right: Any) -> bool:
        return bool(typed == right)

    def follows(self, typed: Any, worked: Any) -> bool:
        """Whether writing down a value worked by hand would give the typed one."""
        return self.matches(typed, worked)

    def confusable(self, first: Any, second: Any) -> bool:
        """Whether one typed answer could pass for both."""
        return self.matches(first, second)
