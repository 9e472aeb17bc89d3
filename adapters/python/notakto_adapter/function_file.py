"""Loads the function that FILE:FUNCTION names."""

import ast
import gc
import importlib
import io
import operator
import os
import sys
import types
from typing import Any, NoReturn

from . import flow, link, places, source, syntax

# While the bot loads, which each copy does. Collections take much of the time of building a table.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


class NoKeyboard(io.StringIO):
    def readline(self, size: Any = -1, /) -> NoReturn:
        link.refuse(
            "the file asks for input; put its game under `if __name__ == '__main__':`, or verify it "
            "as a console script, without :FUNCTION"
        )

    read = readline

    def reconfigure(self, **_: Any) -> None:
        """Programs call it to set the encoding."""


def advice_on(error: ImportError) -> str:
    return f"Install it for {sys.executable}, or activate the environment that has it"


def _import(path: str) -> types.ModuleType:
    folder, name = os.path.dirname(path), os.path.splitext(os.path.basename(path))[0]
    code, root, parts = source.code_of(path), folder, [name]
    nodes = syntax.walk(syntax.trees[path])
    is_relative = any(isinstance(each, ast.ImportFrom) and each.level for each in nodes)
    while os.path.exists(os.path.join(root, "__init__.py")) or (is_relative and root == folder):
        root, package = os.path.split(root)
        parts.insert(0, package)
    sys.path.insert(0, folder)
    sys.path += [each for each in (root, os.getcwd()) if each not in sys.path]
    if is_relative:
        return importlib.import_module(".".join(parts))
    # Under its own name, so that a helper that imports it gets the same variables.
    module = types.ModuleType(name if name not in sys.modules else f"{name}_as_a_bot")
    module.__file__ = path
    sys.modules[module.__name__] = module
    exec(code, vars(module))
    return module


def load(given_path: str, name: str) -> Any:
    path = os.path.abspath(given_path)
    places.claim(path)
    flow.set_entry(name.rpartition(".")[2], runs_main=False)
    sys.argv, sys.stdin = [given_path], NoKeyboard()
    thresholds = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        module = _import(path)
    except (Exception, SystemExit) as error:
        advice = f". {advice_on(error)}" if isinstance(error, ModuleNotFoundError) else ""
        link.refuse(f"{given_path} cannot be loaded: {type(error).__name__}: {error}{advice}")
    gc.set_threshold(*thresholds)
    try:
        function = operator.attrgetter(name)(module)
    except AttributeError:
        function = None
    if isinstance(function, type):
        link.refuse(f"{given_path} has no function {name}; for a class, name OBJECT.METHOD")
    if not callable(function):
        own = [
            key
            for key, value in vars(module).items()
            if isinstance(value, types.FunctionType) and value.__globals__ is vars(module)
        ]
        link.refuse(f"{given_path} has no function {name}; it defines {', '.join(own) or 'none'}")
    return function
