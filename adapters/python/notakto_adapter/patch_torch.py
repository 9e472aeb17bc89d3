"""Samples PyTorch's draws, none of which are listed."""

import sys
from types import ModuleType
from typing import Any, Callable

from . import chance, link, origins, places
from .chance import Run

FUNCTIONS = (
    "bernoulli multinomial normal poisson rand rand_like randint randint_like randn randn_like "
    "randperm"
).split()
METHODS = "bernoulli bernoulli_ exponential_ multinomial normal_ random_ uniform_".split()
AT_LOAD = "what PyTorch draws as the bot loads is seeded, or is replaced by saved weights"
FRACTIONS = 1 << 24


def _patched(torch: Any, name: str, real: Callable[..., Any]) -> Callable[..., Any]:
    what = f"torch.{name}"

    def call(*arguments: Any, **keywords: Any) -> Any:
        run, frame = chance.current, places.caller()
        if run is None:
            is_direct = places.is_own_file(sys._getframe(1).f_code.co_filename)
            if frame and is_direct and not origins.is_seeded(torch):
                link.note("chance", places.label(what, frame) + ", as the bot loads")
            elif frame:
                link.note("assumes", AT_LOAD)
        if run is None or frame is None or origins.is_seeded(torch):
            return real(*arguments, **keywords)
        run.give_up(what)
        (keywords.get("generator") or _real).manual_seed(run.fair_seed())
        result = real(*arguments, **keywords)
        if name == "rand" and getattr(result, "numel", int)() == 1 and not result.requires_grad:
            result.fill_(run.draw(FRACTIONS, what) / FRACTIONS)
        return result

    return call


class _real:
    manual_seed: Callable[[int], object]


def _watch_generator(torch: Any) -> None:
    """Dropout and the like draw by no function that can be patched, but they move the generator."""

    def state() -> bytes:
        return bytes(torch.get_rng_state().tolist())

    def around(run: Run) -> Callable[[], None]:
        if run.is_sampling():
            _real.manual_seed(run.fair_seed())
        before = state()

        def check() -> None:
            if state() != before and not run.is_sampling() and not origins.is_seeded(torch):
                run.give_up("PyTorch's generator")

        return check

    chance.watchers.append(around)


def install(torch: ModuleType) -> None:
    real_seed = getattr(torch, "manual_seed", lambda seed: None)
    setattr(_real, "manual_seed", staticmethod(real_seed))

    def manual_seed(seed: Any) -> Any:
        origins.note_seeding(torch)
        return real_seed(seed)

    setattr(torch, "manual_seed", manual_seed)
    for owner, names in ((torch, FUNCTIONS), (getattr(torch, "Tensor", None), METHODS)):
        for name in names:
            if hasattr(owner, name):
                setattr(owner, name, _patched(torch, name, getattr(owner, name)))
    if hasattr(torch, "get_rng_state"):
        _watch_generator(torch)
