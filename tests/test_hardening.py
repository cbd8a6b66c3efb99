"""A hostile machine or runtime: a clear error, no file damaged, no process left, never a pass."""

import fcntl
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from report_samples import wait_until
from samples import RACE, TICK_FIRST, only_case

CORRECT = "echo tick; echo promise"


def limit(kind, value):
    return lambda: resource.setrlimit(kind, (value, value))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Family:
    """A script whose children hold its pipes, one of them from a session of its own."""

    def __init__(self, path):
        self.path = path
        path.touch()
        self.script = f"""
            echo $$ >> '{path}'
            sleep 600 & echo $! >> '{path}'
            setsid sleep 600 & echo $! >> '{path}'
        """

    def pids(self):
        return self.path.read_text().split()

    def survivors(self):
        assert len(self.pids()) == 3
        return [pid for pid in self.pids() if is_running(pid)]


@pytest.fixture
def family(tmp_path):
    return Family(tmp_path / "pids")


@pytest.mark.parametrize("ending, timeout, verdict", [
    (CORRECT, 90, "agreement"), ("wait", 2, "timeout")])
def test_grandchildren_neither_hold_up_a_run_nor_outlive_it(loopcheck, program, fake_runtime,
                                                            family, ending, timeout, verdict):
    result = loopcheck("run", program(TICK_FIRST), "--runtime",
                       fake_runtime(family.script + ending), "--repeat", 1, "--timeout", timeout,
                       "--format", "json")
    assert only_case(result.json())["verdict"] == verdict
    assert family.survivors() == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_nothing_behind(loopcheck, program, fake_runtime, family, number):
    command = fake_runtime("mkdir -p a/b; chmod 0 a" + family.script + "wait")
    with loopcheck.start("run", program(TICK_FIRST), "--runtime", command, "--repeat", 1,
                         "--timeout", 90) as process:
        wait_until(lambda: len(family.pids()) == 3)
        process.send_signal(number)
        assert process.wait() == -number
    assert family.survivors() == [] and os.listdir(loopcheck.temporary) == []


def test_a_runtime_dies_with_a_loopcheck_that_is_killed(loopcheck, program, fake_runtime, family):
    command = fake_runtime(f"echo $$ >> '{family.path}'; exec sleep 600")
    with loopcheck.start("run", program(TICK_FIRST), "--runtime", command, "--repeat", 1,
                         "--timeout", 90) as process:
        wait_until(family.pids)
        process.kill()
    wait_until(lambda: not is_running(family.pids()[0]))


def test_a_child_that_the_shell_left_is_not_killed(loopcheck, program, fake_runtime):
    command = fake_runtime(CORRECT)
    binary, loopcheck.binary = loopcheck.binary, "bash"
    result = loopcheck("-c", 'exec "$@" > >(exec cat)', "-", binary, "run", program(TICK_FIRST),
                       "--runtime", command)
    assert "Passed" in result.stdout


@pytest.mark.parametrize("script, code, verdict", [
    ("yes", 1, "violation"),
    ("cat /dev/zero", 3, "undecided"),
    (f"head -c 20000000 /dev/zero >&2; {CORRECT}", 0, "agreement"),
])
def test_a_flood_is_capped(loopcheck, program, fake_runtime, script, code, verdict):
    result = loopcheck("run", program(TICK_FIRST), "--runtime", fake_runtime(script),
                       "--repeat", 1, "--timeout", 90, "--format", "json")
    assert (result.code, only_case(result.json())["verdict"]) == (code, verdict)
    assert len(result.stdout) < 2**20


def test_output_that_cannot_be_written_is_an_error(loopcheck, program, fake_runtime):
    arguments = "run", program(TICK_FIRST), "--runtime", fake_runtime(CORRECT)
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "wb") as full, open(writer, "wb") as closed:
        for cause, result in [
            ("No space left", loopcheck(*arguments, stdout=full)),
            ("No space left", loopcheck(*arguments, "--output", "/dev/full")),
            ("Broken pipe", loopcheck(*arguments, stdout=closed)),
            ("Bad file descriptor", loopcheck(*arguments, preexec_fn=lambda: os.close(1))),
        ]:
            assert result.code == 2 and cause in result.stderr, result


def test_a_failed_write_leaves_the_old_file(loopcheck, program, suite):
    path = suite.add("ticks/first.cjs", TICK_FIRST)
    loopcheck.json("bless", *suite.option)
    [stored] = suite.root.glob("expected/allowed/*/*")
    report = program("the old report", "report.json")
    before = stored.read_bytes(), report.read_bytes()
    path.write_text(path.read_text() + "// Changed\n")
    for arguments in (["bless"], ["list", "--format", "json", "--output", report]):
        result = loopcheck(*arguments, *suite.option, preexec_fn=limit(resource.RLIMIT_FSIZE, 20))
        assert result.code == 2 and "File too large" in result.stderr, result
    assert (stored.read_bytes(), report.read_bytes()) == before
    assert os.listdir(stored.parent) == [stored.name]


def test_no_room_for_a_scratch_directory_is_an_error(loopcheck, program):
    result = loopcheck("run", program(RACE), env={"TMPDIR": "/nonexistent"})
    assert result.code == 2 and "scratch directory in /nonexistent" in result.stderr


def test_a_disk_that_fills_during_a_run_is_not_blamed_on_the_runtime(loopcheck, program,
                                                                     fake_runtime):
    mount = ["-rm", "sh", "-c", 'mount -t tmpfs -o size=2m none "$TMPDIR" && exec "$@"', "-"]
    if subprocess.run(["unshare", *mount, "true"], env=loopcheck.environment()).returncode:
        pytest.skip("this machine does not let a test mount a small disk of its own")
    command = fake_runtime(f"head -c 3000000 /dev/zero > '{loopcheck.temporary}/filler'")
    binary, loopcheck.binary = loopcheck.binary, "unshare"
    result = loopcheck(*mount, binary, "run", program(TICK_FIRST), "--runtime", command,
                       "--jobs", 1)
    assert (result.code, result.stdout) == (2, "") and "No space left" in result.stderr


@pytest.mark.plain_build
@pytest.mark.parametrize("descriptors", [5, 31, 32, 33, 34, 35, 36])
def test_too_few_descriptors_is_an_error(loopcheck, suite, fake_runtime, descriptors):
    for number in range(32):
        suite.add(f"ticks/{number}.cjs", TICK_FIRST)
    result = loopcheck("run", *suite.option, "--runtime", fake_runtime("sleep 600"), "--jobs", 32,
                       "--timeout", 90, preexec_fn=limit(resource.RLIMIT_NOFILE, descriptors))
    assert (result.code, result.stdout) == (2, "") and "Too many open files" in result.stderr
    assert os.listdir(loopcheck.temporary) == []


@pytest.mark.plain_build
def test_a_kill_during_bless_damages_no_file(loopcheck, suite):
    for number in range(12):
        suite.add(f"ticks/{number}.cjs", TICK_FIRST)

    def stored():
        return list(suite.root.glob("expected/allowed/*/*.json"))

    with loopcheck.start("bless", *suite.option, "--jobs", 1) as process:
        wait_until(stored)
        process.kill()
    assert all(json.loads(path.read_text())["profiles"] for path in stored())
    loopcheck.json("bless", *suite.option)
    assert len(stored()) == 12 and loopcheck("bless", "--check", *suite.option).code == 0


@pytest.mark.plain_build
@pytest.mark.parametrize("mib", [32, 96, 128])
def test_a_failed_allocation_in_the_oracle_names_the_limit(loopcheck, program, mib):
    path = program("for (let i = 0; i < 60; i++) console.log('x'.repeat(2 ** 20));")
    result = loopcheck("oracle", path, "--node", 22, "--max-memory", 16,
                       preexec_fn=limit(resource.RLIMIT_DATA, mib << 20))
    assert (result.code, result.stderr) == (3, ""), result
    assert "ran out of memory under the limit of 16 MiB (--max-memory)" in result.stdout


@pytest.mark.plain_build
def test_a_failed_allocation_elsewhere_is_an_error(loopcheck):
    result = loopcheck("report", "/dev/zero", preexec_fn=limit(resource.RLIMIT_DATA, 32 << 20))
    assert result.code == 2, result
    assert result.stderr == "loopcheck: the system has no more memory for this process\n"


@pytest.fixture
def blocked_oracle(loopcheck, program):
    """A judgement whose oracle waits to open a file, and the lease on that file that holds it."""
    path = program("console.log(require('fs').readFileSync('data', 'utf8'));")
    with open(program("read", "data")) as lease, open(program("read\n", "output")) as output:
        fcntl.fcntl(lease, fcntl.F_SETSIG, signal.SIGURG)
        fcntl.fcntl(lease, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        with loopcheck.start("judge", path, "--node", 22, "--max-seconds", 1,
                             stdin=output) as process:
            wait_until(lambda: fcntl.fcntl(lease, fcntl.F_GETLEASE) != fcntl.F_WRLCK)
            yield process, lease


def test_a_blocked_oracle_is_ended(blocked_oracle):
    process, _ = blocked_oracle
    assert b"the oracle was blocked for 1 s" in process.communicate()[0]
    assert process.returncode == 3


@pytest.mark.parametrize("whom", ["oracle", "loopcheck"])
def test_time_without_a_processor_changes_no_answer(blocked_oracle, whom):
    process, lease = blocked_oracle
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
    pid = int(children) if whom == "oracle" else process.pid
    os.kill(pid, signal.SIGSTOP)
    lease.close()
    time.sleep(2)
    os.kill(pid, signal.SIGCONT)
    assert process.communicate()[0].startswith(b"allowed")
