"""Sets the watch, and loads the bot's file."""

import importlib
import io
import operator
import os
import random
import re
import signal
import sys
import types
from typing import Any, NoReturn, Optional

from ..chance import generators, numbers, numpy_draws, sets
from ..state import caches, cpython, digest, guards, imports, scope, writes
from . import pipe, settings

PYTHON_2 = re.compile(
    rb"^\s*(?:(?:.*:\s*)?(?:print|exec) +[^\s(=]|except +[\w.]+ *, *\w+ *:|raise +\w+ *,)|\w <> \w",
    re.M,
)


class NoKeyboard(io.StringIO):
    def readline(self, size: Any = -1, /) -> NoReturn:
        pipe.refuse(
            f"the file asks for input ({scope.site()[1]}); put its game under "
            "`if __name__ == '__main__':`, or verify it as a console script, without :FUNCTION"
        )

    read = readline

    def reconfigure(self, **_: Any) -> None:
        """Programs call it to set the encoding."""


def seed_generators(seed: int) -> None:
    """Unless the bot has seeded them itself."""
    numpy_draws.seed_shared(seed)
    if scope.address(getattr(random, "_inst")) not in generators.seeded:
        random.seed(seed)


def prepare() -> None:
    """Before any of the bot's code. A plain run gets only what it takes to force its draws."""
    if not cpython.is_known():
        pipe.refuse(
            f"{sys.executable} cannot be watched; put an ordinary CPython, 3.9 or later, on the PATH"
        )
    seed_generators(int(settings.seed))
    generators.install()
    imports.listeners.append(numpy_draws.on_import)
    if not settings.plain:
        guards.install()
        sets.install()
        numbers.watch_errors()
        if cpython.IS_NEWER or not sets.is_seen():
            guards.unseen("", "it runs on a Python that is newer than notakto's adapter")
        caches.install()
        writes.install()
        imports.listeners.append(digest.remember_module)
    imports.install(is_guarding=not settings.plain)
    # Whatever Python loaded at its start, such as a hook for editable installs, is not the bot's.
    digest.own_modules.clear()


def advice_on(error: BaseException) -> str:
    return f"Install it for {sys.executable}, or activate the environment that has it"


def place_of(error: BaseException) -> str:
    trace, place = error.__traceback__, "outside the bot's files"
    while trace is not None:
        path = trace.tb_frame.f_code.co_filename
        if scope.owner(path) == "bot":
            place = f"{os.path.basename(path)}:{trace.tb_lineno}"
        trace = trace.tb_next
    return place


def is_python_2(error: BaseException) -> bool:
    if isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):
        with open(error.filename or "", "rb") as file:
            return bool(PYTHON_2.search(file.read()))
    return isinstance(error, NameError) and bool(re.search("'(raw_input|xrange)'", str(error)))


def why_it_cannot_load(path: str, error: BaseException) -> str:
    text = f"{path} cannot be loaded: {type(error).__name__}: {error}"
    if is_python_2(error):
        return (
            f"{text}\nThis is Python 2. If it plays at the console, run:\n"
            f"  notakto verify --console 'python2 {path}'"
        )
    return f"{text}. {advice_on(error)}" if isinstance(error, ModuleNotFoundError) else text


def new_module(name: str, path: str) -> tuple[types.CodeType, types.ModuleType]:
    code, module = imports.compile_file(os.path.abspath(path)), types.ModuleType(name)
    module.__file__ = code.co_filename
    sys.modules[name] = module
    imports.announce()
    return code, module


def _import(path: str) -> types.ModuleType:
    folder, name = os.path.dirname(path), os.path.splitext(os.path.basename(path))[0]
    root, parts = folder, [name]
    with open(path, "rb") as file:
        is_relative = re.search(rb"^\s*from +\.", file.read(), re.M)
    while os.path.exists(os.path.join(root, "__init__.py")) or (is_relative and root == folder):
        root, package = os.path.split(root)
        parts.insert(0, package)
    sys.path.insert(0, folder)
    sys.path += [each for each in (root, os.getcwd()) if each not in sys.path]
    if is_relative:
        with scope.Watching(True):
            return importlib.import_module(".".join(parts))
    # Under its own name, so that a helper that imports it gets the same variables.
    code, module = new_module(name if name not in sys.modules else f"{name}_as_a_bot", path)
    with scope.Watching(True):
        exec(code, vars(module))
    return module


def _never_loads(path: str, frame: Optional[types.FrameType]) -> NoReturn:
    """Names the statement of the file itself, which stays the same while a loop runs beneath it."""
    scope.is_watching, line = False, 0
    while frame is not None:
        if frame.f_code.co_filename == os.path.abspath(path):
            line = frame.f_lineno
        frame = frame.f_back
    pipe.refuse(
        f"{path} never finished loading: it was still at line {line}. Put its "
        "game or window loop under `if __name__ == '__main__':`. If it is only slow, raise --timeout"
    )


def load(path: str, name: str) -> Any:
    sys.argv, sys.stdin = [path], NoKeyboard()
    signal.signal(signal.SIGALRM, lambda _, frame: _never_loads(path, frame))
    signal.setitimer(signal.ITIMER_REAL, 0.85 * settings.timeout)
    try:
        module = _import(os.path.abspath(path))
    except (Exception, SystemExit) as error:
        pipe.refuse(why_it_cannot_load(path, error))
    signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        function = operator.attrgetter(name)(module)
    except AttributeError:
        function = None
    if isinstance(function, type):
        pipe.refuse(f"{path} has no function {name}; for a class, name OBJECT.METHOD")
    if not callable(function):
        own = [
            key
            for key, value in vars(module).items()
            if isinstance(value, types.FunctionType) and value.__globals__ is vars(module)
        ]
        pipe.refuse(f"{path} has no function {name}; it defines {', '.join(own) or 'none'}")
    return function


def start_program_again() -> NoReturn:
    """For a program that imports the adapter, and so was compiled before the watch was set."""
    program = sys.modules["__main__"]
    folder = os.path.dirname(os.path.abspath(sys.argv[0])) + os.sep
    for name, module in sorted(sys.modules.items()):
        path = str(getattr(module, "__file__", ""))
        if path.startswith(folder) and scope.owner(path) == "bot" and module is not program:
            guards.unseen(name, f"it imports {name} before notakto_bot")
    if not os.path.isfile(getattr(program, "__file__", "")):
        pipe.refuse("a program that imports notakto_bot must be a file")
    prepare()
    code, module = new_module("__main__", str(program.__file__))
    with scope.Watching(True):
        exec(code, vars(module))
    sys.exit()
