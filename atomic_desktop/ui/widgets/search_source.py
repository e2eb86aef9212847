"""What a workspace adds to the commands that F2 finds."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget


class SearchHit(NamedTuple):
    name: str
    where: str
    help: str
    run: Callable[[], object]


class SearchSource(QObject):
    """It is searched while `owner` shows. `find` is given the words, folded to lower case."""

    def __init__(self, owner: QWidget, find: Callable[[list[str]], Iterable[SearchHit]]) -> None:
        super().__init__(owner)
        self.owner, self.find = owner, find
