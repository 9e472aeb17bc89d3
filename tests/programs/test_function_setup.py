"""What a function may return, and the mistakes that are the set-up's and not the play's."""

import textwrap

from function_harness import EMPTY, PYTHON, FunctionTest
from harness import ADAPTERS, NOTAKTO


class Answers(FunctionTest):
    def test_each_form_of_answer(self):
        forms = {
            "(0, 4)": "A4",
            "'a4, 5'": "5 a4",
            "{(0, 1), (0, 2)}": "A1 A2",
            "(cell for cell in (1, 2))": "1 2",
            "None": "resign",
            "np.int64(4)": "4",
            "np.array([1, 2])": "1 2",
            "np.argwhere(np.array([[0, 0, 1, 1]]))": "A2 A3",
            "np.unravel_index(4, (1, 9))": "A4",
            "np.eye(9, dtype=np.float32)[4]": "A4=1.0",
            "np.eye(9)[4].reshape(1, 3, 3)": "A4=1.0",
            "np.arange(9) == 4": "A4=1.0",
            "[0.5 if cell < 2 else 0 for cell in range(9)]": "A0=0.5 A1=0.5",
        }
        self.assertEqual({body: said.reply for body, said in self.speak_to_each(forms)}, forms)

    def test_weights_by_move(self):
        self.assertEqual(self.speak("{4: 0.75, (0, 5): 0.25, 6: 0}")[0].reply, "4=0.75 A5=0.25")

    def test_boards_that_differ(self):
        shapes = [{"rows": n, "columns": n, "lines": []} for n in (3, 2)]
        body = "[float(cell == 10) for cell in range(sum(map(len, boards)))]"
        said = self.speak(body, [EMPTY + "+../.."], boards=2, shapes=shapes)
        self.assertEqual(said[0].reply, "B1=1.0")

    def test_cells_counted_from_one(self):
        body = "best(boards)[1] + 1"
        self.assertIn("--first-cell 1", self.notakto("verify", self.write(body), code=1).stdout)
        self.assert_has(self.verify(body, "--first-cell", "1"), verdict="proved", basis="checked")
        body = "def choose(boards, last): return [last, 'A1', 9]"
        said = self.speak(body, [EMPTY + " A4"], first_cell=1, memory="last-move")
        self.assertEqual(said[0].reply, "8 A0 A4")


class Mistakes(FunctionTest):
    def test_each_says_what_to_change(self):
        for advice, body in {
            "Install it": "import no_such_package\nreturn 4",
            "must return its move": "def choose(boards): boards[0][4] = 1",
            "prints and returns nothing": "def choose(boards): print(4)",
            "--console 'python2 bot.py'": "def choose(boards): print 'A4'",
            "cannot be loaded: SyntaxError": "def choose(boards) return 4",
            "asks for input": "int(input('Your move: '))",
            "cannot find a file": "int(open('model.txt').read())",
            "that is a board": "boards[0][4] = 1\nreturn boards[0]",
            "one for each of the 9 cells": "[0.5, 0.5, 0.5]",
            "apply softmax": "[-1.5] * 9",
            "not be async": "async def choose(boards): return 4",
            "tokens need --memory token": "{4: 'a'}",
        }.items():
            with self.subTest(advice):
                self.refused(advice, "verify", self.write(body), "--threads", "1")

    def test_the_wrapper_that_is_offered_makes_a_proof(self):
        for cause, body in {
            "a function of (boards)": "def choose(player, board, depth): return best([board])[1]",
            "the board is boards[0]": "def choose(board): return best([board])",
            "a row and a column": "divmod(best(boards)[1], 3)",
            "must be (board, cell)": "(0, *divmod(best(boards)[1], 3))",
            "as text": """
                def choose(grid):
                    marks = [int(sign != ' ') for row in grid for sign in row if sign in 'X ']
                    return divmod(best([marks])[1], 3)
            """,
        }.items():
            with self.subTest(cause):
                message = self.notakto("verify", self.write(body), code=2).stderr
                self.assertIn(cause, message)
                wrapper = textwrap.dedent(message[message.rindex("\n", 0, message.index("def ")) :])
                with open(self.folder / "bot.py", "a") as file:
                    file.write(wrapper)
                self.assert_has(self.json("verify", "bot.py:notakto_move"), verdict="proved")

    def test_a_file_that_never_loads_is_named_by_its_line(self):
        bot = self.write("def choose(boards): return 4\nwhile True: time.sleep(0.01)")
        done = self.call(NOTAKTO, "verify", bot, "--timeout", "3", code=2)
        self.assertIn("never finished loading: it was still at line 4", done.stderr)

    def test_a_crash_in_play_refutes(self):
        result = self.verify("1 // (marks(boards) - 2) and best(boards)", "--seat", "first")
        self.assert_has(result["counterexample"], fault="crash")

    def test_a_hang_shows_its_game(self):
        body = "while boards[0][4] and boards[0][8]: pass\nreturn best(boards)"
        body = body.replace("pass", "time.sleep(999)")
        # On a loaded machine the start alone may outlast a short wait.
        for seconds in ("2", "10", "50"):
            result = self.verify(body, "--seat", "first", "--timeout", seconds)
            if result["stalled"]["moves"] == ["A4", "A8"]:
                break
        self.assertEqual(result["stalled"]["moves"], ["A4", "A8"])


class Layouts(FunctionTest):
    def test_a_module_of_a_package(self):
        (self.folder / "pack").mkdir()
        (self.folder / "pack" / "__init__.py").write_text("")
        (self.folder / "pack" / "book.py").write_text("CENTRE = 4\n")
        (self.folder / "pack" / "bot.py").write_text(
            "from .book import CENTRE\nf = lambda b: CENTRE"
        )
        self.assertEqual(self.json("move", "pack/bot.py:f", EMPTY)["moves"], ["A4"])

    def test_a_window_loop_behind_a_main_guard(self):
        body = """
            try:
                import tkinter
            except ImportError:
                pass
            def choose(boards): return best(boards)
            if __name__ == "__main__":
                tkinter.Tk().mainloop()
        """
        self.assert_has(self.verify(body), verdict="proved", basis="checked")

    def test_a_program_that_calls_serve(self):
        self.environment["PYTHONPATH"] = str(ADAPTERS)
        (self.folder / "program.py").write_text(
            "from notakto_bot import serve\nimport random, one_board\n"
            "def choose(boards):\n"
            "    while (move := (0, random.randrange(9))) not in one_board.good(boards): pass\n"
            "    return move\n"
            "serve(choose)\n"
        )
        self.assert_has(self.json("verify", "--exec", f"{PYTHON} program.py"), verdict="proved")

    def test_without_settings_the_notes_go_to_stderr(self):
        command = (PYTHON, ADAPTERS / "notakto_bot.py")
        bot = self.write("time.time()\nreturn random.randint(1, 2)")
        done = self.call(*command, bot, input=EMPTY + "\n")
        self.assertEqual(done.stdout, "1 2\n")
        self.assertIn("unseen time.time", done.stderr)
