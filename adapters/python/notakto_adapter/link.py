"""The adapter's end of the pipe: settings and requests in, replies and notes out."""

import _thread
import json
import os
import sys
from os import _exit
from time import monotonic, sleep
from typing import Any, Iterator, NoReturn, Optional

MOST_NOTE_BYTES = 2000


class Settings:
    """Without NOTAKTO_ADAPTER the game is unknown, and `rows` is 0."""

    def __init__(self, given: dict[str, Any]) -> None:
        self.takes_notes = bool(given)
        self.rows: int = given.get("rows", 0)
        self.columns: int = given.get("columns", 0)
        self.boards: int = given.get("boards", 0)
        self.lines: list[list[int]] = given.get("lines", [])
        self.dead_boards: str = given.get("dead_boards", "filled")
        self.memory: str = given.get("memory", "none")
        self.seed: str = given.get("seed", "0")
        self.timeout: float = given.get("timeout", 10)
        self.first_cell: int = given.get("first_cell", 0)
        self.ignore: list[str] = list(given.get("ignore", []))
        self.weights: bool = given.get("weights", False)
        self.shared_file: Optional[str] = given.get("shared_file")
        self.move_pattern: Optional[str] = given.get("move_pattern")
        self.opening: list[str] = given.get("opening", [])


# Taken out of the environment, since a program that the bot starts is not talking to notakto.
settings = Settings(json.loads(os.environ.pop("NOTAKTO_ADAPTER", "") or "{}"))

# Descriptors of the real stdin and stdout.
incoming, outgoing = 0, 1
# Lines that are not yet written. Whoever adds to them calls `flush` before waiting for input.
pending: list[str] = []
_writing = _thread.allocate_lock()
_early_notes: list[tuple[str, str]] = []
_noted: set[str] = set()
_sent: set[tuple[str, str]] = set()
_last_sign_of_life = monotonic()


def connect(name: str) -> None:
    """From now on the bot reads nothing from stdin, and its stdout goes to stderr."""
    global incoming, outgoing
    if outgoing != 1:
        return
    incoming, outgoing = os.dup(0), os.dup(1)
    os.dup2(2, 1)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    note("adapter", name)
    ignore(settings.ignore)
    for kind, text in _early_notes:
        note(kind, text)
    os.register_at_fork(before=flush, after_in_child=_renew_lock)


def _renew_lock() -> None:
    global _writing
    _writing = _thread.allocate_lock()


def ignore(names: list[str]) -> None:
    """Takes the user's word for these variables or files."""
    names = [name for name in names if name]
    settings.ignore += [name for name in names if name not in settings.ignore]
    if names:
        note("assumes", f"no move depends on what the bot leaves in {','.join(names)} (--ignore)")


def batches() -> Iterator[list[str]]:
    """The requests that have arrived so far, each time that there are any."""
    rest = ""
    while chunk := os.read(incoming, 1 << 16):
        *lines, rest = (rest + chunk.decode(errors="replace")).split("\n")
        yield lines
    if rest:
        yield [rest]


def requests() -> Iterator[str]:
    for batch in batches():
        yield from batch


def flush() -> None:
    with _writing:
        lines = pending[:]
        del pending[: len(lines)]
        data = "\n".join([*lines, ""]).encode(errors="replace")
        try:
            while data:
                data = data[os.write(outgoing, data) :]
        except BrokenPipeError:
            _exit(0)


def flush_in_background() -> None:
    """So that earlier replies get out if the bot hangs or exits, and the right request is blamed."""

    def keep_flushing() -> None:
        while True:
            sleep(min(0.05, settings.timeout / 20))
            flush()

    def flush_and_exit(status: int) -> None:
        flush()
        _exit(status)

    _thread.start_new_thread(keep_flushing, ())
    setattr(os, "_exit", flush_and_exit)


def reply(line: str) -> None:
    pending.append(line)
    flush()


def was_noted(kind: str) -> bool:
    return kind in _noted


def note(kind: str, text: str = "") -> None:
    """Sends a note, or does what stands for it where notakto takes none."""
    if outgoing == 1 and kind != "error":
        _early_notes.append((kind, text))
        return
    _noted.add(kind)
    text = " ".join(text.split())
    text = text.encode(errors="replace")[:MOST_NOTE_BYTES].decode(errors="ignore")
    if kind in ("assumes", "limit", "chance", "memory"):
        if (kind, text) in _sent:
            return
        _sent.add((kind, text))
    if settings.takes_notes:
        reply(f"!notakto {kind} {text}".rstrip())
    elif kind == "assumes":
        _tell(f"notakto-assumes: It is taken that {text}.")
    elif kind == "limit":
        _tell(f"notakto-assumes: {text}")
    elif kind == "chance":
        refuse(f"the bot's chance cannot be listed: {text}")
    elif kind == "memory":
        refuse(text)
    elif kind == "may-resign":
        refuse("the bot may move or resign by chance, which one reply cannot say")
    elif kind == "crash":
        flush()
        _tell(text)
        _exit(1)


def busy() -> None:
    """Call it between runs of the bot, as often as you like."""
    global _last_sign_of_life
    if monotonic() - _last_sign_of_life > settings.timeout / 20:
        _last_sign_of_life = monotonic()
        note("busy")


def refuse(cause: str) -> NoReturn:
    """Ends the verification with exit code 2. No `except` in the bot can swallow it."""
    flush()
    note("error", cause)
    _tell("\nnotakto-error: " + " ".join(cause.split()))
    _exit(2)


def finish() -> None:
    note("end")


def _tell(line: str) -> None:
    print(line, file=sys.__stderr__, flush=True)
