"""Watches what a bot does outside its variables: files, the environment, programs and threads."""

import contextlib
import os
import stat
import sys
from typing import Any, Callable, Iterable, Iterator, Optional

from . import link, origins, places

OTHER_PROGRAMS = "the programs that the bot starts or talks to neither draw nor remember"
THREADS = "no move depends on the timing of the bot's threads"
C_LIBRARIES = "the C libraries that the bot calls neither draw nor remember"
ASSUMED = {
    **dict.fromkeys(
        "subprocess.Popen os.system os.fork os.posix_spawn os.spawn socket.connect".split(),
        OTHER_PROGRAMS,
    ),
    **dict.fromkeys(["_thread.start_new_thread", "_thread.start_joinable_thread"], THREADS),
    "ctypes.dlopen": C_LIBRARIES,
}
DEVICES_OF_CHANCE = ("/dev/urandom", "/dev/random")

_stat = os.stat
# Each file that the bot has looked at, with its size and time when it first did.
_read: dict[str, object] = {}
_listed: set[str] = set()
_written: set[str] = set()
_written_while_loading: set[str] = set()
_environment: set[str] = set()
_assumed: set[str] = set()
_is_loading = False


def _signature(path: str) -> object:
    try:
        status = _stat(path)
    except (OSError, ValueError):
        return None
    return (status.st_size, status.st_mtime_ns) if stat.S_ISREG(status.st_mode) else None


def _path(given: Any) -> Optional[str]:
    if not isinstance(given, (str, bytes, os.PathLike)):
        return None
    path = os.path.abspath(os.fsdecode(given))
    is_code = path.endswith((".py", ".pyc")) or "__pycache__" in path
    return None if is_code or path.startswith(("/dev/null", "/dev/std", "/dev/tty")) else path


def _is_logging() -> bool:
    """A log's handler looks at its file to rotate it."""
    frame: Any = sys._getframe()
    while frame and not places.is_own_file(frame.f_code.co_filename):
        if str(frame.f_globals.get("__name__")).split(".")[0] in ("logging", "tempfile"):
            return True
        frame = frame.f_back
    return False


def _reads(given: Any, *_: Any) -> None:
    path = _path(given)
    if path and path not in _read and not _is_logging():
        _read[path] = _signature(path)


def _lists(given: Any) -> None:
    if (path := _path(given or ".")) and not _is_logging():
        _listed.add(path)


def _writes(*paths: Any) -> None:
    for path in filter(None, map(_path, paths[:2])):
        (_written_while_loading if _is_loading else _written).add(path)


def _opens(given: Any, mode: Any, flags: int) -> None:
    if given in DEVICES_OF_CHANCE:
        link.note("chance", places.label(given, places.nearest_own_frame()))
    access = flags & os.O_ACCMODE
    if access != os.O_WRONLY or flags & os.O_EXCL:
        _reads(given)
    if access == os.O_WRONLY or (access == os.O_RDWR and flags & os.O_TRUNC):
        _writes(given)


def _sets_variable(name: Any, *_: Any) -> None:
    if not _is_loading:
        _environment.add(os.fsdecode(name))


HANDLERS: dict[str, Callable[..., None]] = {
    "open": _opens,
    "sqlite3.connect": _reads,
    "os.stat": _reads,
    "os.listdir": _lists,
    "os.scandir": _lists,
    "os.remove": _writes,
    "os.rename": _writes,
    "os.truncate": _writes,
    "os.putenv": _sets_variable,
    "os.unsetenv": _sets_variable,
}
WATCHED = frozenset({*HANDLERS, *ASSUMED})
_pauses: list[None] = []


@contextlib.contextmanager
def paused() -> Iterator[None]:
    """For what the adapter itself does."""
    _pauses.append(None)
    try:
        yield
    finally:
        _pauses.pop()


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in WATCHED and not _pauses and places.nearest_own_frame():
        if event in HANDLERS:
            HANDLERS[event](*arguments)
        else:
            _assumed.add(ASSUMED[event])


def install() -> None:
    def watched_stat(path: Any, *arguments: Any, **keywords: Any) -> Any:
        """`os.path.exists` and its like raise no audit event."""
        _audit("os.stat", (path,))
        return _stat(path, *arguments, **keywords)

    patch = origins.Patch(_stat, watched_stat)
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        if _stat in able:
            able.add(patch)
    setattr(os, "stat", patch)
    sys.addaudithook(_audit)


def set_loading(is_loading: bool) -> None:
    """What the bot writes as it loads is the same for every game."""
    global _is_loading
    _is_loading = is_loading
    _read.update((path, _signature(path)) for path in _read)


def uses_other_programs() -> bool:
    return bool(_assumed)


def has_written(path: Any) -> bool:
    return _path(path) in _written


def written() -> set[str]:
    return set(_written)


def findings(written_by_others: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Notes, as kind and text, for all that has been seen so far."""
    _written.update(written_by_others)
    found = [("assumes", text) for text in sorted(_assumed)]
    kept = {name: f"the environment variable {name}" for name in _environment}
    for path in [*_read, *(each for each in _written if os.path.dirname(each) in _listed)]:
        name = os.path.basename(path)
        if path in _written or _read[path] != _signature(path):
            kept[name] = f"the file {name}"
        elif path in _written_while_loading:
            found.append(("assumes", f"the file {name} is only a cache"))
    for name in sorted(kept.keys() - set(link.settings.ignore)):
        found.append(
            ("memory", f"the bot changes {kept[name]}, and can read it back. {advice(name)}")
        )
    return found


def advice(name: str) -> str:
    return (
        "Keep what it must remember in a token (--memory token); or, if no move depends on it, "
        f"give --ignore {name}"
    )
