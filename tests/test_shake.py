"""`run --shake` and the library that it preloads."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time

import pytest

LONG_TIMER_FIRST = """
    setTimeout(() => console.log('long'), 60);
    setTimeout(() => console.log('short'), 10);
"""

THREE_JOBS = """
    for (const name of ['a', 'b', 'c']) require('fs').stat('.', () => console.log(name));
"""

LATE_JOB = """
    require('fs').stat('.', () => console.log('stat'));
    setImmediate(() => {
      console.log('first');
      setImmediate(() => console.log('second'));
    });
"""

EXIT_WITH_JOBS_HELD = """
    for (let i = 0; i < 6; i++) require('fs').stat('.', () => {});
    console.log('leaving');
    process.exit(3);
"""

READS_BOTH_CLOCKS = """
    const readings = [];
    const read = () => readings.push([performance.now(), Date.now()]);
    read();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    read();
    setTimeout(() => {
      read();
      console.log(JSON.stringify(readings));
    }, 30);
"""


@pytest.fixture
def shake(loopcheck, runtime):
    def only_case(path, *options, command=runtime("node-22"), code=0):
        report = loopcheck.json("run", path, "--shake", "--repeat", 1, "--runtime", command,
                                *options, code=code)
        [case] = report["cases"]
        return case

    return only_case


def outputs(case):
    return {run["stdout"] for run in case["observed"]}


def test_a_stall_as_long_as_the_lag_brings_out_the_rare_order(shake, program):
    case = shake(program(LONG_TIMER_FIRST), "--shake-runs", 200)
    assert outputs(case) == {"short\nlong\n", "long\nshort\n"}
    assert [outcome["seen"] for outcome in case["allowed_any_lag"]] == [True, True]
    assert case["verdict"] == "agreement" and case["shake"]["loaded"]


@pytest.mark.plain_build
@pytest.mark.parametrize("source, count", [(THREE_JOBS, 6), (LATE_JOB, 3)], ids=["order", "poll"])
def test_pool_jobs_finish_in_every_order_and_poll(shake, program, source, count):
    assert len(outputs(shake(program(source), "--shake-runs", 200))) == count


@pytest.mark.plain_build
def test_poll_is_woken_for_nothing(shake):
    case = shake("phases/poll-sleeps-until-timer.cjs", "--shake-runs", 200)
    assert "main\nwoken\nnext iteration\ntimeout\n" in outputs(case)


def test_runs_stop_once_every_outcome_is_seen(shake):
    assert shake("ticks/in-order.cjs")["shake"] == {"loaded": True, "runs": 1}
    assert shake("ticks/in-order.cjs", "--repeat", 3)["shake"]["runs"] == 3


def test_held_jobs_do_not_keep_a_runtime_from_exiting(shake, program):
    case = shake(program(EXIT_WITH_JOBS_HELD))
    assert [(run["stdout"], run["exit"]) for run in case["observed"]] == [("leaving\n", 3)]


def test_the_text_report_lists_what_was_not_seen(loopcheck, program, runtime):
    result = loopcheck("run", program(LONG_TIMER_FIRST), "--shake", "--repeat", 1,
                       "--shake-runs", 0, "--runtime", runtime("node-22"))
    assert result.code == 0, result
    assert " 0 x " in result.stdout
    assert "Seen: 1 of 2 allowed outcomes, in 1 run\n" in result.stdout
    assert "did not load" not in result.stdout


def test_the_report_says_if_the_library_did_not_load(loopcheck, program, runtime):
    result = loopcheck("run", program(LONG_TIMER_FIRST), "--shake", "--repeat", 2,
                       "--runtime", f"env -u LD_PRELOAD {runtime('node-22')}")
    assert "in 2 runs\nThe shaker did not load" in result.stdout, result


def test_a_violation_still_fails_and_its_command_shakes_too(shake, runtime, root):
    mutant = shlex.quote(str(root / "tests/mutants/scripts/ticks-are-a-stack.cjs"))
    case = shake("ticks/in-order.cjs", "--seed", 7, "--shake-runs", 1, code=1,
                 command=f"{runtime('node-22')} --require {mutant}")
    assert case["verdict"] == "violation"
    assert "--shake --seed 7 --shake-runs 1" in case["reproduce"]


@pytest.mark.plain_build
def test_the_library_loads_from_a_path_with_a_space(loopcheck, shake, program, binary, tmp_path):
    folder = tmp_path / "a folder: named"
    folder.mkdir()
    shutil.copy(binary.parent / "libloopcheck-shaker.so", folder)
    loopcheck.binary = shutil.copy(binary, folder)
    assert shake(program("console.log('a');"))["shake"]["loaded"]


READS_AROUND_LOADING = """
import ctypes, sys, time
clock, after = int(sys.argv[2]), (ctypes.c_long * 2)()
while (before := time.clock_gettime_ns(clock)) % 10**6 // 10**5 != 1:
    pass
ctypes.CDLL(sys.argv[1]).clock_gettime(clock, after)
print(after[0] * 10**9 + after[1] - before)
"""


@pytest.mark.plain_build
@pytest.mark.parametrize("clock", [time.CLOCK_MONOTONIC, time.CLOCK_REALTIME])
def test_a_clock_does_not_go_back_as_shaking_starts(binary, program, clock):
    """Node 26 may take the origin of performance.now() earlier in that very millisecond."""
    command = [sys.executable, "-c", READS_AROUND_LOADING,
               binary.parent / "libloopcheck-shaker.so", str(clock)]
    environment = {"LOOPCHECK_SHAKE": str(program(bytes(1 << 16), "board"))}
    assert int(subprocess.check_output(command, env=environment, timeout=60)) >= 0


@pytest.mark.plain_build
@pytest.mark.parametrize("name", ["node-18", "node-26"])
@pytest.mark.parametrize("amount", [0, 1], ids=["ideal", "stalled"])
def test_both_clocks_show_each_wait_and_stall(binary, program, runtime, name, amount):
    # A plan starts with its stalls. With bytes of 1, a read of the loop's clock takes 257 ms.
    board = program((bytes([amount]) * 256).ljust(1 << 16, b"\0"), "board")
    environment = {"LD_LIBRARY_PATH": str(binary.parent), "LD_PRELOAD": "libloopcheck-shaker.so",
                   "LOOPCHECK_SHAKE": str(board), "PATH": os.environ["PATH"]}
    command = [*shlex.split(runtime(name)), program(READS_BOTH_CLOCKS)]
    readings = json.loads(subprocess.check_output(command, env=environment, timeout=60))
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in zip(readings, readings[1:])]
    for (monotonic, wall), least in zip(steps, [20, 257 if amount else 29]):
        assert monotonic >= least
        assert wall >= least - 1
