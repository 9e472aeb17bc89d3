"""Takes up a script's offer of another game, to see whether the first game has left a trace."""

import ast
from typing import Collection, Iterator, Optional

from . import fingerprint, link
from .chance import Choices
from .console_dialect import OFFERS_ANOTHER_GAME
from .console_rules import Move
from .console_script import Stalled
from .console_turns import History, Player, Turn

ACCEPTANCES = ("y", "yes", "1")


def offers_one(player: Player) -> bool:
    return any(
        isinstance(node, ast.Constant) and OFFERS_ANOTHER_GAME.search(str(node.value))
        for node in player.script.observer.names.parent_of
    )


def compare(player: Player) -> None:
    """Plays one game twice over, and notes what differs."""
    try:
        game, ending = player.play_to_the_end()
        if not OFFERS_ANOTHER_GAME.search(ending.screen) or not ending.snapshot:
            return
        start = History(game.moves[: not player.dialect.moves_first])
        first = player.turns(start, is_guarded=True, wants_parts=True)
        for again in _players_after(player, game):
            if start.moves and _moves(again.turns(History((), game.choices), True)) != {None}:
                return  # it has changed seats
            second = again.turns(History(start.moves, game.choices), True, wants_parts=True)
            if None not in _moves(second):
                kept = [name for name in ending.snapshot.parts if name.isidentifier()]
                return _note(_differing(first, second), kept, _plays_otherwise(player, again, game))
    except Stalled:
        return


def _moves(turns: list[Turn]) -> set[Optional[Move]]:
    return {turn.move for turn in turns}


def _players_after(player: Player, game: History) -> Iterator[Player]:
    """The script may go back to any point of its menu."""
    menu = link.settings.opening
    for answer in ACCEPTANCES:
        for skipped in range(len(menu), -1, -1):
            yield player.after([*player.typed(game), answer, *menu[skipped:]])


def _differing(first: list[Turn], second: list[Turn]) -> list[str]:
    """What the second game can hold after its first turn, and the first game cannot."""
    for turn in second:
        if not any(turn.snapshot.plays_like(each.snapshot) for each in first):
            like = min(first, key=lambda each: each.move != turn.move)
            return fingerprint.differing([like.snapshot.parts, turn.snapshot.parts])
    return []


def _plays_otherwise(player: Player, again: Player, game: History) -> bool:
    """Whether, along this game, the second has a move that the first has in no outcome."""
    choices: list[set[Choices]] = [{()}, {game.choices}]
    for count in range(not player.dialect.moves_first, len(game.moves), 2):
        moves: list[set[Optional[Move]]] = []
        for index, each in enumerate((player, again)):
            games = (History(game.moves[:count], drawn) for drawn in sorted(choices[index]))
            turns = [turn for history in games for turn in each.turns(history, is_guarded=True)]
            moves.append(_moves(turns))
            onward = (turn for turn in turns if turn.move == game.moves[count])
            distinct = {turn.snapshot.core or turn.history: turn for turn in onward}
            choices[index] = {turn.history.choices for turn in distinct.values()}
        if moves[1] - moves[0]:
            return True
    return False


def _note(differing: list[str], kept: Collection[str], plays_otherwise: bool) -> None:
    """Of what differs, only that which was `kept` at the offer is a cause, and not an effect."""
    causes = [name for name in differing if name in kept]
    if not causes and (not differing or link.settings.ignore):
        return
    where = ", ".join(causes or differing)
    if plays_otherwise:
        advice = f". To check the first game alone, give --ignore {','.join(causes)}"
        link.note(
            "memory",
            "the script plays its second game otherwise than its first, from what that left in "
            + where
            + advice * bool(causes),
        )
    else:
        link.note("assumes", f"later games are played as the first, whatever it left in {where}")
