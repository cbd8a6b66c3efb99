"""Fixtures for testing the program as users call it. LOOPCHECK names the binary."""

import json
import os
import shlex
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from browser import chromium, open_page  # noqa: F401 (fixtures)

ROOT = Path(__file__).resolve().parent.parent
RUNTIME_COMMANDS = {"bun": ["bun"], "deno": ["deno", "run", "-A"], "qjs": ["qjs"]}


class Result:
    def __init__(self, completed):
        self.code = completed.returncode
        self.stdout = (completed.stdout or b"").decode()
        self.stderr = completed.stderr.decode()

    def json(self):
        assert self.stdout, self
        return json.loads(self.stdout)

    def __repr__(self):
        return f"exit {self.code}\n{self.stdout[:4000]}\n{self.stderr[:4000]}"


class Loopcheck:
    """Runs the binary in the test's directory, with a TMPDIR of its own."""

    def __init__(self, binary, directory, temporary):
        self.binary = binary
        self.directory = directory
        self.temporary = temporary

    def environment(self, changes=None):
        # Node reads extra certificates at every start, which triples the time of a short run.
        dropped = {"NODE_EXTRA_CA_CERTS", "NODE_OPTIONS", "NO_COLOR", "FORCE_COLOR",
                   "UV_THREADPOOL_SIZE", "UV_USE_IO_URING"}
        inherited = {name: value for name, value in os.environ.items() if name not in dropped}
        return {**inherited, "TMPDIR": str(self.temporary), **(changes or {})}

    def start(self, *arguments, env=None, **options):
        defaults = {"cwd": self.directory, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [str(self.binary), *map(os.fspath, map(as_argument, arguments))]
        return subprocess.Popen(command, env=self.environment(env), **{**defaults, **options})

    def __call__(self, *arguments, stdin="", timeout=300, **options):
        with self.start(*arguments, stdin=subprocess.PIPE, **options) as process:
            try:
                data = stdin.encode() if isinstance(stdin, str) else stdin
                output = process.communicate(data, timeout)
            finally:
                process.terminate()
        result = Result(subprocess.CompletedProcess(arguments, process.returncode, *output))
        assert "Sanitizer" not in result.stderr and "runtime error:" not in result.stderr, result
        return result

    def json(self, *arguments, code=0, **options):
        """The JSON that a command prints, once its exit code has been checked."""
        result = self(*arguments, "--format", "json", **options)
        assert result.code == code, result
        return result.json()


def as_argument(value):
    return str(value) if isinstance(value, (int, float)) else value


class Suite:
    """A small suite with the real rule catalogue. Pass `*suite.option` to use it."""

    def __init__(self, root):
        self.root = root
        self.option = ("--suite", root)
        (root / "cases").mkdir(parents=True)
        shutil.copy(ROOT / "cases" / "rules.json", root / "cases")

    def add(self, name, source):
        return write(self.root / "cases" / name, source)


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source if isinstance(source, bytes) else
                     textwrap.dedent(source).lstrip("\n").encode())
    return path


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    path = Path(os.environ.get("LOOPCHECK", ROOT / "build" / "loopcheck")).resolve()
    assert path.exists(), f"{path} is missing; scripts/test builds it"
    return path


@pytest.fixture
def loopcheck(binary, tmp_path, tmp_path_factory):
    return Loopcheck(binary, tmp_path, tmp_path_factory.mktemp("tmp"))


@pytest.fixture(scope="session")
def runtime():
    """From a name in runtimes.txt to a --runtime command. scripts/test installs only those, so a
    test that used another would pass in a checkout that has it and fail in a clean clone."""
    installed = (ROOT / "tests" / "runtimes.txt").read_text().split()

    def command(name):
        assert name in installed, f"{name} is not in tests/runtimes.txt"
        executable, *options = RUNTIME_COMMANDS.get(name, ["node"])
        path = ROOT / ".runtimes" / name / "bin" / executable
        assert path.exists(), f"{path} is missing; run `scripts/install-runtime {name}`"
        return shlex.join([str(path), *options])

    return command


@pytest.fixture
def program(tmp_path):
    """Writes a file into the test's directory, and returns its path."""
    return lambda source, name="app.cjs": write(tmp_path / name, source)


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path / "suite")


@pytest.fixture
def fake_runtime(program):
    """A --runtime command that runs a shell script for each case, and tells the probe no name."""

    def command(script, facts="{}"):
        guard = f"""case "$1" in */probe.cjs) echo 'loopcheck-probe {facts}'; exit ;; esac\n"""
        return shlex.join(["sh", str(program(guard + textwrap.dedent(script), "runtime.sh"))])

    return command
