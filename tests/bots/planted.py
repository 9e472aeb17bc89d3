"""Bots with one planted fault each, and their mended twins, for notakto_bot.py."""

import random
import re
from random import random as chance

import brains

WORD = re.compile("a global that is no plain data")


def by_book(boards, last_entry):
    """Answers a corner with the opposite one, from a book that is typed out for each corner."""
    book = {0: 8, 2: 6, 6: 2, 8: last_entry}
    if brains.marks(boards) == 1 and boards[0].index(1) in book:
        return book[boards[0].index(1)]
    return brains.best(boards)


def mistyped(boards):
    return by_book(boards, 1)


def mistyped_mended(boards):
    return by_book(boards, 0)


def first_seat_only(boards):
    return brains.best(boards) if brains.marks(boards) % 2 == 0 else brains.legal_moves(boards)[0]


def first_seat_only_mended(boards):
    return brains.best(boards)


def late(boards):
    both_live = not any(brains.is_dead(tuple(board)) for board in boards)
    return brains.worst(boards) if both_live and brains.marks(boards) >= 10 else brains.best(boards)


late_mended = first_seat_only_mended


def rare(boards):
    return random.choice(brains.legal_moves(boards)) if chance() < 1e-9 else brains.best(boards)


def rare_mended(boards):
    good = brains.winning_moves(boards) or brains.legal_moves(boards)
    return random.choice(good) if chance() < 1e-9 else good[0]


def order(boards, last, token):
    """It errs only if the opponent's second move is in a lower cell than the first."""
    descending = token != "-" and last is not None and last[1] < int(token)
    return {brains.worst(boards) if descending else brains.best(boards): last[1] if last else "-"}


def order_mended(boards, last, token):
    return {brains.best(boards): last[1] if last else "-"}
