#!/usr/bin/env python3
"""Makes a console script, such as one that prints `Player 1: A4` and prompts `Player 2: `, a bot.

    notakto verify game.py --boards 3

For each request it runs the script afresh, and types a game that leads there. With --memory token
the token is the whole game, and every game is played. Otherwise games merge where they leave the
script in the same state.
"""

import argparse
import collections
import contextlib
import gc
import re
from dataclasses import replace
from typing import Optional

from notakto_adapter import console_rematch, link, outside, patches
from notakto_adapter.console_dialect import USUAL_PATTERN, Reader
from notakto_adapter.console_games import Games, Junction, Note
from notakto_adapter.console_rules import Move, Rules, full_lines, read_position
from notakto_adapter.console_script import Script, Stalled
from notakto_adapter.console_setup import Setup, unplayable
from notakto_adapter.console_turns import History, Player, Turn

# Up to here there are few enough games to follow every difference between them.
MOST_CELLS_FOR_EXACTNESS = 9
LIMIT = (
    "Each game was the first of a newly started script. What the script keeps inside a library "
    "was not seen."
)
UNEQUAL_MOVES = (
    "Games that reach one position get different moves from the script. All were checked, but a "
    "game shown may not be the one that leads to its move; with --memory token it is."
)
UNEQUAL_ODDS = (
    "the script's odds at a position depend on the game that led there: use --memory token"
)
# Each run leaves a few cycles behind, and the graph of games makes a full collection slow.
ALLOCATIONS_PER_COLLECTION = 20_000


class Console:
    def __init__(self, path: str, pattern: "re.Pattern[str]", rules: Rules, has_tokens: bool):
        self.rules, settings = rules, link.settings
        is_small = rules.cells * rules.boards <= MOST_CELLS_FOR_EXACTNESS
        script = Script(path, pattern, is_exact=has_tokens or is_small)
        reader = Reader(rules, pattern, settings.first_cell)
        dialect = Setup(script, reader, may_draw_only=settings.move_pattern is None).dialect()
        self.player = Player(script, dialect, has_tokens)
        self.games = {keeps_last: Games(self.player, keeps_last) for keeps_last in (False, True)}
        self.reads_files = script.observer.moves_may_depend_on_files
        if self.reads_files:
            with contextlib.suppress(Stalled):  # it may write a file once its game is over
                self.player.play_to_the_end()
        if console_rematch.offers_one(self.player):
            console_rematch.compare(self.player)
        self.seat = "first" if dialect.moves_first else "second"
        link.note("seat", self.seat)
        link.note("limit", LIMIT)

    def answer(self, drawing: str, last: str, token: str) -> str:
        move = self.rules.read_move(last)
        notes: set[Note] = set()
        if token not in ("", "-") and move is not None:
            turns = self.player.turns(History.from_token(token).then(move), is_guarded=False)
        else:
            turns, notes = self._look_up(drawing, move)
        if token:
            turns = self._distinct(turns, notes)
        for note in sorted(notes):
            link.note(*note)
        self.note_files()
        return self._reply(turns, bool(token))

    def _look_up(self, drawing: str, last: Optional[Move]) -> tuple[list[Turn], set[Note]]:
        found = self.games[last is not None].answer((read_position(drawing), last))
        if found is None:
            link.refuse(
                f"{drawing} cannot arise in the script's own games, in which it plays {self.seat}. "
                f"Give --seat {self.seat} (with --from, first is the player to move) and its "
                "number of --boards"
                + ", and give notakto and the adapter the same --dead-boards"
                * (not link.settings.takes_notes)
            )
        by_game, notes = found
        turns = [turn for each in by_game for turn in each]
        if len({frozenset(turn.move for turn in each) for each in by_game}) > 1:
            notes.add(("limit", UNEQUAL_MOVES))
        if link.settings.weights:
            if any(_odds(each) != _odds(by_game[0]) for each in by_game):
                notes.add(("memory", UNEQUAL_ODDS))
            turns = [replace(turn, share=turn.share / len(by_game)) for turn in turns]
        return turns, notes

    def _distinct(self, turns: list[Turn], notes: set[Note]) -> list[Turn]:
        junctions: dict[Move, Junction] = {}
        shares: dict[int, float] = collections.defaultdict(float)
        for turn in turns:
            if turn.move is not None:
                junction = junctions.setdefault(turn.move, Junction(()))
                shares[id(junction.admit(turn, self.player))] += turn.share
        notes.update(*(junction.notes for junction in junctions.values()))
        kept = [
            replace(turn, share=shares[id(turn)])
            for junction in junctions.values()
            for turn in junction.turns
        ]
        return kept + [turn for turn in turns if turn.move is None]

    def _reply(self, turns: list[Turn], with_tokens: bool) -> str:
        for turn in turns:
            if turn.is_unplayable:
                link.refuse(unplayable(turn.fault))
        for fault in [turn.fault for turn in turns if turn.fault][:1]:
            link.note("crash", fault)
        shares: dict[tuple[Move, str], float] = collections.defaultdict(float)
        for turn in turns:
            if turn.move is not None:
                shares[turn.move, f":{turn.history.token()}" if with_tokens else ""] += turn.share
        if shares and any(turn.move is None and not turn.fault for turn in turns):
            link.note("may-resign")
        items = [
            self.rules.name(move) + (f"={share!r}" if link.settings.weights else "") + token
            for (move, token), share in sorted(shares.items())
        ]
        return " ".join(items) or "resign"

    def note_files(self) -> None:
        for kind, text in outside.findings():
            if kind == "memory" and "the file " in text and not self.reads_files:
                kind, text = "assumes", "no move depends on the files that the script writes"
            link.note(kind, text)


def _odds(turns: list[Turn]) -> dict[Optional[Move], str]:
    """To ten digits, since equal sums may be rounded differently."""
    moves = {turn.move for turn in turns}
    return {move: f"{sum(t.share for t in turns if t.move == move):.9e}" for move in moves}


def rules_of(drawing: str, fills_dead: bool) -> Rules:
    """From the settings or, without them, from a request."""
    settings = link.settings
    if not settings.rows:
        boards = drawing.split("+")
        settings.boards, settings.rows = len(boards), boards[0].count("/") + 1
        settings.columns = len(boards[0].partition("/")[0])
        settings.lines = full_lines(settings.rows, settings.columns)
    return Rules(settings.rows, settings.columns, settings.boards, settings.lines, fills_dead)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("script")
    parser.add_argument("--move-pattern", help="a regex whose group is a move or a cell's number")
    parser.add_argument("--dead-boards", choices=["filled", "kept"], default="filled")
    parser.add_argument(
        "--ignore", default="", metavar="NAMES", help="variables that no move depends on"
    )
    return parser.parse_args()


def main() -> None:
    options, settings = parse_options(), link.settings
    link.connect("Python console")
    link.ignore(options.ignore.split(","))
    patches.install()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    settings.move_pattern = options.move_pattern or settings.move_pattern
    try:
        pattern = re.compile(settings.move_pattern or USUAL_PATTERN, re.MULTILINE)
    except re.error as error:
        link.refuse(f"--move-pattern is no regular expression: {error}")
    dead_boards = settings.dead_boards if settings.takes_notes else options.dead_boards
    console: Optional[Console] = None
    for request in link.requests():
        drawing, last, token = (*request.split(), "", "", "")[:3]
        if console is None:
            has_tokens = bool(token) or settings.memory == "token"
            rules = rules_of(drawing, dead_boards == "filled")
            console = Console(options.script, pattern, rules, has_tokens)
        link.reply("resign" if drawing == "?" else console.answer(drawing, last, token))
    link.finish()


if __name__ == "__main__":
    main()
