"""The screen and keyboard that a script gets in place of real ones."""

import builtins
import getpass
import io
import os
import re
import subprocess
import sys
import time
from typing import Any, Callable, NoReturn, Optional, Sequence

from .places import is_own_file

ESCAPES = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|c)")
WAITS_FOR_ENTER = re.compile(
    r"(?:press|hit) \W?(?:enter|return|any key)\W?"
    r"(?: to (?:continue|proceed|go on|start|begin|see|let)| for the |\W*$)",
    re.IGNORECASE,
)
ASKS_FOR_MOVE = re.compile(r"(?:type|then|and|your move)\b", re.IGNORECASE)
SCREEN_COMMANDS = re.compile(r"\s*(?:cls|clear|color|title|chcp|mode|pause|tput|reset|$)")


class Unplayable(BaseException):
    """The script cannot be played as it is set up. No `except Exception` hides it."""


class _Bytes(io.BytesIO):
    def close(self) -> None:
        """A script that wraps stdout anew lets the old wrapper close it."""

    def readable(self) -> bool:
        """A wrapper that cannot read is quicker to write to."""
        return False


class Screen(io.TextIOWrapper):
    def __init__(self) -> None:
        self._bytes = _Bytes()
        super().__init__(self._bytes, encoding="utf-8", errors="replace")

    def _flush(self) -> None:
        for stream in (self, sys.stdout):
            try:
                stream.flush()
            except (ValueError, AttributeError):
                continue  # the script has detached or replaced it

    def text(self) -> str:
        self._flush()
        text = self._bytes.getvalue().decode(errors="replace")
        return ESCAPES.sub("", text) if "\x1b" in text else text

    def wipe(self) -> None:
        self._flush()
        self._bytes.seek(0)
        self._bytes.truncate()


class Keyboard(io.TextIOBase):
    """Types the lines, and calls `at_prompt` when the script wants one more."""

    encoding = "utf-8"

    def __init__(
        self,
        lines: Sequence[str],
        screen: Screen,
        at_prompt: Callable[[], NoReturn],
        presses_enter_after: Optional[int],
        on_last_line: Callable[[], None],
    ) -> None:
        self._on_last_line = on_last_line
        self.left = list(reversed(lines))
        self._screen, self._at_prompt, self._count = screen, at_prompt, len(lines)
        self._presses_enter_after = presses_enter_after
        self._seen = 0

    def readline(self, size: Any = -1, /) -> Any:
        if self._presses_enter_after is not None and self._is_only_pausing():
            return "\n"
        if not self.left:
            self._at_prompt()
        if len(self.left) == 1:
            self._on_last_line()
            self._screen.wipe()
            self._seen = 0
        return self.left.pop() + "\n"

    def _is_only_pausing(self) -> bool:
        text = self._screen.text()
        prompt, self._seen = text[self._seen :].strip().rpartition("\n")[2], len(text)
        if self._count - len(self.left) < (self._presses_enter_after or 0):
            return False
        return bool(WAITS_FOR_ENTER.search(prompt)) and not ASKS_FOR_MOVE.search(prompt)

    def read(self, size: Any = -1, /) -> NoReturn:
        raise Unplayable("the script must read stdin a line at a time, as input() does")

    def readlines(self, hint: int = -1, /) -> NoReturn:
        self.read()

    def readable(self) -> bool:
        return True

    def reconfigure(self, **_: Any) -> None:
        """Scripts call it to set the encoding."""

    @property
    def buffer(self) -> "_KeyboardBytes":
        return _KeyboardBytes(self)


class _KeyboardBytes(io.BufferedIOBase):
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard

    def readline(self, size: Any = -1, /) -> bytes:
        return str(self._keyboard.readline()).encode()

    read1 = readline

    def read(self, size: Any = -1, /) -> NoReturn:
        self._keyboard.read()

    def readable(self) -> bool:
        return True


def is_keyboard(value: Any) -> bool:
    return isinstance(value, (Keyboard, _KeyboardBytes)) or value is sys.stdin


def _unless_it_clears(real: Callable[..., Any], result: Any) -> Callable[..., Any]:
    def call(command: Any, *arguments: Any, **keywords: Any) -> Any:
        words = command if isinstance(command, (list, tuple)) else [command]
        if SCREEN_COMMANDS.match(" ".join(map(str, words)).replace("cmd /c", "")):
            return result
        return real(command, *arguments, **keywords)

    return call


def install() -> None:
    """Takes out what a script does for a person's sake."""
    setattr(time, "sleep", lambda seconds: None)
    setattr(os, "system", _unless_it_clears(os.system, 0))
    finished = subprocess.CompletedProcess("", 0, "", "")
    for name, result in [("run", finished), ("call", 0), ("check_call", 0)]:
        setattr(subprocess, name, _unless_it_clears(getattr(subprocess, name), result))
    setattr(getpass, "getpass", builtins.input)
    setattr(os, "get_terminal_size", lambda *_: os.terminal_size((80, 24)))
    real_exit = os._exit

    def exit_at_once(status: int) -> NoReturn:
        if is_own_file(sys._getframe(1).f_code.co_filename):
            raise SystemExit(status)
        real_exit(status)

    setattr(os, "_exit", exit_at_once)
