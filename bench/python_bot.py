"""A plain Python bot for the benchmark: it offers every empty cell."""

import sys

for request in sys.stdin:
    cells = request.replace("/", "").replace("+", "")
    sys.stdout.write(" ".join(str(index) for index, sign in enumerate(cells) if sign == ".") + "\n")
    sys.stdout.flush()
