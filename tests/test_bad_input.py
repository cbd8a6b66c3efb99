"""Input that is wrong gets exit 2, and a program past a limit gets exit 3. Both name the cause."""

import os
import resource

import pytest
from samples import JOBS_IN_ORDER, RACE, TICK_FIRST, only_case, verdicts

COMMANDS = [["oracle"], ["judge", "--node", 22], ["run"],
            ["diff", "--node", 20, "--node", 22]]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize("source, message", [
    (None, "bad.cjs: No such file"),
    ("let a;\n\nlet 1;\n", "bad.cjs:3: "),
    ("// title: T\n// rules: job-fifo\n// allways: x\n", "bad.cjs:3: unknown key 'allways'"),
    ("// title: T\n// rules: job-lifo\n", "bad.cjs:2: unknown rule 'job-lifo'"),
    ("console.log(1)".encode("utf-16"), "bad.cjs:1: the file is UTF-16"),
], ids=["missing", "syntax", "key", "rule", "utf-16"])
def test_a_bad_file_is_named_with_its_line(loopcheck, program, command, source, message):
    if source is not None:
        program(source, "bad.cjs")
    result = loopcheck(*command, "bad.cjs")
    assert (result.code, result.stdout) == (2, "") and message in result.stderr, result


@pytest.mark.parametrize("command, message", [
    ("no-such-runtime", "'no-such-runtime' is not a program on PATH"),
    ("./app.cjs", "'./app.cjs' is not an executable file"),
    ("node 'unclosed", "--runtime: "),
    ("node --no-such-option", "bad option: --no-such-option"),
])
def test_a_runtime_that_will_not_start(loopcheck, program, command, message):
    result = loopcheck("run", program(RACE), "--runtime", command)
    assert (result.code, result.stdout) == (2, "") and message in result.stderr, result


def test_a_case_as_users_save_it_gives_the_same_verdict(loopcheck, program):
    clean = program(TICK_FIRST).read_bytes()
    program(b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n"), "my cases/Привет.cjs")
    program(b"#!/usr/bin/env node\n\n" + clean.rstrip(), "my cases/-dash's.js")
    report = loopcheck.json("run", "my cases", "--repeat", 1, env={"LC_ALL": "C"})
    assert [(case["title"], case["verdict"]) for case in report["cases"]] == 2 * [
        ("A tick beats a promise job", "agreement")]


def test_input_past_a_size_limit_is_refused(loopcheck, program, tmp_path):
    result = loopcheck("oracle", program(b" " * (8 * 2**20 + 1)))
    assert result.code == 2 and "limit of 8 MiB" in result.stderr
    result = loopcheck("judge", program(RACE), "--max-output", 1, stdin="x" * (2**20 + 1))
    assert result.code == 2 and "limit of 1 MiB (raise --max-output)" in result.stderr
    os.mkfifo(tmp_path / "pipe.cjs")
    assert "not a regular file" in loopcheck("oracle", "pipe.cjs").stderr


RUNAWAYS = {
    "loop": ("for (;;);", "--max-seconds"),
    "built-in": ("new Array(2 ** 32 - 1).includes(1);", "--max-seconds"),
    "ticks": ("(function again() { process.nextTick(again); })();", "--max-"),
    "interval": ("setInterval(() => console.log('again'), 1);", "--max-"),
    "memory": ("for (const kept = []; ;) kept.push(new Uint8Array(1 << 24));", "--max-memory"),
    "recursion": ("(function deeper() { deeper(); })();", "stack"),
    "api": ("new (require('worker_threads').Worker)('./w.js');", "a worker thread"),
}


@pytest.mark.plain_build
@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_undecided_within_its_limits(loopcheck, program, name):
    source, cause = RUNAWAYS[name]
    process = loopcheck.start("run", program(source), "--timeout", 600, "--max-seconds", 0.5)
    with process:
        text = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 3 and cause in text, text
    assert usage.ru_utime + usage.ru_stime < 10 and usage.ru_maxrss < 2**20


def test_too_many_outcomes_leave_a_listing_incomplete_but_a_run_can_pass(loopcheck, program):
    path = program("for (let i = 0; i < 4; i++) require('fs').stat('.', () => console.log(i));")
    listing = loopcheck.json("oracle", path, "--max-outcomes", 5, code=3)
    assert not listing["complete"] and "--max-outcomes" in listing["reason"]
    entry = only_case(loopcheck.json("run", path, "--repeat", 1))
    assert (entry["verdict"], entry["allowed_complete"]) == ("variance", False)


def test_a_program_that_takes_down_the_oracle_costs_only_its_own_verdict(loopcheck, program):
    program(JOBS_IN_ORDER, "a.cjs")
    program(RUNAWAYS["built-in"][0], "b.cjs")
    program(TICK_FIRST, "c.cjs")

    def limit_processor_time():  # The kernel kills the oracle's process before its own limit.
        resource.setrlimit(resource.RLIMIT_CPU, (1, 1))

    report = loopcheck.json("run", ".", "--repeat", 1, code=3, preexec_fn=limit_processor_time)
    assert list(verdicts(report).values()) == ["agreement", "undecided", "agreement"]
    assert "the oracle's process died" in report["cases"][1]["reason"]


def test_an_engines_own_message_is_no_violation(loopcheck, program):
    path = program("try { null.x; } catch (error) { console.log(error.message); }")
    assert loopcheck("run", path, "--repeat", 1).code in (0, 3)
