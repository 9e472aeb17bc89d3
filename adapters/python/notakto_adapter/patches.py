"""Puts the adapter between the bot and every source of chance that it knows."""

import importlib.util
import sys
from types import ModuleType
from typing import Any, Callable

from . import outside, patch_clock, patch_entropy, patch_random, source


def _patch_numpy(_: ModuleType) -> None:
    """Not as `numpy.random` is imported, since the rest of NumPy may not be there yet."""
    from . import patch_numpy

    patch_numpy.install(importlib.import_module("numpy.random"))


def _patch_torch(module: ModuleType) -> None:
    from . import patch_torch

    patch_torch.install(module)


# Libraries that are patched only if the bot imports them.
_waiting: dict[str, Callable[[ModuleType], None]] = {
    "numpy": _patch_numpy,
    "torch": _patch_torch,
    "uuid": patch_entropy.install_in_uuid,
}


class _PatchOnImport:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> Any:
        patch = _waiting.pop(name, None)
        if patch is None:
            return None
        try:
            spec: Any = importlib.util.find_spec(name)
        finally:
            _waiting[name] = patch
        if spec is not None and spec.loader is not None:
            execute = spec.loader.exec_module

            def execute_and_patch(module: ModuleType) -> None:
                execute(module)
                if module.__name__ == name:
                    _waiting.pop(name)(module)

            spec.loader.exec_module = execute_and_patch
        return spec


def install() -> None:
    """Call it before the bot is loaded."""
    if id(_PatchOnImport) in map(id, sys.meta_path):
        return
    source.install()
    patch_random.install()
    patch_clock.install()
    patch_entropy.install()
    outside.install()
    for name in [name for name in _waiting if name in sys.modules]:
        _waiting.pop(name)(sys.modules[name])
    sys.meta_path.insert(0, _PatchOnImport)
