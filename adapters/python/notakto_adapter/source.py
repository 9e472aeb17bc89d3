"""Loads the bot's own files, with the hooks that let its chance be listed."""

import ast
import functools
import gc
import importlib.machinery
import os
import types
from typing import Any, Iterator, Optional

from . import fingerprint, rewrite, syntax
from .places import is_own_file

__all__ = ["adopt_loaded_files", "code_of", "install", "is_own_file"]

_unhooked: set[str] = set()


@functools.cache
def code_of(path: str) -> types.CodeType:
    """Raises OSError and SyntaxError."""
    with open(path, "rb") as file:
        text = file.read()
    tree = ast.parse(text, path)
    syntax.add(path, tree)
    code: types.CodeType = compile(rewrite.with_hooks(tree), path, "exec", dont_inherit=True)
    return code


def install() -> None:
    loader = importlib.machinery.SourceFileLoader
    usual = loader.get_code

    def get_code(self: Any, name: str) -> Optional[types.CodeType]:
        return code_of(self.path) if is_own_file(self.path) else usual(self, name)

    setattr(loader, "get_code", get_code)
    rewrite.install()
    for module in fingerprint.own_modules():
        path = module.__file__ or ""
        if path.endswith(".py") and os.path.isfile(path):
            _unhooked.add(path)
            code_of(path)


def _nested(code: types.CodeType) -> Iterator[types.CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield constant
            yield from _nested(constant)


def adopt_loaded_files() -> None:
    """Gives the hooks to functions that were defined before `install`, as the main program's are."""
    twins: dict[tuple[str, str, int], list[types.CodeType]] = {}
    for module in fingerprint.own_modules():
        path = module.__file__ or ""
        if path in _unhooked:
            for code in _nested(code_of(path)):
                twins.setdefault((path, code.co_name, code.co_firstlineno), []).append(code)
    for function in gc.get_objects() if twins else ():
        if issubclass(type(function), types.FunctionType):
            old = function.__code__
            found = twins.get((old.co_filename, old.co_name, old.co_firstlineno), [])
            if len(found) == 1 and found[0].co_freevars == old.co_freevars:
                function.__code__ = found[0]
