"""Answers notakto's requests by calling a function."""

import functools
import sys
from typing import Any, Callable, Hashable, Optional

from . import answers, chance, decks, flow, link, origins, outside, places, shapes, source
from .answers import Answer, Moves
from .chance import Run
from .function_file import NoKeyboard, advice_on
from .memory import THOROUGH_REQUESTS, Memory, note_memory
from .sampler import Sampler
from .trials import KEPT_ONE_IN, Trials

LIMIT = (
    "Chance and memory were seen through Python's random module, NumPy, PyTorch, the system, the "
    "clock, and the bot's own variables and files; not inside other compiled libraries."
)
# With undeclared memory there can be no proof, so a long listing is not worth its time.
MOST_RUNS_WITH_MEMORY = 500
# A request with more is not asked again.
MOST_RUNS_KEPT = 2000
TRIALS_OF_A_SAMPLED_BOT = 20


class Server:
    def __init__(self, choose: Callable[..., Any]) -> None:
        self.choose = choose
        self.memory = Memory(choose)
        self.trials = Trials(self.memory, self._ask)
        # Whether the bot has been seen to need more than one plain call.
        self.needs_care = False
        self._has_moved = False
        self._runs = 0
        self._error: Optional[BaseException] = None
        self._has_probed = False
        self._replies: dict[Any, str] = {}

    def _prepare(self, run: Run) -> None:
        run.honours_seeds = True
        run.lasting, run.before_first_draw = self.memory.lasting, self.memory.mark_caches

    def _moves(self, request: str) -> Moves:
        arguments = answers.arguments_of(request)
        return self._read(self.choose(*arguments), arguments[0], request)

    def _read(self, result: Any, boards: list[list[int]], request: str) -> Moves:
        if result is None and not self._has_moved:
            marks = sum(board.count(1) for board in boards if isinstance(board, list))
            if marks == request.split()[0].count("X") + 1:
                link.refuse("the bot marks the board and returns nothing; it must return its move")
            if shapes.only_prints(getattr(self.choose, "__name__", "")):
                link.refuse("the bot prints and returns nothing; it must return its move")
        moves = answers.moves_of(result, request)
        self._has_moved = self._has_moved or bool(moves)
        return moves

    def _ask(self, request: str, prepare: Optional[Callable[[], None]] = None) -> Answer:
        """Every outcome starts from the same state. `prepare` makes it a trial, which leaves none."""
        memory, call = self.memory, functools.partial(self._moves, request)
        self._runs = 0
        undone: list[Run] = []

        def attempt(run: Run) -> Any:
            if self._runs:
                decks.unshuffle(undone[0])
                memory.rewind()
            self._runs += 1
            self._prepare(run)
            undone[:] = [run]
            if self._runs > MOST_RUNS_WITH_MEMORY and link.was_noted("memory"):
                run.abandon()
            if prepare:
                prepare()
            try:
                return run.call(call)
            except (Exception, SystemExit) as error:
                if isinstance(error, TypeError) and run.has_lazy_floats and not run.is_sampling():
                    run.give_up("random.random, in a use that needs its value")
                return error
            finally:
                self.needs_care = self.needs_care or _has_drawn(run)
                memory.after_run()

        memory.begin_request()
        try:
            if link.settings.weights:
                answer = self._weigh(request, chance.weighed(attempt, request))
            else:
                answer = self._combine(request, chance.outcomes(attempt, request))
        except chance.Endless as error:
            self._error, answer = None, Answer("resign", crash=str(error))
        except chance.Diverged:
            self._note_divergence()
            drawn = list(chance.samples(attempt, request))
            if link.settings.weights:
                answer = self._weigh(request, [(*each, 1 / len(drawn)) for each in drawn])
            else:
                answer = self._combine(request, drawn)
        if not prepare:
            memory.end_request()
        return answer

    def _note_divergence(self) -> None:
        names = set(self.memory.cached_functions().values())
        culprits = sorted(filter(shapes.draws, names)) or sorted(names)
        if link.was_noted("memory") or link.was_noted("chance"):
            return
        if culprits:
            note_memory(",".join(culprits), "keeps a random value")
        else:
            link.note(
                "memory",
                "the bot drew differently when run again from the same start, so it keeps something "
                "between calls. Keep that in a token (--memory token)",
            )

    def _combine(self, request: str, outcomes: Any) -> Answer:
        seen: dict[Hashable, Moves] = {}
        for moves, _ in outcomes:
            if isinstance(moves, BaseException):
                return self._crash(moves, request)
            seen[tuple(moves.items())] = moves
        merged: Moves = {}
        for moves in seen.values():
            merged.update(moves if len(seen) == 1 else dict.fromkeys(moves))
        return Answer(answers.reply_of(merged), may_resign=bool(merged) and () in seen)

    def _weigh(self, request: str, outcomes: list[tuple[Any, chance.Choices, float]]) -> Answer:
        played = [(moves, share) for moves, _, share in outcomes if isinstance(moves, dict)]
        errors = [error for error, _, _ in outcomes if isinstance(error, BaseException)]
        blended = answers.blend(played, request)
        may_resign = bool(blended) and not all(moves for moves, _ in played)
        crash = self._crash(errors[0], request).crash if errors else ""
        return Answer(answers.reply_of(blended), may_resign, crash)

    def _crash(self, error: BaseException, request: str) -> Answer:
        self._error = error
        text = f"{type(error).__name__}: {error}"
        if self.memory.on_trial is None:
            if isinstance(error, ImportError):
                link.refuse(f"the bot cannot import what it needs: {text}. {advice_on(error)}")
            if isinstance(error, FileNotFoundError) and not outside.has_written(error.filename):
                link.refuse(f"the bot cannot find a file that it needs: {text}")
            if isinstance(error, TypeError):
                _require_signature(self.choose, len(request.split()))
            if not (self._has_moved or self._has_probed):
                self._has_probed = True
                _require_list_of_boards(self.choose, request)
        return Answer("resign", crash=text)

    def _send(self, answer: Answer) -> None:
        if answer.crash:
            _print_traceback(self._error)
            link.note("crash", answer.crash)
        elif answer.may_resign:
            link.note("may-resign")
        link.pending.append(answer.reply)

    def _answer_with_care(self, request: str) -> None:
        answer = self._ask(request)
        error, is_cheap = self._error, self._runs <= MOST_RUNS_KEPT
        self._follow_up(request, answer, is_cheap)
        self._error = error
        self._send(answer)
        if self.memory.requests < THOROUGH_REQUESTS:
            link.flush()

    def _follow_up(self, request: str, answer: Answer, is_cheap: bool = True) -> None:
        memory = self.memory
        if memory.scratch:
            if not link.was_noted("chance") or memory.requests < TRIALS_OF_A_SAMPLED_BOT:
                self.trials.try_scratch(request, answer)
        if is_cheap:
            self.trials.keep(request, answer)
        memory.requests += 1
        memory.check_if_due()

    def _answer_quickly(self, batch: list[str]) -> int:
        """One plain call for each request, until one needs more. Returns how many were answered."""
        choose, memory, cells, known = self.choose, self.memory, answers.cells, self._replies
        reply, drawn, hot = link.pending.append, chance.drawn, memory.snapshot.hot
        run = Run(chance.Listing("", ()), [])
        self._prepare(run)
        memory.begin_request()
        scratch, has_memory, count = run.scratch, " " in batch[0], 0
        chance.current = run
        try:
            for request in batch:
                if has_memory:
                    arguments = answers.arguments_of(request)
                    result = choose(*arguments)
                else:
                    result = choose([cells[board][:] for board in request.split("+")])
                try:
                    line = known[tuple(result) if type(result) is list else (result, list)]
                except (KeyError, TypeError):
                    line = self._line_for(result, request)
                if drawn or scratch:
                    break
                reply(line)
                count += 1
                if count % KEPT_ONE_IN == 0:
                    self.trials.kept.append((request, Answer(line)))
                if hot:
                    memory.after_run()
                    memory.end_request()
                    hot = memory.snapshot.hot
                    if memory.scratch:
                        self.trials.try_scratch(request, Answer(line))
                        break
        except (Exception, SystemExit, chance.Stop):
            pass  # it is asked again, with care
        finally:
            self.needs_care = _has_drawn(run)
            chance.current = None
            drawn.clear()
        if count < len(batch):
            memory.rewind()
        memory.requests += count
        memory.check_if_due()
        return count

    def _line_for(self, result: Any, request: str) -> str:
        moves = answers.moves_of(result, request)
        if link.settings.weights:
            return answers.reply_of(answers.blend([(moves, 1.0)], request))
        line = answers.reply_of(moves)
        items = result if type(result) is list else [result]
        is_plain = all(
            type(e) in (int, str) or (type(e) is tuple and set(map(type, e)) == {int})
            for e in items
        )
        if (is_plain or result is None) and len(self._replies) < 1 << 17:
            self._replies[tuple(result) if type(result) is list else (result, list)] = line
        return line

    def _can_hurry(self) -> bool:
        memory = self.memory
        is_plain = not (self.needs_care or memory.scratch or memory.awaited or chance.watchers)
        return is_plain and memory.requests >= THOROUGH_REQUESTS

    def serve(self) -> None:
        for batch in link.batches():
            done = 0
            while done < len(batch):
                if self.memory.requests == THOROUGH_REQUESTS:
                    with outside.paused():
                        link.flush_in_background()
                if self._can_hurry():
                    done += self._answer_quickly(batch[done:])
                if done < len(batch):
                    self._answer_with_care(batch[done])
                    done += 1
            link.flush()
        self.memory.check(self.memory.snapshot.holders)
        self.trials.finish()
        self.memory.check(self.memory.snapshot.small)
        origins.note_unseen_draws()
        link.finish()


def _has_drawn(run: Run) -> bool:
    return bool(run.path or run.sampler or run.scratch)


def _require_signature(choose: Callable[..., Any], arguments: int) -> None:
    import inspect

    try:
        signature = inspect.signature(choose)
        signature.bind(*range(arguments))
    except ValueError:
        return
    except TypeError:
        wanted = ", ".join(["boards", "last_move", "token"][:arguments])
        link.refuse(
            f"with this --memory the bot must be a function of ({wanted}), but it takes {signature}"
        )


def _require_list_of_boards(choose: Callable[..., Any], request: str) -> None:
    """For a bot that has crashed before it made any move: it may want one board, and no list."""
    (board, *more), *memory = answers.arguments_of(request)
    columns, size = link.settings.columns or 1, len(board)

    def moves_on(given: Any) -> bool:
        run = Run(chance.Listing("", ()), [], Sampler.numbered(0))
        try:
            return run.call(functools.partial(choose, given, *memory)) not in (None, [])
        except (Exception, SystemExit):
            return False

    names = getattr(getattr(choose, "__code__", None), "co_varnames", ())
    if more or "boards" in names[:2] or moves_on([[0] * size]):
        return
    if moves_on([0] * size) or moves_on([[0] * columns for _ in range(size // columns)]):
        link.refuse(
            "the bot takes one board, but it is given a list of boards: the board is boards[0], "
            f"a flat list of {size} cells, each 0 or 1"
        )


def _print_traceback(error: Optional[BaseException]) -> None:
    import traceback

    if error is not None:
        frames = traceback.extract_tb(error.__traceback__)
        own = [each for each in frames if places.kind_of(each.filename) != "adapter"]
        lines = traceback.format_list(own[-50:])
        lines += traceback.format_exception_only(type(error), error)
        print("Traceback (most recent call last):\n", *lines, sep="", end="", file=sys.__stderr__)


def state_limit() -> None:
    """Early, since release 1.0.0 reads only the opening lines of stderr."""
    link.note("limit", LIMIT)


def serve(choose: Callable[..., Any]) -> None:
    link.connect("python-function")
    state_limit()
    if not flow.entries:
        flow.set_entry(getattr(choose, "__name__", "__call__"), runs_main=True)
    source.adopt_loaded_files()
    sys.stdin = NoKeyboard()
    outside.set_loading(False)
    Server(choose).serve()
