"""The objects in which a bot's state lies, each with a copy to compare it with and to restore."""

import marshal
from typing import Any, Callable, Hashable, Mapping, Optional

MISSING: Any = type("Missing", (), {})()


def are_same(a: Any, b: Any) -> bool:
    try:
        return a is b or (type(a) is type(b) and bool(a == b))
    except Exception:  # arrays have no one answer
        return False


class Holder:
    """One that can be compared, by what `probe` returns, but not restored."""

    def __init__(self, target: Any, probe: Callable[[], Any]) -> None:
        self.target, self.probe = target, probe
        # Tells it from the other holders, and is the same in every copy of the bot.
        self.label: Hashable = None
        # The variables through which it was reached, and how many containers deep in them it lies.
        self.names: dict[str, int] = {}
        # The slots that refer to it. None stands for any other reference.
        self.owners: list[Optional[tuple[Slots, Hashable]]] = []
        # It is part of a library's object, and the bot does not name it.
        self.is_internal = False
        self.is_of_library = False
        self.has_changed = False
        self.initial = self.saved = probe()

    def size(self) -> int:
        return len(self.saved) if hasattr(self.saved, "__len__") else 1

    def is_changed(self) -> bool:
        return not are_same(self.probe(), self.saved)

    def accept(self) -> None:
        self.saved = self.probe()

    def restore(self, state: Any) -> None:
        """Puts back `initial` or `saved`, where that can be done."""

    def can_be_restored(self) -> bool:
        return type(self).restore is not Holder.restore


def _is_frozen(value: Any) -> bool:
    """Whether it cannot change at any depth."""
    pending = [value]
    for each in pending:
        if type(each) in (tuple, frozenset):
            pending += each
        elif type(each) not in (int, bool, float, str, bytes, type(None)):
            return False
    return True


class Table(Holder):
    """A large container of plain data, which is quickest to compare as a whole."""

    def __init__(self, target: Any) -> None:
        super().__init__(target, self._digest)
        if self.saved is not None and _is_frozen(target):
            self.probe, self._bytes = lambda: self.initial, 0

    def _digest(self) -> Optional[int]:
        """None if it holds anything else."""
        try:
            data = marshal.dumps(self.target, 2)
        except ValueError:
            return None
        self._bytes = len(data)
        return hash(data)

    def size(self) -> int:
        return self._bytes // 16


class Items(Holder):
    """A list, a set or a deque."""

    def __init__(self, target: Any) -> None:
        kind = set if isinstance(target, set) else list
        super().__init__(target, lambda: kind(target))

    def restore(self, state: Any) -> None:
        self.target.clear()
        (self.target.update if isinstance(state, set) else self.target.extend)(state)


class Buffer(Holder):
    """An array, NumPy's or Python's."""

    def __init__(self, target: Any) -> None:
        super().__init__(target, lambda: memoryview(target).tobytes())

    def size(self) -> int:
        return len(self.saved) // 64 + 1

    def restore(self, state: Any) -> None:
        view = memoryview(self.target)
        if view.c_contiguous and not view.readonly and view.nbytes == len(state) > 0:
            view.cast("B")[:] = state


class Slots(Holder):
    """A dictionary, or else a scope, whose keys are the names of variables."""

    def __init__(self, target: Any, is_scope: bool) -> None:
        self.is_scope = is_scope
        super().__init__(target, lambda: dict(self.view()))

    def view(self) -> Mapping[Any, Any]:
        mapping: Mapping[Any, Any] = self.target
        return mapping

    def is_changed(self) -> bool:
        live = self.view()
        try:
            return self.saved != live or (not self.is_scope and list(live) != list(self.saved))
        except Exception:
            return True

    def changed_keys(self) -> list[Hashable]:
        live, saved = self.view(), self.saved
        found = [
            key
            for key, value in live.items()
            if value is not (old := saved.get(key, MISSING)) and not are_same(value, old)
        ]
        return found + [key for key in saved if key not in live]

    def put(self, key: Any, value: Any) -> None:
        if value is MISSING:
            self.target.pop(key, None)
        else:
            self.target[key] = value

    def restore(self, state: Any) -> None:
        if not self.is_scope:
            self.target.clear()
        live = self.view()
        for key in [key for key in live if key not in state]:
            self.put(key, MISSING)
        for key, value in state.items():
            if live.get(key, MISSING) is not value:
                self.put(key, value)


class Attributes(Slots):
    """Those of a class, of a closure's cell, or of an object with `__slots__`."""

    def __init__(self, target: Any, attributes: Optional[dict[str, str]] = None) -> None:
        self.attributes = attributes
        super().__init__(target, is_scope=True)

    def view(self) -> Mapping[Any, Any]:
        if self.attributes is None:
            return dict(vars(self.target))
        found = {}
        for name, attribute in self.attributes.items():
            try:
                found[name] = object.__getattribute__(self.target, attribute)
            except (AttributeError, ValueError):
                continue
        return found

    def put(self, key: Any, value: Any) -> None:
        kind: Any = type if self.attributes is None else object
        attribute = key if self.attributes is None else self.attributes[key]
        if value is MISSING:
            kind.__delattr__(self.target, attribute)
        else:
            kind.__setattr__(self.target, attribute, value)
