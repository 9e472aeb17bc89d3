"""Whose code is running: the bot's own, a library's (Python's or NumPy), or the adapter's."""

import os
import sys
from types import FrameType
from typing import Any, Optional, cast

_ADAPTERS = os.path.abspath(os.path.join(__file__, "../../../..")) + os.sep
_ADAPTER = (_ADAPTERS + "python" + os.sep, _ADAPTERS + "notakto_")
_STANDARD = os.path.dirname(os.__file__) + os.sep
_COMPILED = os.sep + "lib-dynload" + os.sep

# Whether the bot's code is running, so that what is touched and drawn counts.
is_watching = False
# Until the first move, or a script's first prompt.
is_loading = True
# How often the bot has touched something that is not known to be pure.
touches = 0
# The folder of NumPy, once it is imported.
library_folders: list[str] = []
_owners: dict[str, str] = {}

# Set to unguarded copies once there are guards.
frame_at = sys._getframe
address = id


class Watching:
    """`with Watching(False):` is for the adapter's own work in the midst of a move."""

    def __init__(self, is_on: bool) -> None:
        self.other = is_on

    def __enter__(self, *_: Any) -> None:
        global is_watching
        is_watching, self.other = self.other, is_watching

    __exit__ = __enter__


def is_installed(path: str) -> bool:
    return "-packages" + os.sep in path


def owner(path: str) -> str:
    if path not in _owners:
        is_standard = path.startswith(_STANDARD) and not is_installed(path)
        if path.startswith(_ADAPTER):
            _owners[path] = "adapter"
        elif is_standard or _COMPILED in path or path.startswith(("<frozen ", *library_folders)):
            _owners[path] = "library"
        else:
            _owners[path] = "library" if path in ("built-in", "frozen") else "bot"
    return _owners[path]


def owner_of_module(module: Any) -> str:
    names = getattr(module, "__dict__", {})
    origin = names.get("__file__") or getattr(names.get("__spec__"), "origin", None)
    if isinstance(origin, str):
        return owner(origin)
    is_part = str(names.get("__name__")).startswith(("_cython", "cython_", "pyexpat.", "numpy."))
    return "library" if is_part else "bot"


def package_of(frame: FrameType) -> str:
    """Empty for the bot's own code, whatever that is called."""
    if owner(frame.f_code.co_filename) == "bot":
        return ""
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def site(frame: Optional[FrameType] = None) -> tuple[str, str]:
    """The library function that the bot is calling, if it is in Python; and where it calls it."""
    called, frame = "", frame or frame_at(1)
    while frame is not None:
        code = frame.f_code
        whose = owner(code.co_filename)
        if whose == "bot" and not code.co_filename.startswith("<"):
            return called, f"{code.co_filename.rpartition(os.sep)[2]}:{frame.f_lineno}"
        if whose == "library":
            called = f"{frame.f_globals.get('__name__')}.{code.co_name}"
        frame = frame.f_back
    return "", "outside the bot's files"


def installed_package() -> str:
    """The package whose code is running, if the bot has called or imported an installed one."""
    package, frame = "", cast(Optional[FrameType], frame_at(1))
    while frame is not None:
        path = frame.f_code.co_filename
        if owner(path) == "bot" and not path.startswith("<"):
            if not is_installed(path):
                break
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
        frame = frame.f_back
    return package


def describe(name: str) -> str:
    """As in `random.choice (bot.py:8)`."""
    called, place = site()
    return f"{called or name} ({place})"
