"""`run`: each verdict, on real runtimes where one can give it."""

import json
import os
import pty
import shlex
import subprocess

import pytest
from samples import (DRAIN_BETWEEN_TIMERS, JOBS_IN_ORDER, RACE, SHORT_TIMER_FIRST, TICK_FIRST,
                     only_case, outputs, verdicts)

TICKS_AS_MICROTASKS = "process.nextTick = (f, ...a) => queueMicrotask(() => f(...a));"


def test_real_node_agrees_or_varies(loopcheck, program, runtime):
    program(RACE, "race.cjs")
    program(TICK_FIRST, "tick.cjs")
    report = loopcheck.json("run", "race.cjs", "tick.cjs", "--runtime", runtime("node-22"))
    assert verdicts(report) == {"race.cjs": "variance", "tick.cjs": "agreement"}
    assert report["runtime"]["name"] == "node"
    assert report["runtime"]["version"] == report["profile"]["node"]
    race = report["cases"][0]
    assert outputs(race["allowed"]) == ["immediate\ntimeout\n", "timeout\nimmediate\n"]
    assert sum(observation["count"] for observation in race["observed"]) == 5


def test_variance_shows_a_count_for_each_order(loopcheck, program, fake_runtime):
    command = fake_runtime("echo timeout; echo immediate")
    text = loopcheck("run", program(RACE), "--runtime", command, "--repeat", 3).stdout
    assert '3 x "timeout", "immediate"' in text and '0 x "immediate", "timeout"' in text


def test_a_preload_that_breaks_one_rule_fails_the_gate(loopcheck, program, suite, runtime):
    program(TICKS_AS_MICROTASKS, "break it.cjs")
    suite.add("ticks/first.cjs", TICK_FIRST)
    suite.add("jobs/order.cjs", JOBS_IN_ORDER)
    command = runtime("node-22") + " --require './break it.cjs'"
    result = loopcheck("run", *suite.option, "--runtime", command, "--repeat", 1)
    assert result.code == 1
    rows, failures = result.stdout.split("Rule tick-before-microtask (documented)")
    assert "agreement    jobs/order.cjs" in rows and "violation    ticks/first.cjs" in rows
    assert 'line 1 is "promise"; allowed there: "tick"' in failures
    assert "no Node release is known to allow this output" in failures

    reproduce = failures.split("reproduce: ")[1].splitlines()[0]
    again = subprocess.run(reproduce, shell=True, cwd=loopcheck.directory, text=True,
                           env=loopcheck.environment(), capture_output=True)
    assert again.returncode == 1 and "1 case, 1 violation" in again.stdout


def test_a_violation_names_the_releases_that_allow_it(loopcheck, program, fake_runtime):
    command = fake_runtime("echo second; echo tick")
    arguments = ("run", program(DRAIN_BETWEEN_TIMERS), "--runtime", command, "--node", 22)
    [observation] = only_case(loopcheck.json(*arguments, code=1))["observed"]
    [span] = observation["allowed_on"]
    assert span["from"].startswith("10.") and span["before"].startswith(("11.", "12."))
    assert f"Node allows this output from {span['from']} until" in loopcheck(*arguments).stdout


@pytest.mark.parametrize("command, cause", [
    ("true", "exited with code 0"),
    ("sh -c 'echo hello; echo oops >&2; exit 200'", "exited with code 200 and said:\noops"),
    ("sh -c 'sleep 600'", "still running at --timeout"),
    ("sh -c 'kill -SEGV $$'", "died of signal 11"),
    ("yes", "printed without end"),
])
def test_a_command_that_runs_no_script_gets_no_verdict(loopcheck, program, command, cause):
    timeout = 0.2 if "sleep" in command else 60
    result = loopcheck("run", program(TICK_FIRST), "--runtime", command, "--timeout", timeout)
    assert (result.code, result.stdout) == (2, "") and cause in result.stderr


@pytest.mark.parametrize("script, verdict", [
    ("true", "violation"),
    ("echo tick; echo promise; exit 1", "violation"),
    ("sleep 600", "timeout"),
    ("echo tick; kill -SEGV $$", "crash"),
])
def test_a_broken_runtime_fails_the_gate(loopcheck, program, fake_runtime, script, verdict):
    timeout = 1 if verdict == "timeout" else 60
    report = loopcheck.json("run", program(TICK_FIRST), "--runtime", fake_runtime(script),
                            "--timeout", timeout, code=1)
    assert only_case(report)["verdict"] == verdict
    assert report["profile"]["node"] == "any"


def test_a_program_that_does_not_parse_costs_the_others_nothing(loopcheck, program, runtime):
    program("let a;\nlet 1;", "a.cjs"), program(TICK_FIRST, "b.cjs")
    result = loopcheck("run", "a.cjs", "b.cjs", "--runtime", runtime("node-22"), "--repeat", 1,
                       "--format", "json")
    assert verdicts(result.json()) == {"a.cjs": "undecided", "b.cjs": "agreement"}
    assert result.code == result.json()["summary"]["exit"] == 2 and "a.cjs:2: " in result.stderr


def test_one_wrong_run_among_many_is_enough(loopcheck, program, fake_runtime, tmp_path):
    command = fake_runtime(f"mkdir '{tmp_path}/once' 2>&- && echo promise; echo tick; echo promise")
    entry = only_case(loopcheck.json("run", program(TICK_FIRST), "--runtime", command, code=1))
    assert {(o["answer"], o["count"]) for o in entry["observed"]} == {
        ("forbidden", 1), ("allowed", 4)}


def test_a_runtime_that_is_never_calm_is_implausible(loopcheck, program, fake_runtime):
    source = SHORT_TIMER_FIRST.replace("210", "90")
    command = fake_runtime("sleep 0.09; echo long; echo short")
    entry = only_case(loopcheck.json("run", program(source), "--runtime", command, code=1))
    assert (entry["verdict"], entry["observed"][0]["count"]) == ("implausible", 25)

    without_header = program(source.replace("title:", "about"))
    assert loopcheck("run", without_header, "--runtime", command).code == 0
    assert loopcheck("run", program(source), "--runtime", command, "--calm-lag", 100).code == 0


def test_a_runtime_that_load_stalls_in_every_run_is_not_implausible(loopcheck, program,
                                                                    fake_runtime):
    """The runtime shares one processor with its own busy children, which end with the run."""
    command = fake_runtime(f"""
        taskset -pc {min(os.sched_getaffinity(0))} $$ >/dev/null
        for child in 1 2 3 4 5 6 7; do while :; do :; done >/dev/null 2>&1 & done
        until read -r ran rest </proc/$$/schedstat && [ "$ran" -gt 8000000 ]; do :; done
        sleep 0.02; echo long; echo short""")
    path = program(SHORT_TIMER_FIRST.replace("210", "20"))
    entry = only_case(loopcheck.json("run", path, "--runtime", command, "--calm-lag", 4))
    assert entry["verdict"] == "agreement" and entry["calm_lag_ms"] >= 10
    assert (entry["observed"][0]["count"], entry["observed"][0]["lag_ms"]) == (25, 10)


# An unreferenced immediate waits for poll to wake. If that is early, its timer comes first.
SHOWS_A_WAKE_UP = """// title: A sleeping poll holds back an unreferenced immediate
// rules: poll-sleeps-when-idle
// needs: setTimeout, setImmediate

setTimeout(() => console.log('long'), 150);
const watch = () => setImmediate(() => setTimeout(() => console.log('short'), 1)).unref();
%s;
"""


def test_start_up_wakes_the_first_poll_of_a_node_without_a_snapshot(loopcheck, program, runtime):
    path = program(SHOWS_A_WAKE_UP % "watch()")
    report = loopcheck.json("run", path, "--runtime", runtime("node-20.9.0"))
    entry = only_case(report)
    assert [outcome["stdout"] for outcome in entry["allowed"]] == ["long\nshort\n"]
    assert [(run["stdout"], run["calm"]) for run in entry["observed"]] == [("short\nlong\n", True)]
    assert (entry["verdict"], entry["lacks_snapshot"]) == ("agreement", True)
    stored = program(json.dumps(report), "report.json")
    for form in "text", "html":
        assert "without a start-up snapshot" in loopcheck("report", stored, "--format", form).stdout


@pytest.mark.parametrize("lacks_snapshot, start, verdict", [
    ("true", "watch()", "agreement"),
    ("false", "watch()", "implausible"),
    ("true", "setImmediate(watch)", "implausible"),
])
def test_no_other_wake_up_is_excused(loopcheck, program, fake_runtime, lacks_snapshot, start,
                                     verdict):
    command = fake_runtime("sleep 0.15; echo short; echo long",
                           facts=f'{{"lacks_snapshot": {lacks_snapshot}}}')
    report = loopcheck.json("run", program(SHOWS_A_WAKE_UP % start), "--runtime", command,
                            "--calm-lag", 1, code=int(verdict == "implausible"))
    assert only_case(report)["verdict"] == verdict


def test_a_stall_longer_than_the_run_is_a_violation(loopcheck, program, fake_runtime):
    path = program(SHORT_TIMER_FIRST.replace("210", "60010"))
    command = fake_runtime("echo long; echo short")
    entry = only_case(loopcheck.json("run", path, "--runtime", command, code=1))
    assert entry["verdict"] == "violation" and "needs a stall" in entry["observed"][0]["reason"]


def test_a_case_out_of_range_is_skipped_and_judging_nothing_fails(loopcheck, program, runtime):
    paths = program(JOBS_IN_ORDER, "jobs.cjs"), program(TICK_FIRST, "tick.cjs")
    options = "--runtime", runtime("node-10"), "--repeat", 1
    assert list(verdicts(loopcheck.json("run", *paths, *options)).values()) == [
        "skipped", "agreement"]
    result = loopcheck("run", paths[0], *options)
    assert result.code == 1 and "nothing was judged" in result.stdout


def test_fail_fast_stops_and_accounts_for_every_case(loopcheck, suite, fake_runtime):
    for number in range(30):
        suite.add(f"ticks/{number:02}.cjs", TICK_FIRST)
    report = loopcheck.json("run", *suite.option, "--runtime", fake_runtime(""), "--fail-fast",
                            "--jobs", 1, code=1)
    counts = report["summary"]["verdicts"]
    assert counts["violation"] + counts["skipped"] == 30 and counts["skipped"] > 20


def test_each_run_of_a_case_has_an_empty_directory_and_so_has_the_oracle(loopcheck, program):
    path = program("""
        // title: The directory is empty
        // rules: sync-first
        // needs: fs, os, process.cwd
        const fs = require('fs');
        console.log(fs.readdirSync('.').length, require('os').tmpdir() === process.cwd());
        fs.writeFileSync('left-behind', '');
    """)
    entry = only_case(loopcheck.json("run", path, "--repeat", 3))
    assert outputs(entry["observed"]) == ["0 true\n"]
    assert os.listdir(loopcheck.directory) == ["app.cjs"] and not os.listdir(loopcheck.temporary)


def test_a_users_program_runs_in_the_users_directory(loopcheck, program):
    program("from here", "data.txt")
    path = program("console.log(require('fs').readFileSync('data.txt', 'utf8'))", "sub/a b.js")
    entry = only_case(loopcheck.json("run", path, "--repeat", 1))
    assert outputs(entry["observed"]) == ["from here\n"]


def test_runs_of_a_users_program_do_not_disturb_each_other(loopcheck, program):
    path = program("""
        const fs = require('fs');
        fs.mkdirSync('lock');
        setTimeout(() => fs.rmdirSync('lock'), 100);
    """)
    assert loopcheck("run", path, "--repeat", 3, "--jobs", 3).code == 0


def test_a_program_that_changes_what_its_next_run_finds_is_no_violation(loopcheck, program,
                                                                        fake_runtime):
    path = program("require('fs').mkdir('out', (error) => console.log(error ? 'there' : 'made'))")
    entry = only_case(loopcheck.json("run", path, "--repeat", 2, code=3))
    assert "files that its runs change" in entry["reason"]
    assert loopcheck("run", path, "--runtime", fake_runtime("")).code == 1


def test_the_file_replaces_braces_and_force_color_is_dropped(loopcheck, program):
    path = program("console.log(1)")
    report = loopcheck.json("run", path, "--runtime", "node {} --ignored", "--repeat", 1,
                            env={"FORCE_COLOR": "1"})
    assert outputs(only_case(report)["observed"]) == ["1\n"]


@pytest.mark.parametrize("name", ["bun", "deno"])
def test_other_runtimes_are_judged_as_the_major_they_claim(loopcheck, program, runtime, name):
    claimed = subprocess.check_output(
        [*shlex.split(runtime(name)), program("console.log(process.versions.node)", "v.cjs")],
        text=True, env=loopcheck.environment({"NO_COLOR": "1"}))
    paths = program(JOBS_IN_ORDER), program("console.log({ a: 'b' })", "object.cjs")
    report = loopcheck.json("run", *paths, "--runtime", runtime(name), "--repeat", 1)
    assert report["runtime"]["name"] == name
    major = claimed.split(".")[0]
    assert report["profile"] == loopcheck.json("oracle", paths[0], "--node", major)["profile"]
    assert report["cases"][1]["observed"][0]["reformatted"]


def test_a_missing_api_is_unsupported_and_not_a_violation(loopcheck, program, runtime):
    paths = program(JOBS_IN_ORDER, "a.cjs"), program(DRAIN_BETWEEN_TIMERS, "b.cjs")
    report = loopcheck.json("run", *paths, "--runtime", runtime("qjs"), code=1)
    assert list(verdicts(report).values()) == ["agreement", "unsupported"]
    assert report["cases"][1]["missing"] == ["setTimeout", "process.nextTick"]
    assert (report["runtime"]["name"], report["profile"]["node"]) == ("quickjs", "any")


def test_node_has_every_api_that_the_suite_needs(loopcheck, program, runtime):
    needs = {need for case in loopcheck.json("list")["cases"] for need in case["needs"]}
    line = "// needs: " + ", ".join([*needs, "nope"])
    source = JOBS_IN_ORDER.replace("// always", line + "\n    // always")
    report = loopcheck.json("run", program(source), "--runtime", runtime("node-26"), code=1)
    assert only_case(report)["missing"] == ["nope"]


def on_a_terminal(loopcheck, *arguments, env):
    ours, theirs = pty.openpty()
    with loopcheck.start(*arguments, stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        shown = b""
        try:
            while chunk := os.read(ours, 4096):
                shown += chunk
        except OSError:  # Linux ends a terminal with EIO.
            os.close(ours)
    return shown.decode()


def test_only_a_terminal_gets_colour_and_progress(loopcheck, program, fake_runtime):
    arguments = "run", program(TICK_FIRST), "--runtime", fake_runtime("echo tick; echo promise")
    shown = on_a_terminal(loopcheck, *arguments, env={"TERM": "xterm"})
    assert "\x1b[32magreement" in shown and "#] 1/1" in shown
    plain = on_a_terminal(loopcheck, *arguments, env={"TERM": "xterm", "NO_COLOR": "1"})
    piped = loopcheck(*arguments)
    assert plain.replace("\r\n", "\n") == piped.stdout and piped.stderr == ""
    assert "\x1b" not in plain


def test_hostile_names_and_output_stay_text(loopcheck, program, fake_runtime):
    path = program(TICK_FIRST, "\x1b[2J\nagreement .cjs")
    command = fake_runtime(r"printf '\033[31m\377\000\r\n'; printf '\033[2J' >&2")
    text = loopcheck("run", path, "--runtime", command).stdout
    assert not {"\x1b", "\0", "\r"} & set(text) and "\nagreement" not in text
    [observation] = only_case(loopcheck.json("run", path, "--runtime", command, code=1))["observed"]
    assert (observation["stdout"], observation["stdout_base64"]) == (
        "\x1b[31m\ufffd\0\r\n", "G1szMW3/AA0K")
