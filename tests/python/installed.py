"""Run outside the checkout, in an environment where the wheel is installed."""

import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import notakto
import numpy

package = Path(notakto.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists() and (package / "_core.pyi").exists()
assert notakto.solve("3x3").verify("rev-b")["verdict"] == "proved"

Path("bot.py").write_text("def choose(boards):\n    return boards[0].index(0)\n")
assert subprocess.run(["notakto", "verify", "bot.py:choose"], capture_output=True).returncode == 1
Path("bot.js").write_text("export const choose = (boards) => boards[0].indexOf(0);\n")
for bot in ["bot.py:choose", "bot.js:choose"]:
    assert notakto.verify(bot)["counterexample"]["fault"] == "blunder", bot
assert notakto.summary(notakto.Rules(cells=3, lines=[[0, 1]]))["live"] == 6

# The loader says which libzip it took.
dataset = ["notakto", "dataset", "-o", "all.npz"]
done = subprocess.run(
    ["env", "LD_DEBUG=libs", *dataset], check=True, capture_output=True, text=True
)
assert Path(re.search(r"calling init: (.*libzip.*)", done.stderr)[1]).is_relative_to(package)
assert numpy.load("all.npz")["positions"].shape == (230, 9)

with subprocess.Popen(["notakto", "play"], stdout=subprocess.PIPE, text=True) as server:
    try:
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"against perfect" in without_proxy.open(server.stdout.readline().strip()).read()
    finally:
        server.kill()

subprocess.run(["notakto", "verify", "rev-b", "--certificate", "proof", "-o", "out"], check=True)
subprocess.run(["notakto-check", "proof"], check=True, capture_output=True)

EVERY_SYSTEM_HAS = re.compile(r"lib(c|m|dl|rt|pthread|z|gcc_s|stdc\+\+)\.so")
for binary in [*package.glob("_core.*.so"), *package.glob("bin/*")]:
    listing = subprocess.run(["ldd", binary], check=True, capture_output=True, text=True).stdout
    for name, place in re.findall(r"(\S+) => (\S+)", listing):
        assert EVERY_SYSTEM_HAS.match(name) or Path(place).is_relative_to(package), (binary, place)
print("installed:", notakto.__version__, "with NumPy", numpy.__version__)
