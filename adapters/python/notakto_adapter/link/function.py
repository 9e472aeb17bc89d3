"""Answers notakto's requests by calling a function."""

import gc
import sys
from time import monotonic
from typing import Any, Callable, Hashable, NamedTuple, Optional

from ..chance import generators, runs, sets
from ..chance.explorer import Explorer, Found
from ..chance.runs import Listing, Run
from ..state import caches, scope
from ..state.memory import Entries, Memory
from . import answers, loader, pipe, settings

# So many answers are looked at for a mistake in the set-up.
FIRST_ANSWERS = 20
# So many replies are written one by one. After that a thread writes them, in batches.
PROMPT_REPLIES = 600
MOST_GAME_STATES = 30_000


class Outcome(NamedTuple):
    moves: tuple[tuple[str, Optional[float]], ...] = ()
    crash: str = ""


class Server:
    """Runs the bot unchanged."""

    def __init__(self, choose: Callable[..., Any], path: str, name: str) -> None:
        self.choose, self.path, self.name = choose, path, name
        self.asked = 0
        self._error: Optional[BaseException] = None
        self._has_moved = self._has_tried_wrappers = False

    def call(self, request: str, run: Optional[Run]) -> Outcome:
        arguments = answers.arguments_of(request)
        generators.forget_seeds()
        runs.current, scope.is_watching = run, run is not None
        try:
            result = self.choose(*arguments)
            if result is None and not self._has_moved:
                self._require_result(arguments[0], request)
            return Outcome(tuple(answers.moves_of(result, request).items()))
        except answers.Misfit as misfit:
            scope.is_watching = False
            self._try_wrappers(str(misfit))
            pipe.refuse(str(misfit))
        except (Exception, SystemExit) as error:
            scope.is_watching, self._error = False, error
            return Outcome(crash=f"{type(error).__name__}: {error}")
        finally:
            runs.current, scope.is_watching = None, False

    def _require_result(self, boards: list[Any], request: str) -> None:
        marks = sum(board.count(1) for board in boards if type(board) is list)
        if marks == request.split()[0].count("X") + 1:
            pipe.refuse("the bot marks the board and returns nothing; it must return its move")
        code = getattr(self.choose, "__code__", None)
        if code is not None and "print" in code.co_names:
            with scope.Watching(False):
                if not _returns_something(code):
                    pipe.refuse("the bot prints and returns nothing; it must return its move")

    def _try_wrappers(self, complaint: str = "") -> None:
        from .wrappers import Fitter

        self._has_tried_wrappers = True
        Fitter(self.choose, self.path, self.name).refuse_if_one_fits(complaint)

    def check_set_up(self, request: str, outcome: Outcome) -> None:
        error = self._error if outcome.crash else None
        if isinstance(error, ImportError):
            pipe.refuse(
                f"the bot cannot import what it needs: {outcome.crash}. {loader.advice_on(error)}"
            )
        if isinstance(error, FileNotFoundError) and not self._has_moved:
            pipe.refuse(f"the bot cannot find a file that it needs: {outcome.crash}")
        if self.asked < FIRST_ANSWERS and not self._has_tried_wrappers:
            cells = {answers.cell_of(move) for move, _ in outcome.moves} - {None}
            if not outcome.moves or not cells <= set(answers.legal_moves(request)):
                self._try_wrappers()
        self._has_moved = self._has_moved or bool(outcome.moves)

    def send(self, request: str, outcomes: dict[Any, float]) -> None:
        for outcome in outcomes:
            self.check_set_up(request, outcome)
        played = [(dict(each.moves), chance) for each, chance in outcomes.items() if not each.crash]
        if settings.weights:
            moves = answers.blend(played, request)
        elif len(played) == 1:
            moves = played[0][0]
        else:
            moves = {move: None for each, _ in played for move in each if each[move] != 0}
        crashes = [outcome.crash for outcome in outcomes if outcome.crash]
        if crashes:
            _print_traceback(self._error)
            pipe.note("crash", crashes[0])
        if moves and not all(each for each, _ in played):
            pipe.note("may-resign")
        pipe.pending.append(answers.reply_of(moves))

    def answer(self, request: str) -> None:
        request, is_forced, script = (
            request.partition(" @") if self._is_forced(request) else (request, "", "")
        )
        run = Run(forced=runs.parse_script(script)) if is_forced else None
        self.send(request, {self.call(request, run): 1})

    @staticmethod
    def _is_forced(request: str) -> bool:
        return request.count(" ") > {"last-move": 1, "token": 2}.get(settings.memory, 0)

    def answer_quickly(self, requests: list[str]) -> int:
        """How many of them could be answered by a short cut."""
        return 0

    def serve(self) -> None:
        for batch in pipe.batches():
            done = 0
            while done < len(batch):
                done += self.answer_quickly(batch[done:]) if self.asked > PROMPT_REPLIES else 0
                if done < len(batch):
                    self.answer(batch[done])
                    self.asked, done = self.asked + 1, done + 1
                if self.asked <= PROMPT_REPLIES:
                    pipe.flush()
                if self.asked == PROMPT_REPLIES:
                    self.asked += 1
                    pipe.flush_in_background()
            pipe.flush()


class Watcher(Server):
    """Lists every answer, and accounts for the bot's state."""

    def __init__(self, choose: Callable[..., Any], path: str, name: str) -> None:
        super().__init__(choose, path, name)
        if not settings.is_small:
            sets.use_shortcuts(False)
        self.memory, self.explorer = Memory(choose), Explorer()
        self.requests: dict[str, None] = {}
        self.can_hurry = not settings.is_small and settings.memory == "none"
        self._lines: dict[Any, str] = {}
        runs.digest_of_run = lambda frame: self.memory.digest_of_run(frame, Server.call.__code__)

    def explore(
        self,
        request: str,
        start: Optional[Entries] = None,
        after: Optional[list[tuple[Outcome, Entries]]] = None,
    ) -> dict[Hashable, Found]:
        memory = self.memory

        def attempt(run: Run) -> Outcome:
            memory.rewind(start)
            outcome = self.call(request, run)
            memory.after(run)
            if after is not None:
                after.append((outcome, memory.entries()))
            pipe.busy()
            return outcome

        self.explorer.has_given_up |= not memory.is_accounted_for
        return self.explorer.outcomes(attempt, request)

    def answer(self, request: str) -> None:
        if settings.is_small:
            self.requests[request] = None
        found: dict[Any, Found] = self.explore(request)
        for outcome, (_, run) in found.items() if settings.draws else ():
            names = [
                move if answers.cell_of(move) or "." in move else "crash"
                for move, _ in outcome.moves
            ]
            for name in (names or ["crash" if outcome.crash else "resign"]) if run.draws else ():
                pipe.note(
                    "draws", f"{name} {run.script() if run.can_be_forced else '-'} {run.words()}"
                )
        self.send(request, {outcome: each.chance for outcome, each in found.items()})

    def _line_for(self, result: Any, request: str) -> str:
        """The reply for whole numbers, or pairs of them, is worked out once."""
        is_list = type(result) is list and {int, tuple}.issuperset(map(type, result))
        key = (list, *result) if is_list else result if type(result) in (int, tuple) else None
        if key is None or key not in self._lines:
            moves = answers.moves_of(result, request)
            line = answers.reply_of(
                answers.blend([(moves, 1)], request) if settings.weights else moves
            )
            if key is None or len(self._lines) > 100_000:
                return line
            self._lines[key] = line
        return self._lines[key]

    def answer_quickly(self, requests: list[str]) -> int:
        """One plain call for each, until a move draws, fails or changes something."""
        if not self.can_hurry:
            return 0
        choose, cells, lines, reply = self.choose, answers.cells, self._lines, pipe.pending.append
        snapshot, seeded, draws = self.memory.snapshot, generators.seeded, caches.draws
        is_same, watched, drawn, count = snapshot.glance(), len(snapshot.quick), draws[0], 0
        generators.forget_seeds()
        run = runs.current = Run(Listing())
        scope.is_watching = True
        try:
            for request in requests:
                result = choose([cells[board][:] for board in request.split("+")])
                line = lines.get(result) if type(result) is tuple or type(result) is int else None
                line = line or self._line_for(result, request)
                if draws[0] != drawn or seeded:
                    self.can_hurry = False
                    break
                reply(line)
                count += 1
                if not is_same() or len(snapshot.quick) != watched:
                    break
        except (Exception, SystemExit, answers.Misfit):
            pass  # it is asked again
        runs.current, scope.is_watching = None, False
        self.memory.after(run)
        return count

    def check_memos(self) -> None:
        """Plays every game from a fresh start, and then asks everything with the memos full."""
        memory = self.memory
        cold: dict[str, set[Hashable]] = {}

        def compare(request: str, start: Entries) -> list[tuple[Outcome, Entries]]:
            after: list[tuple[Outcome, Entries]] = []
            if request not in cold:
                cold[request] = set(self.explore(request))
            if set(self.explore(request, start, after)) != cold[request]:
                for memo in memory.memos:
                    memory.blame(memo.name, f"its answers depend on what `{memo.name}` holds")
            return after

        fewest = min(request.split()[0].count("X") for request in self.requests)
        todo: list[tuple[str, Entries]] = [
            (each, []) for each in self.requests if each.split()[0].count("X") <= fewest + 1
        ]
        seen: set[Hashable] = set()
        while todo and memory.is_accounted_for and not self.explorer.has_given_up:
            request, start = todo.pop()
            for outcome, entries in compare(request, start):
                keys = tuple(frozenset(each) for each in entries)
                for following in _following(request, outcome):
                    if (following, keys) not in seen:
                        seen.add((following, keys))
                        todo.append((following, entries))
            if len(seen) > MOST_GAME_STATES:
                for memo in memory.memos:
                    memory.assume_memo(memo.name)
                break
        for request in {**self.requests, **cold} if memory.is_accounted_for else ():
            compare(request, [dict(memo.warm) for memo in memory.memos])

    def serve(self) -> None:
        super().serve()
        self.memory.after(Run(), is_last=True)
        if settings.is_small and self.memory.memos:
            self.check_memos()


def _following(request: str, outcome: Outcome) -> list[str]:
    """The requests that can come next, on one board."""
    found = []
    for move, _ in outcome.moves:
        legal = answers.legal_moves(request)
        for own in (
            legal if move == "any" else [each for each in legal if each == answers.cell_of(move)]
        ):
            for other in legal:
                (board,), *_ = answers.arguments_of(request)
                board[int(own[1:])] = board[int(other[1:])] = 1
                after = answers.request_for([board], other, move.partition(":")[2] or "-")
                found += [after] * (own != other and bool(answers.legal_moves(after)))
    return found


def _returns_something(code: Any) -> bool:
    import dis

    steps = list(dis.get_instructions(code))
    constants = [step for step in steps if step.opname == "RETURN_CONST"]
    values = [before for before, step in zip(steps, steps[1:]) if step.opname == "RETURN_VALUE"]
    return any("CONST" not in step.opname or step.argval is not None for step in constants + values)


def _print_traceback(error: Optional[BaseException]) -> None:
    import traceback

    if error is not None:
        frames = traceback.extract_tb(error.__traceback__)
        own = [each for each in frames if scope.owner(each.filename) != "adapter"]
        lines = traceback.format_list(own[-50:]) + traceback.format_exception_only(
            type(error), error
        )
        pipe.tell("Traceback (most recent call last):\n" + "".join(lines).rstrip())


def serve(choose: Callable[..., Any], path: str = "the file", name: str = "") -> None:
    scope.is_watching = scope.is_loading = False
    sys.stdin = loader.NoKeyboard()
    name = name or getattr(choose, "__name__", "choose")
    server = (Server if settings.plain else Watcher)(choose, path, name)
    gc.freeze()
    server.serve()
    pipe.note("end")
    pipe.flush()
