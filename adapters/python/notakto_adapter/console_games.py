"""The graph of a script's games, in which games merge where its state is the same.

It is built breadth first and in a fixed order, so every process arrives at the same answers.
"""

from dataclasses import dataclass, field, replace
from typing import Optional

from . import fingerprint, link
from .console_rules import Move, Position
from .console_script import Stalled
from .console_sharing import SharedTurns
from .console_turns import ENDED, History, Player, Turn

Request = tuple[Position, Optional[Move]]
Note = tuple[str, str]

# The states that are followed from one position.
MOST_EXACT_STATES = 2000
MOST_STATES = 24
# After so many, it is quicker to build the whole graph than the part below each request.
MOST_NARROW_SEARCHES = 12

ONE_GAME_FOR_DEAD_BOARDS = (
    "assumes",
    "the script plays alike whichever way a board died: one such game stood for the others",
)
SOME_GAMES_STALLED = ("assumes", "the games in which the script stalled lead to no other state")


@dataclass
class Junction:
    """The states in which the script can wait at one position."""

    position: Position
    turns: list[Turn] = field(default_factory=list)
    notes: set[Note] = field(default_factory=set)
    # Some state was left out, here or on the way here, so there is no proof to work for.
    is_crowded: bool = False
    _exact: dict[Optional[bytes], Turn] = field(default_factory=dict)

    def admit(self, turn: Turn, player: Player) -> Turn:
        """Returns the turn that stands for it from now on."""
        state = turn.snapshot
        if state.whole and state.whole in self._exact:
            return self._exact[state.whole]
        most = MOST_EXACT_STATES if player.script.is_exact else MOST_STATES
        if not player.script.is_exact or len(self.turns) >= most:
            for kept in self.turns:
                if state.plays_like(kept.snapshot):
                    unequal = fingerprint.differing([state.trusted, kept.snapshot.trusted])
                    self.notes.update(("assumes", text) for text in unequal)
                    return kept
        if len(self.turns) < most:
            self.turns.append(turn)
            self._exact[state.whole] = turn
            return turn
        if not self.is_crowded:
            self.is_crowded = True
            self.notes.add(("memory", _what_differs([*self.turns[:MOST_STATES], turn], player)))
        return self.turns[0]


def _what_differs(turns: list[Turn], player: Player) -> str:
    parts = []
    for turn in turns:
        before = History(turn.history.moves[:-1], turn.history.choices)
        parts.append(player.turns(before, is_guarded=False, wants_parts=True)[0].snapshot.parts)
    found = fingerprint.differing(parts) or sorted(turns[0].snapshot.small_caches)
    names = ",".join(name for name in found if name.isidentifier())
    advice = []
    if not player.has_tokens:
        advice.append("use --memory token, which plays every game")
    if names:
        advice.append(f"if no move depends on it, give --ignore {names}")
    return (
        f"games that reach one position leave too many different values in "
        f"{', '.join(found) or 'the script'} to follow them all: {'; or, '.join(advice)}"
    ).rstrip(": ")


@dataclass
class Question:
    """The games that lead to one request. They all have the same real dead boards."""

    position: Position
    routes: list[tuple[Junction, Optional[Move]]]

    def histories(self) -> list[History]:
        return [
            History() if move is None else turn.history.then(move)
            for junction, move in self.routes
            for turn in junction.turns[: 1 if junction.is_crowded else None]
        ]


class _Graph:
    """With a `bound`, only the positions that it covers, which hold all the games that reach it."""

    def __init__(self, games: "Games", bound: Optional[Position]) -> None:
        self.games, self.rules, self.bound = games, games.player.rules, bound
        self.questions: dict[Request, Question] = {}
        self._passed: set[Position] = set()
        self._frontier: list[Question] = []
        self._has_gaps = False
        start = Junction(self.rules.start, [Turn(None, History(), ENDED)])
        if games.player.dialect.moves_first:
            self._frontier = [Question(start.position, [(start, None)])]
            self.questions[start.position, None] = self._frontier[0]
        else:
            self._add_questions(start)

    def _is_within(self, position: Position) -> bool:
        return self.bound is None or not any(a & ~b for a, b in zip(position, self.bound))

    def _add_questions(self, junction: Junction) -> None:
        for move in self.rules.legal_moves(junction.position):
            position = self.rules.after(junction.position, move)
            asked = self.rules.as_asked(position)
            if self._is_within(asked) and not self.rules.is_over(position):
                request = asked, move if self.games.keeps_last else None
                question = self.questions.get(request)
                if question is None:
                    question = self.questions[request] = Question(position, [])
                    self._frontier.append(question)
                if question.position == position:
                    question.routes.append((junction, move))

    def _advance(self) -> None:
        self.games.shared.catch_up()
        junctions: dict[Position, Junction] = {}
        for question in self._frontier:
            link.busy()  # where other copies have played the turns, no run says so
            for turn in self._turns(question):
                if turn.move is None or not self.rules.is_legal(question.position, turn.move):
                    continue
                position = self.rules.after(question.position, turn.move)
                asked = self.rules.as_asked(position)
                if asked in self._passed or not self._is_within(asked):
                    continue
                junction = junctions.get(asked) or junctions.setdefault(asked, Junction(position))
                if junction.position == position:
                    for earlier, _ in question.routes:
                        junction.is_crowded |= earlier.is_crowded
                        junction.notes |= earlier.notes
                    junction.admit(turn, self.games.player)
        self._passed.update(junctions)
        self._frontier = []
        for junction in junctions.values():
            link.busy()
            if self._has_gaps:
                junction.notes.add(SOME_GAMES_STALLED)
            self._add_questions(junction)

    def _turns(self, question: Question) -> list[Turn]:
        found: list[Turn] = []
        for history in question.histories():
            turns = self.games.turns_after(history, is_asked=False)
            self._has_gaps |= turns is None
            found += turns or ()
        return found

    def find(self, request: Request) -> Optional[Question]:
        while request not in self.questions and self._frontier:
            self._advance()
        return self.questions.get(request)


class Games:
    def __init__(self, player: Player, keeps_last: bool) -> None:
        self.player, self.keeps_last = player, keeps_last
        # An exact snapshot may hold what means nothing in another process.
        path = None if player.script.is_exact else link.settings.shared_file
        self.shared = SharedTurns(path)
        self._whole = _Graph(self, None)
        self._searches = 0
        # None for a game in which the script stalled.
        self._turns: dict[History, Optional[list[Turn]]] = {}

    def turns_after(self, history: History, is_asked: bool) -> Optional[list[Turn]]:
        """The turn that is asked for is always played here, and only it is to hang."""
        if history not in self._turns and (turns := self.shared.find(history)):
            if not is_asked:
                return turns
            if len(turns) == 1 and self.player.is_certain(history, turns[0]):
                return [replace(turns[0], share=1.0)]
        if history not in self._turns or (is_asked and self._turns[history] is None):
            try:
                self._turns[history] = turns = self.player.turns(history, is_guarded=not is_asked)
                self.shared.publish(history, turns)
            except Stalled:
                self._turns[history] = None
        return self._turns[history]

    def answer(self, request: Request) -> Optional[tuple[list[list[Turn]], set[Note]]]:
        """The turns after each game that leads there. None if no game does."""
        question = self._find(request)
        # What was cut short may only have been slow, and lie on the way here.
        while question is None and (stalled := self._stalled_below(request[0])):
            for history in stalled:
                self.turns_after(history, is_asked=True)
            self._whole = _Graph(self, None)
            question = self._find(request)
        if question is None:
            return None
        notes = {note for junction, _ in question.routes for note in junction.notes}
        rules = self.player.rules
        if rules.fills_dead and any(map(rules.is_dead, question.position)):
            notes.add(ONE_GAME_FOR_DEAD_BOARDS)
        by_game = (self.turns_after(history, is_asked=True) for history in question.histories())
        return [turns or [] for turns in by_game], notes

    def _find(self, request: Request) -> Optional[Question]:
        if request in self._whole.questions or self._searches >= MOST_NARROW_SEARCHES:
            return self._whole.find(request)
        self._searches += 1
        return _Graph(self, request[0]).find(request)

    def _stalled_below(self, bound: Position) -> list[History]:
        return [
            history
            for history, turns in self._turns.items()
            if turns is None
            and not any(a & ~b for a, b in zip(self.player.position_of(history), bound))
        ]
