"""What the copies of a function have learnt of its state.

One copy may be asked what sets a variable, and another what reads it. Before a proof every request
is asked again, of copies that start after the first have ended, and so know all that those saw.
"""

from typing import Any, Hashable, Iterable

from . import link
from .shared_file import SharedFile


class Peers:
    """The topics are "scratch" variables, "suspects" by name, "written" files and "answers"."""

    def __init__(self) -> None:
        self._file = SharedFile(link.settings.shared_file)
        self._facts: dict[str, dict[Hashable, None]] = {}

    def heard(self, topic: str) -> list[Any]:
        for about, facts in self._file.news():
            self._facts.setdefault(about, {}).update(dict.fromkeys(facts))
        return list(self._facts.get(topic, ()))

    def tell(self, topic: str, facts: Iterable[Hashable]) -> None:
        if fresh := set(facts).difference(self.heard(topic)):
            self._file.append((topic, fresh))
