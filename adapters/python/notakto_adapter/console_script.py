"""Runs a script afresh, types a game at it, and stops it at the next prompt."""

import ast
import contextlib
import importlib.machinery
import os
import re
import signal
import sys
import traceback
import types
from dataclasses import dataclass
from typing import (
    Any,
    Callable,
    Hashable,
    Iterable,
    Iterator,
    NoReturn,
    Optional,
    Sequence,
    TypeVar,
)

from . import chance, console_terminal, flow, link, places, rewrite, set_order, source, syntax
from .chance import Choices, Run
from .console_drawing import Drawing
from .console_names import Names
from .console_roles import shows_move
from .console_shuffles import Thorough
from .console_state import Observer, Snapshot, with_memos
from .console_terminal import WAITS_FOR_ENTER, Keyboard, Screen, Unplayable

T = TypeVar("T")

# The share of notakto's time-out that a run gets when it is not the one that was asked for.
PATIENCE = 0.8
MOST_PROMPTS_AFTER_STOP = 100
# Long chains of `elif` make deep syntax trees.
DEPTH_FOR_ANALYSIS = 8000


class Stalled(Exception):
    """A run that nobody asked for took too long."""


class _Recompiled(Exception):
    """The runs so far could not see all of the script's state."""


@dataclass
class Ending:
    """How a run ended. The screen holds what was shown after the last typed line."""

    screen: str = ""
    is_waiting: bool = False
    error: str = ""
    # The error lies in the set-up, and not in the play.
    is_unplayable: bool = False
    snapshot: Optional[Snapshot] = None
    # Its probability, if weights are wanted.
    share: float = 1.0


@dataclass(frozen=True)
class Wishes:
    # What the screen tells, for runs that are to be merged in a retry loop.
    meaning: Callable[[str], Hashable] = lambda screen: ()
    is_guarded: bool = True
    snapshot: bool = False
    parts: bool = False
    skips_drawing: bool = False


@contextlib.contextmanager
def _deep_recursion() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, DEPTH_FOR_ANALYSIS))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class Script:
    def __init__(self, path: str, move_pattern: "re.Pattern[str]", is_exact: bool) -> None:
        """With `is_exact`, snapshots cover all that is live, and a constant seed is honoured."""
        self.path, self.is_exact = os.path.abspath(path), is_exact
        places.claim(self.path)
        sys.path.insert(0, os.path.dirname(self.path))
        flow.may_show_move = lambda call: shows_move(call, move_pattern)
        try:
            with _deep_recursion():
                self.observer = Observer(Names(self.path), move_pattern)
                self._drawing = Drawing(self.observer.names)
        except (OSError, SyntaxError, ValueError) as error:
            link.refuse(f"the script cannot start: {error}")
        self._pauses_for_enter = any(
            isinstance(node, ast.Constant) and WAITS_FOR_ENTER.search(str(node.value))
            for node in self.observer.names.parent_of
        )
        self.may_skip_drawing = bool(self._drawing.calls) and not (
            is_exact or self._pauses_for_enter
        )
        self._hooked: dict[str, ast.Module] = {}
        self._codes: dict[str, types.CodeType] = {}
        self._own_modules: list[types.ModuleType] = []
        self._is_guarding = self._has_stalled = False
        for each in self.observer.names.modules:
            with contextlib.suppress(SyntaxError):  # the run that needs the file reports it
                self._code_of(each)
        console_terminal.install()
        self._take_over_imports()
        signal.signal(signal.SIGALRM, self._on_alarm)
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # for the adapter's own frames

    def _code_of(self, path: str) -> types.CodeType:
        if path not in self._codes:
            with _deep_recursion():
                if path not in self._hooked:
                    source.code_of(path)
                    self._hooked[path] = rewrite.with_hooks(syntax.trees[path])
                (tree,) = self.observer.pauses.rewritten(self._hooked[path], path)
                with_memos(tree)
                if self.may_skip_drawing:
                    self._drawing.make_skippable(tree, path)
                ast.fix_missing_locations(tree)
                self._codes[path] = compile(tree, path, "exec", dont_inherit=True)
        return self._codes[path]

    def _take_over_imports(self) -> None:
        """The script's own modules start afresh in each run, and are found only once."""
        loader = importlib.machinery.SourceFileLoader
        usual = loader.exec_module
        specs: dict[str, importlib.machinery.ModuleSpec] = {}

        def exec_module(this: Any, module: types.ModuleType) -> None:
            if not places.is_own_file(this.path):
                return usual(this, module)
            if module.__spec__ and sys.modules.get(module.__name__) is module:
                specs[module.__name__] = module.__spec__
            self._own_modules.append(module)
            exec(self._code_of(this.path), vars(module))

        setattr(loader, "exec_module", exec_module)
        finder: Any = types.SimpleNamespace(find_spec=lambda name, *_: specs.get(name))
        sys.meta_path.insert(0, finder)

    def _on_alarm(self, *_: Any) -> None:
        if self._is_guarding:
            self._has_stalled = True
            raise chance.Stop

    def endings(
        self, lines: Sequence[str], settled: Choices, wishes: Wishes
    ) -> Iterator[tuple[Ending, Choices]]:
        """One for each outcome of the script's chance. Raises Stalled."""
        lines = [*link.settings.opening, *lines]
        request = f"{lines}{settled}"

        def attempt(run: Run) -> tuple[Ending, Choices]:
            setattr(run.listing, "thorough", thorough)
            return self._run(run, lines, thorough, wishes), thorough.marks()

        is_listed = True
        while True:
            thorough = Thorough(settled)
            try:
                found = _outcomes(attempt, request, thorough.settled, is_listed, wishes.snapshot)
                for (ending, marks), choices, share in found:
                    ending.share = share
                    yield ending, (*marks, *choices) if choices else ()
                return
            except _Recompiled:
                continue
            except chance.Endless:
                yield Ending(error="the script can draw for ever, in a loop that no draw ends"), ()
                return
            except chance.Diverged:
                link.note(
                    "memory",
                    "the script drew differently when the same game was typed at it again, so it "
                    "keeps something outside its own variables, as in a file or a library",
                )
                is_listed = False

    def _run(self, run: Run, lines: Sequence[str], thorough: Thorough, wishes: Wishes) -> Ending:
        ending, screen, stale = Ending(), Screen(), set()
        main = types.ModuleType("__main__")
        main.__file__ = self.path
        prompts = 0

        def at_prompt() -> NoReturn:
            nonlocal prompts
            prompts += 1
            if prompts > MOST_PROMPTS_AFTER_STOP:
                link.refuse("the script cannot be stopped at its prompt: it swallows every error")
            if prompts == 1:
                self._is_guarding = False
                ending.screen, ending.is_waiting = screen.text(), True
                if wishes.snapshot:
                    stale.update(self._observe(run, ending, wishes))
            raise chance.Stop

        openings = len(link.settings.opening) if self._pauses_for_enter else None
        self._drawing.is_skipped = wishes.skips_drawing and self.may_skip_drawing and bool(lines)
        keyboard = Keyboard(lines, screen, at_prompt, openings, self._drawing.resume)
        thorough.turn = lambda: len(lines) - len(keyboard.left)
        run.honours_seeds = self.is_exact
        run.effects = lambda: len(keyboard.left) or (wishes.meaning(screen.text()),)
        with self._afresh(main, keyboard, screen, wishes.is_guarded):
            try:
                code = self._code_of(self.path)
                run.call(lambda: exec(code, vars(main)))
            except (SystemExit, chance.Stop):
                pass
            except BaseException as error:
                if not ending.is_waiting:
                    ending.error = _described(error)
                    ending.is_unplayable = isinstance(error, (ImportError, SyntaxError, Unplayable))
            self._is_guarding = False
            if not ending.is_waiting and not keyboard.left:
                ending.screen = screen.text()
        if set_order.WHAT in run.scratch:  # to show such a set is a draw
            self.may_skip_drawing = False
        if self._has_stalled:
            raise Stalled
        if stale:
            for path in stale:
                del self._codes[path]
            raise _Recompiled
        if run.is_repeat:
            raise chance.Stop
        return ending

    def _observe(self, run: Run, ending: Ending, wishes: Wishes) -> set[str]:
        """Returns the files that must be compiled again first."""
        frames = [
            frame
            for frame in reversed(run.frames(sys._getframe()))
            if places.kind_of(frame.f_code.co_filename) != "importer"
        ]
        if stale := self.observer.pauses.learn(frames):
            return stale
        if not frames or frames[0].f_globals is not vars(self._own_modules[0]):
            ending.snapshot = Snapshot(parts={"a thread of the script": None})
            return set()
        seeded = [
            generator.getstate() if hasattr(generator, "getstate") else id(run)
            for key, generator in run.scratch.items()
            if isinstance(key, tuple) and key[0] == "seeded"
        ]
        extra = (seeded, run.scratch.get(set_order.WHAT))
        with _deep_recursion():
            ending.snapshot = self.observer.snapshot(
                frames, self._own_modules, extra, self.is_exact, wishes.parts
            )
        return set()

    @contextlib.contextmanager
    def _afresh(
        self, main: types.ModuleType, keyboard: Keyboard, screen: Screen, is_guarded: bool
    ) -> Iterator[None]:
        link.busy()
        saved = sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"], sys.path[:]
        streams: Any = keyboard, screen, Screen()
        sys.stdin, sys.stdout, sys.stderr = streams
        sys.modules["__main__"], sys.argv = main, [self.path]
        self._own_modules, self._is_guarding, self._has_stalled = [main], is_guarded, False
        if is_guarded:
            signal.setitimer(signal.ITIMER_REAL, PATIENCE * link.settings.timeout, 0.05)
        try:
            yield
        finally:
            if is_guarded:
                signal.setitimer(signal.ITIMER_REAL, 0)
            for module in self._own_modules[1:]:
                sys.modules.pop(module.__name__, None)
            sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"], sys.path[:] = saved
            self.observer.forget_run()
            _forget_log_handlers()


def _outcomes(
    attempt: Callable[[Run], T], request: str, settled: Choices, is_listed: bool, is_played: bool
) -> Iterable[tuple[T, Choices, float]]:
    if not is_listed:
        drawn = list(chance.samples(attempt, request, settled))
        return [(*each, 1 / len(drawn)) for each in drawn]
    if link.settings.weights and is_played:
        return chance.weighed(attempt, request, settled)
    return ((*each, 1.0) for each in chance.outcomes(attempt, request, settled))


def _forget_log_handlers() -> None:
    """They would pile up, and write to the screens of earlier runs."""
    if logging := sys.modules.get("logging"):
        for logger in (logging.root, *logging.root.manager.loggerDict.values()):
            for handler in list(getattr(logger, "handlers", ())):
                logger.removeHandler(handler)
                handler.close()


def _described(error: BaseException) -> str:
    if isinstance(error, Unplayable):
        return str(error)
    own = [
        f" ({os.path.basename(frame.f_code.co_filename)}:{line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if places.is_own_file(frame.f_code.co_filename)
    ]
    return f"{type(error).__name__}: {error}".rstrip(": ") + "".join(own[-1:])
