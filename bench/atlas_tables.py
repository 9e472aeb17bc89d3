"""The atlas's section on pattern tables: the size of each built-in one, proved afresh."""

import json
import subprocess
import tomllib
from pathlib import Path
from typing import Any

NAMES = ["3x3", "4x4", "5x5", "two-3x3", "three-3x3"]


def tables_section(program: Path) -> str:
    def answer(*arguments: str) -> Any:
        command = [str(program), *arguments, "--format", "json"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    text = """
## Pattern tables

These built-in [pattern tables](pattern-tables.md) each prove the claim `wins`. The first is the manual's example,
and `table find` does with one picture there. It wrote the others, by the command in the first line of each file.
Smaller tables may exist.

| Game | Boards | Winner | Built-in name | Symmetry | Pictures | Positions proved |
|---|--:|---|---|---|--:|--:|
"""
    for name in (f"pictures-{each}" for each in NAMES):
        table = tomllib.loads(answer("table", "show", name)["toml"])
        boards = table.get("boards", 1)
        text += (
            f"| {table['game']} | {boards} "
            f"| {answer('solve', table['game'], '--boards', str(boards))['winner']} "
            f"| `{name}` | {table['symmetry']} | {len(table['rules']) + len(table['leave']):,} "
            f"| {answer('verify', name, '--claim', 'wins')['positions']:,} |\n"
        )
    return text
