"""A script's keyboard and screen."""

import builtins
import io
import os
import sys
import time
from types import ModuleType
from typing import Any, Callable

from ..state import imports

MOST_BYTES = 1 << 16
CLEARING = ("clear", "cls", "cls||clear", "clear||cls", "reset", "tputclear", "")
# Waits for a line. It is not kept in the keyboard, which is part of the script's state.
_ask: list[Callable[[], str]] = []


class Keyboard(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self.typed = ""

    def readline(self, size: Any = -1, /) -> Any:
        if not self.typed:
            line = _ask[0]()
            self.typed = line + "\n"
        count = len(self.typed) if size is None or size < 0 else size
        line, self.typed = self.typed[:count], self.typed[count:]
        return line

    def read(self, size: Any = -1, /) -> Any:
        while size is None or size < 0:  # the end of the input never comes
            self.readline()
        return self.readline(size)

    def __next__(self) -> Any:
        return self.readline()

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def reconfigure(self, **_: Any) -> None:
        """Programs call it to set the encoding."""

    @property
    def buffer(self) -> Any:
        return _Bytes(self)


class _Bytes:
    def __init__(self, keyboard: Keyboard) -> None:
        self.keyboard = keyboard

    def readline(self, size: int = -1) -> Any:
        return self.keyboard.readline(size).encode()

    read = __next__ = readline

    def __iter__(self) -> "_Bytes":
        return self


def _input(prompt: Any = "", /) -> str:
    print(prompt, end="")
    del prompt  # once it is shown, it is no part of the state
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def _only_clears(command: Any) -> bool:
    words = command if isinstance(command, (list, tuple)) else [command]
    return "".join(map(str, words)).replace(" ", "") in CLEARING


def _skip_clearing(module: Any, name: str, result: Any) -> None:
    run = getattr(module, name)

    def running(*arguments: Any, **keywords: Any) -> Any:
        return result if arguments and _only_clears(arguments[0]) else run(*arguments, **keywords)

    setattr(module, name, running)


def _on_import(name: str, module: ModuleType) -> None:
    if name == "subprocess":
        _skip_clearing(module, "call", 0)
        _skip_clearing(module, "run", module.CompletedProcess("clear", 0))


def _sleep(seconds: Any, /) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")


def install(ask: Callable[[], str]) -> None:
    _ask.append(ask)
    sys.stdin = sys.__stdin__ = Keyboard()  # type: ignore[assignment]
    for stream in (sys.stdout, sys.stderr):
        getattr(stream, "reconfigure")(encoding="utf-8", line_buffering=True)
    setattr(builtins, "input", _input)
    setattr(time, "sleep", _sleep)
    _skip_clearing(os, "system", 0)
    imports.listeners.append(_on_import)


def new_screen() -> None:
    """A file of its own, since the copies of a script run side by side."""
    if hasattr(os, "memfd_create"):
        screen = os.memfd_create("screen")
    else:
        import tempfile

        screen, path = tempfile.mkstemp()
        os.unlink(path)
    os.dup2(screen, 1)
    os.dup2(screen, 2)
    os.close(screen)


def is_flooded() -> bool:
    return os.fstat(1).st_size > MOST_BYTES


def screen() -> str:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try:
            getattr(stream, "flush")()
        except (AttributeError, ValueError, RuntimeError):
            pass  # it is closed, or was interrupted in the midst of writing
    return os.pread(1, MOST_BYTES, 0).decode(errors="replace")
