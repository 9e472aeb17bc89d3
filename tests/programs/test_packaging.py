import shutil

from harness import BOTS, BUILD, SOURCE, ProgramTest, python


class Packaging(ProgramTest):
    def build_consumer(self, *options):
        self.call(
            "cmake", "-S", SOURCE / "tests" / "consumer", "-B", "consumer", "-G", "Ninja", *options
        )
        self.call("cmake", "--build", "consumer")
        self.call("consumer/consumer")

    def test_an_installation_works_after_it_is_moved(self):
        self.call("cmake", "--install", BUILD, "--prefix", "installed")
        home = (self.folder / "installed").rename(self.folder / "moved")
        self.assertEqual(
            sorted(path.name for path in home.glob("include/notakto/*")),
            ["notakto.hpp", "types.hpp"],
        )
        bot = python(
            home / "share/notakto/adapters/notakto_bot.py", f"{BOTS}/planted.py:mistyped_mended"
        )
        for strategy in [["rev-b"], [home / "share/notakto/tables/rev-a.toml"], ["--exec", bot]]:
            self.call(home / "bin/notakto", "verify", *strategy, "--certificate", "proof")
            self.assertIn("VALID", self.call(home / "bin/notakto-check", "proof").stdout)
        self.build_consumer(f"-DCMAKE_PREFIX_PATH={home}")

    def test_fetch_content_builds_the_library_alone(self):
        shutil.copytree(
            SOURCE,
            self.folder / "repository",
            ignore=shutil.ignore_patterns(".git", "build", "notakto-work-*"),
        )
        git = [
            "git",
            "-C",
            "repository",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
        ]
        for command in [["init", "-b", "main"], ["add", "."], ["commit", "-m", "snapshot"]]:
            self.call(*git, *command)
        self.build_consumer(
            f"-DNOTAKTO_URL={(self.folder / 'repository').as_uri()}",
            "-DCMAKE_UNITY_BUILD=ON",
            "-DCMAKE_UNITY_BUILD_BATCH_SIZE=32",
        )
        self.assertEqual(list(self.folder.glob("consumer/**/bin/notakto*")), [])
