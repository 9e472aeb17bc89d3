"""How console programs show and take moves, and what is said of a mistake in the set-up."""

from console_harness import PATIENT, ConsoleTest

PERFECT = "while is_on(): play(good()); ask()\n"
WITH_MENU = """
    input("Who are you? ")
    if input("Shall I begin (y/n)? ") == "y":
        while is_on():
            board[(cell := good())] = 1
            print(f"Square {cell + 1} is mine.")
            board[int(input("And you? ")) - 1] = 1
"""
FROM_ONE = """
    while is_on():
        board[(cell := good())] = 1
        print(f"Player 1: A{cell + 1}")
        while (typed := input()[-1]) not in "123456789":
            print("No such cell")
        board[int(typed) - 1] = 1
"""
WORDINGS = [
    "Computer: A{cell}",
    "AI plays A{cell}",
    "Computer: 0 points\\nMove #1: computer plays {cell} (searched 304 positions)",
    "I settle in cell {cell}.",
    "Round 1. Free cells: 0 1 2. I'll take square {cell}!",
    "Move 3: the bot has chosen position {cell} (score 1)\\nMy move is {cell}",
    "Computer: {cell}\\nType a cell, e.g. 7",
]
PICTURES = {
    "bars, and a row and a column": """
        def show():
            for row in (board[:3], board[3:6], board[6:]):
                print(" | ".join(" X"[mark] for mark in row), "-" * 9, sep="\\n")
        def ask():
            row, column = map(int, input("Row and column: ").split())
            board[3 * row + column - 4] = 1
    """,
    "a frame": """
        def show():
            for row in (0, 3, 6):
                print("├───┼───┼───┤\\n│", *(" ✕"[mark] + " │" for mark in board[row : row + 3]))
        def ask(): board[int(input("Your move (1-9): ")) - 1] = 1
    """,
    "the number pad": """
        def show():
            for row in (0, 3, 6): print(*("OX"[mark] for mark in board[row : row + 3]))
        def ask(): board["789456123".index(input())] = 1
    """,
    "a list": """
        def show(): print(board)
        def ask(): board[int(input())] = 1
    """,
}
NOUGHTS = """
    signs = ["."] * 9
    while True:
        signs[int(input("Cell: "))] = "X"
        signs[signs.index(".")] = "O"
        for row in (0, 3, 6): print(*signs[row : row + 3])
"""
SIDE_BY_SIDE = """
    boards = [[0] * 9, [0] * 9]
    while True:
        typed = input("Board and cell: ").split()
        boards[int(typed[0]) - 1][int(typed[1]) - 1] = 1
        if not brain.legal_moves(boards): break
        index, cell = brain.best(boards)
        boards[index][cell] = 1
        for row in (0, 3, 6):
            print(*("|".join(" X"[m] for m in each[row : row + 3]) for each in boards), sep="    ")
"""


class Dialects(ConsoleTest):
    def test_a_menu_a_pattern_and_cells_from_one(self):
        flags = ["--opening", "Al", "--opening", "y", "--first-cell", "1"]
        result = self.verify(WITH_MENU, *flags, "--move-pattern", r"(?i)square (\d)")
        self.assert_has(result, verdict="proved", basis="checked")

    def test_ordinary_wording(self):
        for wording in WORDINGS:
            with self.subTest(wording):
                self.write(
                    f"""
                    while is_on():
                        board[(cell := good())] = 1
                        print(f"{wording}")
                        board[int(input("Your move (0-8): ")[-1])] = 1
                    """
                )
                self.assertEqual(self.moves("A4 A1"), ["A6"])

    def test_the_second_seat_is_found(self):
        result = self.verify("while ask() + 1 and is_on(): play(good())")
        self.assertEqual([seat["seat"] for seat in result["seats"]], ["second"])

    def test_scripts_that_print_only_the_board(self):
        for name, picture in PICTURES.items():
            with self.subTest(name):
                self.write(picture + "    while is_on(): board[good()] = 1; show(); ask(); show()")
                self.assertEqual(self.moves("A4 A1"), ["A6"])

    def test_boards_side_by_side(self):
        result = self.verify(SIDE_BY_SIDE, "--boards", "2", "--trust")
        self.assert_has(result, verdict="proved", basis="assumed")

    def test_pauses_and_colours(self):
        script = """
            import os, time
            while is_on():
                os.system("clear")
                time.sleep(60)
                board[(cell := good())] = 1
                print(f"Player 1: \\x1b[1mA{cell}\\x1b[0m")
                input("Press Enter to continue")
                ask()
        """
        self.assert_has(self.verify(script), verdict="proved")


class Mistakes(ConsoleTest):
    def test_each_says_what_to_change(self):
        for advice, script, *flags in [
            ("--opening", "input('Name? ')\n" + PERFECT),
            ("--opening", WITH_MENU),
            ("--move-pattern", "print('I take the middle'); input()"),
            ("--move-pattern", "print('I fancy 4'); board[4] = 1\nwhile 1: ask(); play(good())"),
            ("--first-cell 1", FROM_ONE),
            ("--boards", "print('Player 1: B4'); input()"),
            ("one seat", "if random.random() < 0.5: ask()\n" + PERFECT),
            ("another game", NOUGHTS),
            ("SyntaxError", "def ("),
            ("--console 'python2 game.py'", "print 'Player 1: A4'"),
            ("no regular expression", PERFECT, "--move-pattern", "("),
        ]:
            with self.subTest(advice):
                self.write(script)
                self.refused(advice, "verify", "game.py", "--timeout", PATIENT, *flags)
