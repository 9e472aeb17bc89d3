"""Lets a later turn replay a shuffle in the way in which it was listed, short cut or not."""

from types import GeneratorType
from typing import Any, Callable, Iterable

from . import link
from .chance import Choices
from .decks import Deck

TURNS = 1000
DEALT_ANEW = (
    "A long list that the script shuffles once was taken in every order on each turn. That covers "
    "all its games, but a game shown may need more than one order."
)


class Thorough:
    """Stands for `Listing.thorough`, and tells turns apart, since earlier ones are settled."""

    def __init__(self, choices: Choices) -> None:
        count = choices[0] if choices else 0
        self._marks, self._given = set(choices[1 : count + 1]), count
        self.settled = choices[count + 1 :]
        self.turn: Callable[[], int] = int

    def __contains__(self, site: int) -> bool:
        return site * TURNS + self.turn() in self._marks

    def __len__(self) -> int:
        return len(self._marks) - self._given

    def add(self, site: int) -> None:
        self._marks.add(site * TURNS + self.turn())

    def marks(self) -> Choices:
        """What goes before the choices of a run."""
        return (len(self._marks), *sorted(self._marks))


def require_real_order(values: Iterable[Any]) -> None:
    """A short cut fixes no order, so it will not do for a list that a later turn looks at."""
    for value in values:
        if type(value) is Deck and value.is_dealt_anew:
            link.note("limit", DEALT_ANEW)
        elif type(value) is Deck and value.is_spoilt:
            value.be_thorough()
        elif type(value) is GeneratorType and (frame := value.gi_frame):
            require_real_order(each for each in frame.f_locals.values() if type(each) is Deck)
