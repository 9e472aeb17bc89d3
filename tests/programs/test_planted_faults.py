"""A perfect bot gets a fault too rare to meet by playing, by way of each kind of carrier.

Its twin has the same source and carrier, and only prints. NOTAKTO_PLANTED=all tries every pair.
"""

import itertools
import os

from function_harness import FunctionTest

# What stands before the function, and a test that is hardly ever true.
SOURCES = [
    ("", "random.random() < 1e-12"),
    ("", "random.randrange(10**9) == 7"),
    ("", "random.choices([False, True], [10**9, 1])[0]"),
    ("", "os.urandom(4) == b'rare'"),
    ("", "time.time() > 1e11"),
    ("import library", "library.calls() > 10**6"),
    ("import library", "library.age() > 10**6"),
    ("import datetime", "datetime.date.today().year > 9000"),
    ("calls = itertools.count()", "next(calls) > 10**6"),
    ("START = os.times().elapsed", "START == 1"),
    ("", "id(boards) == 16"),
    ("", "os.path.exists('easy')"),
]
# Each passes the value of IN on to `rare`.
CARRIERS = [
    "rare = IN",
    "note = io.StringIO(); note.write(str(IN)); rare = note.getvalue() == 'True'",
    "rare = bytearray([IN])[0]",
    "rare = collections.Counter([IN])[True]",
    "heap = []; heapq.heappush(heap, IN); rare = heap.pop()",
    "rare = json.loads(json.dumps({'a': IN}))['a']",
    "rare = pickle.loads(pickle.dumps(copy.deepcopy([IN])))[0]",
    "rare = next(map(bool, (IN for _ in 'a')))",
    "box = types.SimpleNamespace(); setattr(box, 'info', IN); rare = box.info",
    "rare = eval('lambda: ' + repr(IN))()",
    "rare = re.match('T', f'{IN}')",
    "rare = struct.unpack('?', struct.pack('?', IN))[0]",
]
LIBRARY = """
import time
_state = {"calls": 0, "start": time.monotonic()}
def calls():
    _state["calls"] += 1
    return _state["calls"]
def age(): return time.monotonic() - _state["start"]
"""


class PlantedFaults(FunctionTest):
    def verdicts(self, effect):
        (self.folder / "library.py").write_text(LIBRARY)
        pairs = itertools.product if os.environ.get("NOTAKTO_PLANTED") else zip
        for (before, test), carrier in pairs(SOURCES, CARRIERS):
            source = (
                f"import copy, heapq, io, json, pickle, re, struct, types\n{before}\n"
                f"def choose(boards):\n    {carrier.replace('IN', f'({test})')}\n"
                f"    if rare: {effect}\n    return best(boards)"
            )
            yield source, self.verify(source, "--seat", "first", "--first-fault")["verdict"]

    def test_no_fault_is_proved(self):
        for source, verdict in self.verdicts("return worst(boards)"):
            with self.subTest(source):
                self.assertNotEqual(verdict, "proved")

    def test_no_harmless_change_is_refuted(self):
        for source, verdict in self.verdicts("print('noted')"):
            with self.subTest(source):
                self.assertNotEqual(verdict, "refuted")
