"""A perfect bot that misbehaves in the way that its argument names."""

import os
import random
import signal
import subprocess
import sys
import time

import brains

how = sys.argv[1]
out = open(1, "wb", closefd=False)


def reply(request, count):
    boards = [[int(sign == "X") for sign in board] for board in request.replace("/", "").split("+")]
    good = brains.winning_moves(boards) or brains.legal_moves(boards)
    if how == "hidden-memory":
        good = [good[count % len(good)]]
    if how == "raw-random":
        good = [random.choice(good)]
    if how == "tires" and count == 5:
        good = [brains.worst(boards)]
    if how == "dead-board" and brains.is_dead(tuple(boards[0])):
        return b"A0"
    if request == "X../.X./...":
        print("thinking about \x1b[31m<b>this</b>", file=sys.stderr, flush=True)
        if how in ("crash", "batch-crash"):
            raise KeyError("thinking about " + request)
        if how == "signal":
            os.kill(os.getpid(), signal.SIGSEGV)
        if how == "hang":
            time.sleep(60)
        while how == "endless-line":
            out.write(b"A" * 65536)
        while how == "endless-stderr":
            sys.stderr.buffer.write(b"\xff" * 65536)
        special = {
            "occupied": b"A4",
            "garbage": b"\xff\xfe<b>\x1b[2J]]>",
            "empty": b"",
            "surplus": b"A5\nA5",
        }
        if how in special:
            return special[how]
    if how == "flood":
        sys.stderr.write("noise\n" * 50_000)
    return " ".join(f"{'ABC'[board]}{cell}" for board, cell in good).encode()


if how == "parent":
    child = subprocess.Popen(["sleep", "60"])
    with open(sys.argv[2], "a") as pids:
        print(os.getpid(), child.pid, file=pids)
    how = sys.argv[3]
asked = 0
while arrived := os.read(0, 1 << 20) if how == "batch-crash" else sys.stdin.buffer.readline():
    replies = [reply(request, asked + i) for i, request in enumerate(arrived.decode().split())]
    asked += len(replies)
    out.write(b"".join(line + b"\n" for line in replies))
    if how != "no-flush":
        out.flush()
    if how == "one-shot":
        break
