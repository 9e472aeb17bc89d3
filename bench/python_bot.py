"""A plain Python bot for the benchmark: it offers every empty cell."""

import sys

for request in sys.stdin:
    cells = request.replace("/", "").replace("+", "")
    print(*(index for index, sign in enumerate(cells) if sign == "."), flush=True)
