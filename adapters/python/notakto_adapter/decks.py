"""Shuffles whose order is drawn only as far as the bot looks at it.

Nine cells have 362,880 orders, but a bot that plays the first good cell has at most nine outcomes.
"""

import functools
import gc
import math
import numbers
import operator
import sys
import weakref
from types import FrameType
from typing import Any, Callable, Hashable, Iterator, Optional

from . import chance, retries, sites, uniform
from .chance import Run
from .uniform import Uniform

MOST_DEALT_STATES = 20_000
# A longer list that only one loop looks at is dealt anew each time, which covers every order.
MOST_KEPT_IN_ORDER = 5
# Keys of `Run.scratch`: the site and frame that can take a Deck, and the lists shuffled in place.
OFFER, SHUFFLED = "deck", "shuffled"


def order(run: Run, size: int, taken: int, what: str) -> list[int]:
    """`taken` different numbers below `size`, as one draw, which is quicker than one for each."""
    if run.is_sampling() or taken > 20:
        picks = [run.draw(size - step, what) for step in range(taken)]
    else:
        rank, picks = run.draw(math.perm(size, taken), what), []
        for step in range(taken):
            rank, pick = divmod(rank, size - step)
            picks.append(pick)
    moved: dict[int, int] = {}
    found = []
    for step, pick in enumerate(picks):
        found.append(moved.get(step + pick, step + pick))
        moved[step + pick] = moved.get(step, step)
    return found


class Tag:
    """It lives as long as the one list that holds it."""


class Deck:
    """Stands for a shuffled list, in the places that `sites.deck_of` allows."""

    def __init__(self, run: Run, items: list[Any], what: str, site: int) -> None:
        self.run, self.what = run, what
        self.key = site
        self.is_dealt_anew = False
        self.as_sequence: Callable[[list[Any]], Any] = list
        self.unplaced = list(items)
        # Each place holds its item in a tuple, or None while that is not drawn.
        self.places: list[Optional[tuple[Any]]] = [None] * len(items)
        # Set while a short cut has seen part of the order without fixing it.
        self.is_spoilt = False
        # Refers to a Tag in the list that this stands for, until `confirmed` has seen that go.
        self.tag: Optional[weakref.ref[Tag]] = None

    def __reduce_ex__(self, protocol: Any) -> Any:
        return tuple, ((self.unplaced, self.places, self.is_spoilt),)

    def be_thorough(self) -> None:
        """Starts the listing again, without the short cut."""
        if self.run is chance.current and not self.run.is_sampling():
            self.run.listing.thorough.add(self.key)
            self.run.is_repeat = True
            raise chance.Stop

    def allows_short_cut(self) -> bool:
        if self.is_spoilt:
            self.be_thorough()
        is_fresh = len(self.unplaced) == len(self.places) > 1
        return is_fresh and self.key not in self.run.listing.thorough

    def __len__(self) -> int:
        return len(self.places)

    def _at(self, index: int) -> Any:
        if self.is_spoilt:
            self.be_thorough()
        place = self.places[index]
        if place is None:
            pick = self.run.draw(len(self.unplaced), self.what, is_comparison=True)
            place = self.places[index] = (self.unplaced.pop(pick),)
        return place[0]

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self.as_sequence([self._at(each) for each in range(len(self))[index]])
        if isinstance(index, numbers.Integral):
            return self._at(int(index))
        return self.as_sequence(list(self))[index]

    def __iter__(self) -> Iterator[Any]:
        index = 0
        while index < len(self):
            yield self._at(index)
            index += 1

    def pop(self, index: int = -1) -> Any:
        item = self._at(index) if self.places else [].pop()
        del self.places[index]
        return item


def offered(run: Run, items: Any, what: str) -> Optional[Deck]:
    """For a patch that is about to shuffle: a Deck of the items, if its caller can take one."""
    site, frame = run.scratch.pop(OFFER, (None, None))
    if site is None or run.is_sampling() or run.frames(sys._getframe())[:1] != [frame]:
        return None
    run.scratch["dealt"] = True
    return Deck(run, list(items), what, site)


def shuffle_in_place(run: Run, items: Any, what: str) -> Optional[Deck]:
    if (deck := offered(run, items, what)) is not None:
        return deck
    before = [items[index] for index in range(len(items))]
    run.scratch.setdefault(SHUFFLED, []).append((items, before))
    for index, taken in enumerate(order(run, len(before), len(before), what)):
        items[index] = before[taken]
    return None


def unshuffle(run: Run) -> None:
    """For a list that nothing else restores, such as an ignored one."""
    for items, before in reversed(run.scratch.get(SHUFFLED, ())):
        for index, item in enumerate(before if len(items) == len(before) else ()):
            items[index] = item


def _offer(site: int, frame: FrameType, call: Callable[[], Any]) -> Any:
    run = chance.current
    if run is None:
        return call()
    run.scratch[OFFER] = site, frame
    try:
        return call()
    finally:
        run.scratch.pop(OFFER, None)


def _references(_: Any, __: Any, items: Any) -> int:
    return sys.getrefcount(items)


def _references_by_method(method: Any) -> int:
    items = method.__self__
    return sys.getrefcount(items)


def _references_to_a_local() -> tuple[int, int]:
    items: list[Any] = []
    return _references(0, 0, items), _references_by_method(items.sort)


# A list that something else holds must really be shuffled, since that can look at it too. These
# counts only say when a Deck is worth trying: `confirmed` decides.
UNSHARED, UNSHARED_BY_METHOD = _references_to_a_local()


def _is_unshared(items: Any, references: int, frame: FrameType) -> bool:
    """Before Python 3.13, a look at a frame's locals leaves a second reference in it."""
    if type(items) is not list:
        return False
    if references <= UNSHARED:
        return True
    before = sys.getrefcount(items)
    scope = frame.f_locals
    was_held = sys.getrefcount(items) == before and type(scope) is dict
    return was_held and references == UNSHARED + 1


def shuffle(site: int, function: Callable[[Any], Any], items: Any) -> Any:
    references, frame = sys.getrefcount(items), sys._getframe(1)
    if chance.current is None or not _is_unshared(items, references, frame):
        function(items)
        return items
    # A closure would put the list in a cell, which may count as one more reference.
    result = _offer(site, frame, functools.partial(function, items))
    return _in_place_of(items, result) if type(result) is Deck else items


def _in_place_of(items: list[Any], deck: Deck) -> Deck:
    items.append(Tag())
    deck.tag = weakref.ref(items[-1])
    return deck


def _list_of(tag: Tag) -> list[Any]:
    def holders() -> list[list[Any]]:
        return [each for each in gc.get_referrers(tag) if type(each) is list]

    if not (found := holders()):
        gc.unfreeze()  # frozen objects are not searched
        found = holders()
    return found[0]


def confirmed(deck: Any) -> Any:
    """Once the Deck has replaced the list in its variable. If that lives on, it is shuffled."""
    if type(deck) is not Deck or deck.tag is None:
        return deck
    if deck.tag() is not None:
        len(sys._getframe(1).f_locals)  # renews the frame's copy of its locals, if it has one
    tag, deck.tag = deck.tag(), None
    if tag is None:
        return deck
    items = _list_of(tag)
    items.pop()
    shuffle_in_place(deck.run, items, deck.what)
    return items


def _sorted(site: int, items: list[Any], key: Callable[[Any], Any], reverse: bool) -> Any:
    keys = [key(item) for item in items]
    run = chance.current
    if run and keys and all(type(each) is Uniform and each.form == keys[0].form for each in keys):
        unknowns = {each.unknown for each in keys if each.unknown.is_untouched()}
        if len(unknowns) == len(keys) and not run.is_sampling():
            return Deck(run, items, keys[0].unknown.what, site)
    return [
        pair[1] for pair in sorted(zip(keys, items), key=operator.itemgetter(0), reverse=reverse)
    ]


def sort(site: int, method: Any, key: Callable[[Any], Any], reverse: bool = False) -> Any:
    items = method.__self__
    references = sys.getrefcount(items) - UNSHARED_BY_METHOD + UNSHARED
    if not _is_unshared(items, references, sys._getframe(1)):
        method(key=key, reverse=reverse)
        return items
    result = _sorted(site, items, key, reverse)
    if type(result) is Deck:
        return _in_place_of(items, result)
    items[:] = result
    return items


def permute(site: int, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    if function is sorted and len(arguments) == 1:
        return _sorted(site, list(arguments[0]), keywords["key"], keywords.get("reverse", False))
    return _offer(site, sys._getframe(1), lambda: function(*arguments, **keywords))


def deal(items: Any, site: int) -> Any:
    if type(items) is not Deck:
        return items
    if sites.known[site].is_only_use and len(items) > MOST_KEPT_IN_ORDER:
        items.is_spoilt, items.is_dealt_anew = False, True
    if items.allows_short_cut():
        return _deal_as_a_search(items, site)
    return _deal_in_turn(items, site) if items.is_dealt_anew else items


def _deal_as_a_search(deck: Deck, site: int) -> Iterator[Any]:
    """While each item either ends the loop or changes nothing, only the first one dealt matters."""
    run, dead, entered = deck.run, sites.dead_names(site), len(chance.drawn)
    # What is read after the loop shows the order only if no item ends it.
    shows_last = not dead >= sites.loop_variables(site)
    dead |= sites.loop_variables(site)
    deck.is_spoilt = True
    place = retries.place_of(site, sys._getframe(1), entered)
    retries.arrive(run, (place, "start"), tuple, retries.MOST_STATES)
    first = run.draw(len(deck), deck.what)
    start, outer_start = run.last_round, run.goes_back_to
    # A replay must see what the run that it repeats saw, so it cannot skip the comparison.
    before = retries.state_of(run, sys._getframe(1), dead)
    yield deck.unplaced[first]
    has_drawn = len(chance.drawn) > entered + 1
    if has_drawn or before is None or before != retries.state_of(run, sys._getframe(1), dead):
        deck.be_thorough()
    if not run.is_sampling():
        retries.arrive(run, place, tuple, retries.MOST_STATES)
    # If one of the rest ends the loop, each that would was as likely to, as in a retry loop.
    run.goes_back_to = outer_start or start
    yield from deck.unplaced[:first] + deck.unplaced[first + 1 :]
    if shows_last:
        deck.be_thorough()
    deck.is_spoilt, run.goes_back_to = False, outer_start


def _deal_in_turn(deck: Deck, site: int) -> Iterator[Any]:
    """Orders that have dealt the same items, to the same effect, go on alike."""
    run, dead = deck.run, sites.dead_names(site)
    place = retries.place_of(site, sys._getframe(1), len(chance.drawn))
    left = list(range(len(deck)))
    if len(left) > 12 and not run.is_sampling():
        run.size = math.inf
    while left:
        yield deck.unplaced[left.pop(run.draw(len(left), deck.what, is_comparison=True))]
        frame = sys._getframe(1)

        def state() -> Optional[Hashable]:
            return retries.state_of(run, frame, dead, left)

        if not run.is_sampling():
            retries.arrive(run, place, state, MOST_DEALT_STATES)


def extreme(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    """`max` or `min` by a random key takes one draw, and not one for each comparison."""
    run = chance.current
    if function not in (max, min) or len(arguments) != 1 or run is None or run.is_sampling():
        return function(*arguments, **keywords)
    key = keywords.pop("key")
    pairs = [(key(item), item) for item in arguments[0]]
    ties = uniform.ties([pair[0] for pair in pairs], function)
    if not ties:
        return function(pairs, key=operator.itemgetter(0))[1] if pairs else function((), **keywords)
    winner = list(ties)[run.draw(len(ties), next(iter(ties.values())).what)]
    for index, other in ties.items():
        if index != winner:
            lower, upper = (other, ties[winner]) if function is max else (ties[winner], other)
            lower.put_under(upper)
    return pairs[winner][1]


def best(site: int, function: Callable[..., Any], items: Any, **keywords: Any) -> Any:
    """`max` or `min` gives the first of the items that tie, which may be any of them."""
    if type(items) is not Deck or function not in (max, min) or not items.allows_short_cut():
        return function(items, **keywords)
    run, frame = items.run, sys._getframe(1)
    before = retries.state_of(run, frame)
    keys = list(map(keywords.get("key") or (lambda item: item), items.unplaced))
    if before is None or before != retries.state_of(run, frame):
        items.be_thorough()
    top = function(keys)
    ties = [item for item, key in zip(items.unplaced, keys) if key is top or key == top]
    if any(key != key or isinstance(key, (set, frozenset)) for key in keys):
        items.be_thorough()
    items.is_spoilt = True
    return ties[run.draw(len(ties), items.what)]
