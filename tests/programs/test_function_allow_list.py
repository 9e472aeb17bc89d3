"""What a move touches is known to be pure, or is listed as chance, or withholds the proof."""

import json
import textwrap

from function_harness import EMPTY, PYTHON, FunctionTest
from harness import ADAPTERS, NOTAKTO

# Each statement, with the name that the note gives for --ignore.
UNSEEN = {
    "time.time()": "time.time",
    "os.times()": "os.times",
    "next(iter(time.monotonic, 0))": "time.monotonic",
    "functools.partial(os.getpid)()": "os.getpid",
    "collections.defaultdict(time.process_time)[0]": "time.process_time",
    "sorted([[], []], key=id)": "id",
    "hash('a')": "hash",
    "str(object())": "object.__repr__",
    "os.environ.get('LEVEL')": "os.environ",
    "open(__file__).close()": "bot.py",
    "os.path.exists('flag')": "os.stat",
    "import datetime; datetime.datetime.now()": "datetime.datetime.now",
    "import signal; signal.getitimer(0)": "signal.getitimer",
    "import asyncio; asyncio.BaseEventLoop.time(None)": "asyncio.base_events.time",
    "import logging; logging.getLogger('bot').warning('a')": "logging",
    "import gc; gc.get_count()": "gc.get_count",
    "import sys; sys.getrefcount(1)": "sys.getrefcount",
    "import _random; _random.Random().random()": "random.Random",
    "import subprocess; subprocess.run('true')": "subprocess.run",
    "import library; library.late()": "time.time_ns",
    "functools.lru_cache(abs).cache_info()": "functools.cache_info",
    "np.empty(3)": "numpy.empty",
    "np.datetime64('n' + 'ow'.lower())": "numpy.datetime64",
}
PURE = """
    import abc, bisect, copy, dataclasses, enum, fractions, heapq, json, logging, operator, re
    import statistics, string, sys, threading, typing, datetime
    import numpy as np
    sys.setrecursionlimit(5000)
    HERE = os.path.dirname(os.path.abspath(__file__))
    with open(os.path.join(HERE, "one_board.py")) as file:
        TEXT = file.read()
    NAMES = sorted({"b", "a"})
    ZOBRIST = [random.Random(n).getrandbits(64) for n in range(9)]
    TABLE = np.arange(9.0)
    class Sign(enum.Enum):
        EMPTY, MARK = 0, 1
    @dataclasses.dataclass(frozen=True, order=True)
    class Move:
        board: int
        cell: int
    class Pair(typing.NamedTuple):
        board: int
        cell: int
    class Player(abc.ABC):
        @abc.abstractmethod
        def move(self): ...
    class Perfect(Player):
        def __init__(self, boards): self.boards, self.tags = boards, {"a", "b"}
        def move(self): return {Move(*move) for move in good(self.boards)}
    @functools.lru_cache(maxsize=None)
    def signs(board): return [Sign(mark) for mark in board]
    def choose(boards):
        counts = collections.Counter(signs(tuple(boards[0])))
        moves = list(copy.deepcopy(Perfect(boards)).move())
        heapq.heapify(moves)
        print(counts, moves, f"{fractions.Fraction(1, 3)}", json.dumps(boards), file=sys.stderr)
        print(re.sub("[01]", "x", str(boards)), statistics.mean([1, 2]), np.array(boards))
        grid = np.array(boards[0]).reshape(3, 3)
        score = np.rot90(grid).sum() + np.argmax(TABLE @ np.ones((9, 9))) + np.unique(grid).size
        move = list(itertools.islice(moves, 1 + int(math.sqrt(score))))[0]
        return Pair(*dataclasses.astuple(move))
"""
# Imports every standard module as a bot would, and reports what is native and has no guard.
CENSUS = """
    import importlib, json, pkgutil, sys, sysconfig, types, os, warnings
    from notakto_adapter.link import loader, pipe
    from notakto_adapter.state import allowed, cpython, guards, imports, scope
    warnings.simplefilter("ignore")
    loader.prepare()
    folders = [each for each in sys.path if scope.owner(each + os.sep) == "library"]
    names = {each.name for each in pkgutil.iter_modules(folders)} | set(sys.builtin_module_names)
    opened = {}
    for name in sorted(names - {"antigravity", "this", "idlelib", "__hello__", "__phello__"}):
        try:
            module = importlib.import_module(name)
        except Exception:
            continue
        opened[name] = [
            key
            for key, value in vars(module).items()
            if imports.is_native(module)
            and (
                isinstance(value, types.BuiltinFunctionType) and not cpython.is_diverted(value)
                or isinstance(value, type) and value not in guards.guarded_types
                and not issubclass(value, (BaseException, tuple))
                and value.__module__ not in ("builtins", "_frozen_importlib")
            )
        ]
    lists = {"modules": list(allowed.MODULES), "names": list(allowed.NAMES)}
    failed = [text for _, text in pipe.findings if "cannot be watched" in text]
    print(json.dumps({"open": opened, "failed": failed, **lists}))
"""


class AllowList(FunctionTest):
    def test_every_standard_module(self):
        self.environment["PYTHONPATH"] = str(ADAPTERS / "python")
        census = json.loads(self.call(PYTHON, "-c", textwrap.dedent(CENSUS)).stdout)
        self.assertGreater(len(census["open"]), 200)
        self.assertEqual(census["failed"], [])
        for module, names in census["open"].items():
            if module not in (*census["modules"], "_ctypes"):
                unlisted = [name for name in names if f"{module}.{name}" not in census["names"]]
                self.assertEqual(unlisted, [], module)

    def test_what_is_not_known_to_be_pure_is_named(self):
        (self.folder / "library.py").write_text("from time import time_ns as late\n")
        bodies = {f"{statement}\nreturn 4": name for statement, name in UNSEEN.items()}
        for body, said in self.speak_to_each(bodies):
            with self.subTest(body):
                self.assertEqual(said.reply, "4")
                names = [text.split()[0] for text in said.texts("unseen")]
                self.assertTrue(any(each.startswith(bodies[body]) for each in names), said)

    def test_what_leads_past_the_guards(self):
        for name, body in {
            "ctypes": "import ctypes\nreturn 4",
            "__hash__": "'a'.__hash__() % 9",
            "numpy.datetime64": "np.array(['now'], 'M8[s]').size",
            "time.time": "START = time.time()\ndef choose(boards): return 4",
        }.items():
            with self.subTest(name):
                self.assertIn(name, [text.split()[0] for text in self.obstacles(body, [EMPTY])])

    def test_ignore_covers_functions_and_files(self):
        body = "time.time()\nwith open('log.txt', 'a') as log: log.write('a')\nreturn best(boards)"
        self.assert_has(self.verify(body), verdict="inconclusive", fault_free=True)
        result = self.verify(body, "--ignore", "time.time,log.txt")
        self.assert_has(result, verdict="proved", basis="assumed")

    def test_everyday_libraries_are_checked(self):
        self.assertEqual(self.obstacles(PURE), [])
        self.assert_has(self.verify(PURE), verdict="proved", basis="checked")

    def test_the_exported_players_are_checked(self):
        for game in (["--game", "3x3"], ["--game", "3x3", "--boards", "2"], ["--game", "2x4"]):
            with self.subTest(game):
                self.call(NOTAKTO, "export", "--language", "python", "-o", "player.py", *game)
                result = self.json("verify", "player.py:choose", *game)
                self.assert_has(result, verdict="proved", basis="checked")
