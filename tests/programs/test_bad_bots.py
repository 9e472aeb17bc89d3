import signal
import subprocess
import time
from pathlib import Path

from harness import BOTS, NOTAKTO, ProgramTest, python


def unruly(*how):
    return python(BOTS / "unruly.py", *how)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class BadBots(ProgramTest):
    def test_faults_come_with_the_game_and_stderr(self):
        for how, fault in [
            ("occupied", "illegal_move"),
            ("garbage", "illegal_move"),
            ("empty", "illegal_move"),
            ("endless-line", "illegal_move"),
            ("crash", "crash"),
            ("signal", "crash"),
            ("batch-crash", "crash"),
        ]:
            with self.subTest(how):
                result = self.json(
                    "verify",
                    "--exec",
                    unruly(how),
                    "--claim",
                    "everywhere",
                    "--certificate",
                    "c",
                    code=1,
                )
                self.assert_has(result, positions=230, faults=1)
                self.assert_has(result["counterexample"], fault=fault, moves=["A0", "A4"])
                self.assertIn("thinking about", "".join(result["counterexample"]["stderr"]))
                self.check("c")

    def test_a_move_on_a_dead_board(self):
        result = self.json(
            "verify", "--exec", unruly("dead-board"), "--boards", "2", "--from", "A0 A1 A2", code=1
        )
        self.assert_has(
            result["counterexample"], fault="illegal_move", detail="A0 is on a dead board"
        )

    def test_bot_output_sends_no_escape_codes(self):
        for form in ["text", "json", "markdown", "html", "junit"]:
            self.assertNotIn(
                "\x1b",
                self.notakto(
                    "verify", "--exec", unruly("garbage"), "--format", form, code=1
                ).stdout,
            )

    def test_a_silent_bot_is_inconclusive(self):
        for how in ["no-flush", "hang", "endless-stderr"]:
            result = self.json(
                "verify", "--exec", unruly(how), "--seat", "first", "--timeout", "1", code=3
            )
            self.assertIn("flush stdout", result["reason"])

    def test_a_seen_fault_outranks_a_time_out(self):
        bot = "while read -r p; do case $p in *X*) sleep 60;; *) echo A0;; esac; done"
        self.assert_has(
            self.json("verify", "--exec", bot, "--timeout", "0.5", code=1)["counterexample"],
            played="A0",
        )

    def test_a_flood_of_stderr_does_no_harm(self):
        self.notakto("verify", "--exec", unruly("flood"), "--seat", "first", "--trust")

    def test_hidden_state_is_inconclusive_with_advice(self):
        for how, advice in [
            ("hidden-memory", "--memory"),
            ("raw-random", "--memory"),
            ("tires", "fresh process"),
            ("one-shot", "--per-move"),
        ]:
            with self.subTest(how):
                arguments = ["--seat", "first"] if how == "one-shot" else ["--claim", "everywhere"]
                self.assertIn(
                    advice, self.json("verify", "--exec", unruly(how), *arguments, code=3)["reason"]
                )

    def test_a_surplus_line_or_no_start_is_an_error(self):
        self.refused("surplus line", "verify", "--exec", unruly("surplus"))
        self.refused("surplus line", "verify", "--exec", "yes A4")
        self.refused("surplus line", "verify", "--exec", unruly("fine") + "; echo bye")
        self.refused("could not start", "verify", "--exec", "./no-such-bot")
        self.refused("could not start", "verify", "--exec", python("no-such-bot.py"), "--per-move")

    def test_no_child_outlives_the_verifier(self):
        for stop in [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL]:
            with self.subTest(stop):
                pids = self.folder / f"pids-{stop}"
                command = [
                    NOTAKTO,
                    "verify",
                    "--seat",
                    "first",
                    "--trust",
                    "--exec",
                    unruly("parent", pids, "hang" if stop else "fine"),
                ]
                with subprocess.Popen(
                    command,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                ) as verifier:
                    while (
                        stop
                        and not (pids.exists() and pids.read_text())
                        and verifier.poll() is None
                    ):
                        time.sleep(0.02)
                    if stop:
                        verifier.send_signal(stop)
                self.assertEqual(verifier.returncode, -stop if stop else 0)
                deadline = time.monotonic() + 10
                while (
                    any(map(is_running, pids.read_text().split())) and time.monotonic() < deadline
                ):
                    time.sleep(0.02)
                self.assertFalse(any(map(is_running, pids.read_text().split())))
