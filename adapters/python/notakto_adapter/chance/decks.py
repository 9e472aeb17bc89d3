"""Shuffled lists, in which an item is drawn only when the bot looks at it."""

from typing import Any, Callable, Iterable, Optional

from ..link import settings
from ..state import contents, cpython, digest, stack
from . import numbers, runs

MOST_ITEMS_AT_ONCE = 6
_raw_items = list.copy


class Pile:
    """The items of one shuffle, and the cards that lie in their places."""

    def __init__(self, items: list[Any], run: runs.Run, name: str) -> None:
        self.items, self.run, self.name = items, run, name
        self.left = [*range(len(items))]
        self.cards = [Card(self, place) for place in self.left]
        run.has_open_draws = True

    def script(self) -> str:
        left = iter(self.left)
        return ".".join(
            str(next(left) if card.index is None else card.index) for card in self.cards
        )

    def words(self) -> str:
        return "the order " + " ".join(str(int(each) + 1) for each in self.script().split("."))

    def is_forgotten(self) -> bool:
        """Whether runs that dealt it in different orders may have been joined."""
        return self.run.listing is not None and self.run.listing.has_forgotten


class Card:
    """Native code that reads a list's memory finds these, and any use of one ends the listing."""

    __slots__ = ("pile", "place", "index")

    def __init__(self, pile: Pile, place: int) -> None:
        self.pile, self.place = pile, place
        self.index: Optional[int] = None

    def turn(self) -> Any:
        pile, run = self.pile, runs.current
        if self.index is None:
            self.index = pile.left.pop(run.choose(len(pile.left)) if run else 0)
        elif run is not None and run.listing is not None and not run.is_free:
            if pile.run is run:
                run.listing.reread.add(self.place)
            elif pile.is_forgotten():
                runs.unlisted(pile.name, ", whose order is read again in a later turn")
        return pile.items[self.index]


def _face(item: Any) -> Any:
    return item.turn() if type(item) is Card else item


class Dealer:
    """Goes through a deck."""

    def __init__(self, deck: list[Any]) -> None:
        self.deck, self.place = deck, 0

    def __iter__(self) -> "Dealer":
        return self

    def __next__(self) -> Any:
        if self.place >= len(self.deck):
            self.deck = []
            raise StopIteration
        run = runs.current
        if run is not None and run.listing is not None and not run.listing.is_exact:
            run.checkpoint()
        self.place += 1
        return self.deck[self.place - 1]


class Deck(list[Any]):
    """A list takes this class while it holds cards. Methods that only move items are the list's."""

    __slots__ = ()

    def __new__(cls, *arguments: Any) -> Any:
        return list(*arguments)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return list

    def __getitem__(self, index: Any) -> Any:
        found = list.__getitem__(self, index)
        return as_deck(found) if type(index) is slice else _face(found)

    def __iter__(self) -> Dealer:
        return Dealer(self)

    def __reversed__(self) -> Dealer:
        return Dealer(self[::-1])

    def __contains__(self, item: Any) -> bool:
        items = in_any_order(self)
        return item in (items if items is not None and is_plain(items) else settle(self))

    def pop(self, index: Any = -1) -> Any:
        return _face(list.pop(self, index))

    def copy(self) -> Any:
        return self[:]

    def sort(self, *, key: Any = None, reverse: bool = False) -> None:
        items = in_any_order(self)
        if key is None and items is not None and is_plain(items):
            self[:] = items
        settle(self).sort(key=key, reverse=reverse)


def as_deck(cards: list[Any]) -> list[Any]:
    cpython.set_class(cards, Deck)
    if settings.console is None and runs.current is not None:
        runs.current.at_the_end.append(lambda: _put_back(cards))
    return cards


def settle(deck: list[Any]) -> list[Any]:
    if type(deck) is Deck:
        faces = [_face(each) for each in _raw_items(deck)]
        cpython.set_class(deck, list)
        deck[:] = faces
    return deck


def _put_back(deck: list[Any]) -> None:
    """A list that outlasts its move is noted as state. It goes back to the order that it had."""
    cpython.set_class(deck, list)
    deck[:] = [each.pile.items[each.place] if type(each) is Card else each for each in deck]


def in_any_order(deck: list[Any]) -> Optional[list[Any]]:
    """Its items, if they are known without a draw."""
    cards = [each for each in _raw_items(deck) if type(each) is Card]
    others = [each for each in _raw_items(deck) if type(each) is not Card]
    if cards and len({card.place for card in cards}) == len(cards) == len(cards[0].pile.cards):
        if all(card.pile is cards[0].pile for card in cards):
            return cards[0].pile.items + others
    return None if cards else others


def is_plain(items: Iterable[Any]) -> bool:
    """Whether they have one order, in which equal items cannot be told apart."""
    items = [*items]
    kinds = {type(each) for each in items}
    if kinds == {tuple}:
        return len({len(each) for each in items}) == 1 and all(map(is_plain, zip(*items)))
    return kinds in ({int}, {str}, {bytes}, set())


def shuffle(items: list[Any], name: str) -> None:
    """In place, for a list."""
    run = runs.current
    assert run is not None
    whole = in_any_order(items) if type(items) is Deck else None
    numbers.checkpoint()
    faces = settle(items)[:] if whole is None else whole
    forced, is_exact = run.next_forced(), run.listing is not None and run.listing.is_exact
    pile = Pile(faces, run, name)
    run.add_draw(name, pile)
    run.shuffled.append(items)
    order = forced.split(".") if forced else []
    if sorted(order) == sorted(map(str, pile.left)):
        for card, index in zip(pile.cards, order):
            card.index = int(index)
        items[:] = [faces[int(index)] for index in order]
    elif run.is_free or is_exact and len(faces) <= MOST_ITEMS_AT_ONCE:
        items[:] = [card.turn() for card in pile.cards]
    else:
        items[:] = pile.cards
        as_deck(items)


def _settling(name: str) -> Callable[..., Any]:
    def method(self: Deck, *arguments: Any) -> Any:
        settled = [settle(each) if type(each) is Deck else each for each in (self, *arguments)]
        if name == "__radd__":
            return settled[1] + settled[0]
        return getattr(settled[0], name)(*settled[1:])

    return method


def _leaking(name: str) -> Callable[..., Any]:
    def method(self: Card, *arguments: Any) -> Any:
        runs.unlisted(self.pile.name, ", whose list is read by native code")
        face = self.turn()
        if name == "__getattr__":
            return getattr(face, *arguments)
        return bool(face) if name == "__bool__" else getattr(face, name)(*map(_face, arguments))

    return method


def _mark(card: Card, digester: digest.Digester) -> tuple[int, Optional[int]]:
    listing = card.pile.run.listing
    if card.index is not None and digester.purpose == "join" and card.pile.run is runs.current:
        if listing is not None and not listing.is_exact and card.place not in listing.kept:
            # Which item it showed is forgotten. If a card is read twice, the listing starts again.
            listing.has_forgotten = True
            return card.place, -1
    return card.place, card.index


def _describe(value: Any, digester: digest.Digester) -> Any:
    if digester.purpose == "memo":
        raise contents.Unreadable
    if type(value) is Dealer:
        return [value.deck, value.place]
    if type(value) is Pile:
        is_forgotten = value.run is not runs.current and value.is_forgotten()
        return [value.items, (*value.left, is_forgotten)]
    if type(value) is Card:
        return [value.pile, _mark(value, digester)]
    cards = _raw_items(value)
    if cards and all(type(each) is Card and each.pile is cards[0].pile for each in cards):
        return [cards[0].pile, tuple([_mark(card, digester) for card in cards])]
    return cards


for _name in "eq ne lt le gt ge add radd mul rmul repr reduce_ex".split():
    setattr(Deck, f"__{_name}__", _settling(f"__{_name}__"))
for _name in ("index", "count", "remove"):
    setattr(Deck, _name, _settling(_name))
for _name in "eq ne lt le gt ge hash bool repr index getitem iter getattr".split():
    setattr(Card, f"__{_name}__", _leaking(f"__{_name}__"))
digest.describers.update(dict.fromkeys((Deck, Dealer, Pile, Card), _describe))
stack.SURE_ITERATORS.add(Dealer)
