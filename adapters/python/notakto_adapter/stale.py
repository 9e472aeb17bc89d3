"""Stands in for what an earlier move left in a variable, to learn whether the next move reads it."""

from typing import Any, Callable, Hashable

from . import chance


class Stale:
    """Overwriting it is no use of it, nor is adding to it. Any other use ends the run."""

    def __init__(self, real: Any, on_use: Callable[[], bool], revive: Callable[[], None]) -> None:
        """`on_use` tells whether the trial is still on. `revive` puts the real value back."""
        vars(self).update(_real=real, _on_use=on_use, _revive=revive, _written=set())

    def _use(self) -> Any:
        if self._on_use():
            raise chance.Stop
        return self._real

    def __getattribute__(self, name: str) -> Any:
        """`isinstance` asks for the class."""
        return type(self._use()) if name == "__class__" else object.__getattribute__(self, name)

    def __getattr__(self, name: str) -> Any:
        if name == "clear":
            self._renew()
        elif name in ("append", "add", "extend") and isinstance(self._real, (list, set)):
            return lambda item: None
        return getattr(self._real if self._is_fresh() else self._use(), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._use(), name, value)

    def _renew(self) -> None:
        self._written.add(Ellipsis)
        self._revive()

    def _is_fresh(self) -> bool:
        return Ellipsis in self._written

    def __iadd__(self, other: Any) -> Any:
        return self

    __isub__ = __iadd__

    def __setitem__(self, key: Any, value: Any) -> None:
        self._real[key] = value
        if isinstance(key, slice) or key is Ellipsis:
            return self._renew() if key in (slice(None), Ellipsis) else None
        self._written.add(key)
        if isinstance(self._real, list) and self._written.issuperset(range(len(self._real))):
            self._renew()

    def __getitem__(self, key: Hashable) -> Any:
        is_written = self._is_fresh() or (not isinstance(key, slice) and key in self._written)
        return (self._real if is_written else self._use())[key]


def identified(value: Any) -> Any:
    """For an operand of `is`, which asks the object nothing."""
    if type(value) is not Stale:
        return value
    return value._real if value._is_fresh() else value._use()


def _using(name: str) -> Callable[..., Any]:
    def method(self: Stale, *arguments: Any, **keywords: Any) -> Any:
        real = self._real if self._is_fresh() else self._use()
        return getattr(real, name)(*arguments, **keywords)

    return method


_OPERATORS = "add sub mul truediv floordiv mod divmod pow and or xor lshift rshift matmul".split()
for _name in [
    *_OPERATORS,
    *("r" + each for each in _OPERATORS),
    *"lt le gt ge eq ne hash bool len iter next reversed contains call delitem index int".split(),
    *"float round trunc floor ceil neg pos abs invert str repr format reduce_ex".split(),
]:
    setattr(Stale, f"__{_name}__", _using(f"__{_name}__"))
