import gzip
import re
import shutil
import unittest

from harness import BOTS, BUILD, SOURCE, ProgramTest, python

PLANTED = f"{BOTS}/planted.py:mistyped_mended"
CONFIGURE = ["cmake", "-S", SOURCE / "tests" / "consumer", "-B", "consumer", "-G", "Ninja"]


class Installation(ProgramTest):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", BUILD, "--prefix", "installed")
        self.home = (self.folder / "installed").rename(self.folder / "moved")

    def test_it_works_after_it_is_moved(self):
        home = self.home
        self.assertEqual(
            sorted(path.name for path in home.glob("include/notakto/*")),
            ["notakto.hpp", "types.hpp"],
        )
        bot = python(home / "share/notakto/adapters/notakto_bot.py", PLANTED)
        for strategy in [["rev-b"], [home / "share/notakto/tables/rev-a.toml"], ["--exec", bot]]:
            self.call(home / "bin/notakto", "verify", *strategy, "--certificate", "proof")
            self.assertIn("VALID", self.call(home / "bin/notakto-check", "proof").stdout)

        self.call(*CONFIGURE, f"-DCMAKE_PREFIX_PATH={home}")
        self.call("cmake", "--build", "consumer")
        self.call("consumer/consumer")
        self.call("consumer/release_e8a6eb3")
        self.call("consumer/release_1_0", SOURCE / "tests" / "data" / "v1")

    def test_the_cmake_package_names_no_path_of_the_machine_that_built_it(self):
        files = list(self.home.glob("**/cmake/notakto/*.cmake"))
        self.assertGreater(len(files), 3)
        for file in files:
            self.assertNotRegex(file.read_text(), r"""[";:]/\w+/""", file.name)

    def complete(self, line):
        script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _notakto; echo "${COMPREPLY[@]}" """
        file = self.home / "share/bash-completion/completions/notakto"
        return self.call("bash", "-uc", script, "bash", file, *line.split(" ")).stdout.split()

    def test_completion(self):
        self.assertLessEqual({"verify", "solve", "table"}, set(self.complete("notakto ")))
        self.assertEqual(self.complete("notakto table sh"), ["show", "shrink"])
        self.assertEqual(self.complete("notakto table repair x --bu"), ["--budget"])
        self.assertEqual(self.complete("notakto verify --seat "), ["first", "second", "both"])
        self.assertEqual(self.complete("notakto solve --save "), [])

    def test_the_man_page_has_every_command_and_flag(self):
        page = (self.home / "share/man/man1/notakto.1").read_text().replace("\\-", "-")
        for command in self.complete("notakto "):
            section = page.split(f".SH {command.upper()}\n")[1].split(".SH ")[0]
            for flag in re.findall(r"--[a-z-]+", self.notakto(command, "--help").stdout):
                self.assertIn(flag, section)
        self.assertIn("--certificate FILE\n\\&Write evidence", page)


class DebianPackage(ProgramTest):
    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's tools")
    def test_it_is_complete_and_runs_where_it_is_unpacked(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("notakto_*.deb")
        depends = self.call("dpkg-deb", "--field", package, "Depends").stdout
        for library in ["libtbb", "libfmt", "libnauty", "libcsv", "libpugixml"]:
            self.assertIn(library, depends)

        self.call("dpkg-deb", "--extract", package, "root")
        usr = self.folder / "root" / "usr"
        for strategy in ["rev-b", PLANTED]:
            self.call(usr / "bin/notakto", "verify", strategy)
        page = gzip.decompress((usr / "share/man/man1/notakto.1.gz").read_bytes())
        self.assertIn(b".SH VERIFY", page)
        self.assertIn("MIT", (usr / "share/doc/notakto/copyright").read_text())
        self.assertIn("Apache", (usr / "share/doc/notakto/third-party/libhwy-dev").read_text())


class FetchContent(ProgramTest):
    def test_it_builds_the_library_alone(self):
        self.call(*CONFIGURE, "-DNOTAKTO_URL=unused", f"-DFETCHCONTENT_SOURCE_DIR_NOTAKTO={SOURCE}")
        ninja = ["ninja", "-C", "consumer"]
        commands = self.call(*ninja, "-t", "commands").stdout
        self.assertIn("kernel.cpp", commands)
        self.assertNotRegex(commands, "notakto_command|notakto_render|notakto-check|notakto-tests")

        # One file of the library shows that its headers are found. The rest is built already.
        part = re.search(r"-o (\S+/evidence\.cpp\.o)", commands).group(1)
        self.call(*ninja, part, "CMakeFiles/consumer.dir/main.cpp.o")
        shutil.copy(BUILD / "libnotakto.a", self.folder / "consumer/_deps/notakto-build")
        link = self.call(*ninja, "-t", "commands", "-s", "consumer").stdout
        self.call("sh", "-c", f"cd consumer && {link}")
        self.call("consumer/consumer")
