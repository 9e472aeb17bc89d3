"""Tells the bot's own code from libraries and from the adapter, in files and on the stack."""

import functools
import os
import sys
from types import FrameType
from typing import Optional

PACKAGE = os.path.dirname(os.path.abspath(__file__)) + os.sep
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
# These draw on their caller's behalf. Other parts of the standard library draw for their own ends.
DRAWING_MODULES = {"random.py", "secrets.py", "uuid.py", "statistics.py"}

# The folder of a bot that is itself installed among libraries.
_homes: list[str] = []


def claim(path: str) -> None:
    """Counts this file and its package as the bot's own, wherever they lie."""
    if not is_own_file(path):
        folder = os.path.dirname(path)
        is_package = os.path.exists(os.path.join(folder, "__init__.py"))
        _homes.append(folder + os.sep if is_package else path)
        kind_of.cache_clear()


@functools.cache
def kind_of(path: str) -> str:
    """One of own, adapter, importer, drawing, standard, library and generated."""
    if path.startswith("<"):
        if path.startswith("<frozen"):
            return "importer" if "importlib" in path else "standard"
        return "generated"
    path = os.path.abspath(path)
    folder, name = os.path.split(path)
    if path.startswith(PACKAGE) or name in ("notakto_bot.py", "notakto_console.py"):
        return "adapter"
    if path.startswith(tuple(_homes)):
        return "own"
    if {"site-packages", "dist-packages"} & set(folder.split(os.sep)):
        return "library"
    if path.startswith(STANDARD_LIBRARY):
        return "drawing" if name in DRAWING_MODULES else "standard"
    return "own"


def is_own_file(path: Optional[str]) -> bool:
    return isinstance(path, str) and kind_of(path) == "own"


def caller() -> Optional[FrameType]:
    """The frame that wants the present draw: the bot's nearest, or else a library's.

    None if a library wants it as it is imported, or the standard library for its own ends.
    """
    frame: Optional[FrameType] = sys._getframe(1)
    library = None
    while frame is not None:
        kind = kind_of(frame.f_code.co_filename)
        if kind == "own":
            return frame
        if kind == "importer" or (kind == "standard" and library is None):
            return None
        if kind in ("library", "generated"):
            library = library or frame
        frame = frame.f_back
    return library


def nearest_own_frame() -> Optional[FrameType]:
    """None while a library is imported."""
    frame: Optional[FrameType] = sys._getframe(1)
    while frame is not None and (kind := kind_of(frame.f_code.co_filename)) != "own":
        frame = None if kind == "importer" else frame.f_back
    return frame


def label(what: str, frame: Optional[FrameType]) -> str:
    if frame is None:
        return what
    return f"{what} ({os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno})"
