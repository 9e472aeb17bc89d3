"""Includes run one way: a folder includes only the folders that its CMake target names."""

import re
import unittest
from pathlib import PurePath

from harness import BUILD, SOURCE

LAYERS = ["core", "solver", "reports", "commands", "cli"]


def read_parts():
    parts = {}
    for line in (BUILD / "parts.txt").read_text().splitlines():
        name, folder, uses, private = line.split("|")
        parts[name] = (PurePath(folder), uses.split(";"), private.split(";"))
    return parts


def folders_of(names, parts):
    """The folders of those parts, and of all that their headers may include."""
    found = set()
    for name in set(names) & set(parts):
        folder, uses, _ = parts[name]
        found |= {folder} | folders_of(uses, parts)
    return found


def includes(folder):
    for file in sorted((SOURCE / folder).glob("*.[ch]pp")):
        for header in re.findall(r'^\s*#\s*include "([^"]+)"', file.read_text(), re.M):
            yield file.relative_to(SOURCE), PurePath(header)


class Includes(unittest.TestCase):
    def test_a_part_includes_only_what_it_names(self):
        parts = read_parts()
        self.assertIn("notakto_game", parts)
        strays = []
        for name, (folder, _, private) in parts.items():
            allowed = folders_of([name, *private], parts)
            strays += [
                f"{file} includes {header}"
                for file, header in includes(folder)
                if (SOURCE / header).exists() and header.parent not in allowed
            ]
        self.assertEqual(strays, [])

    def test_no_part_names_a_higher_layer(self):
        parts = read_parts()
        for name, (folder, _, private) in parts.items():
            for used in folders_of([name, *private], parts):
                with self.subTest(part=name, uses=used):
                    self.assertLessEqual(LAYERS.index(used.parts[0]), LAYERS.index(folder.parts[0]))

    def test_the_commands_have_one_way_into_the_solver(self):
        headers = {str(header) for folder in ("commands", "cli") for _, header in includes(folder)}
        self.assertEqual({h for h in headers if "solver/api" in h}, {"solver/api/session.hpp"})

    def test_the_checker_includes_nothing_from_the_rest(self):
        found = list(includes("proofs/check"))
        self.assertTrue(found)
        self.assertEqual([pair for pair in found if len(pair[1].parts) > 1], [])
