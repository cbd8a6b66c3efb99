"""Usage, help, and the commands that run nothing: oracle, judge, diff, list and rules."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from samples import (DEPENDS_ON_LIBUV, DRAIN_BETWEEN_TIMERS, JOBS_IN_ORDER, RACE,
                     SHORT_TIMER_FIRST, TICK_FIRST, outputs)


def test_every_command_has_help_with_examples_and_is_in_the_manual(loopcheck, root):
    manual = (root / "docs" / "command-line.md").read_text()
    overview = loopcheck("--help").stdout
    commands = re.findall(r"^  (\w+) ", overview.split("Examples:")[0], re.MULTILINE)
    assert {"run", "oracle", "judge", "diff", "bless", "list", "rules"} <= set(commands)
    for command in commands:
        result = loopcheck(command, "--help", env={"LC_ALL": "C"})
        assert result.code == 0 and f"loopcheck {command}" in result.stdout.split("Examples:")[1]
        assert f"`{command}" in manual
    assert loopcheck("help", "run").stdout == loopcheck("run", "-h").stdout


@pytest.mark.parametrize("arguments, cause", [
    ("", "Usage:"),
    ("rnu", "unknown command 'rnu'"),
    ("run --repaet 2", "--repaet"),
    ("run --repeat 0", "--repeat '0': expected a whole number from 1"),
    ("run --jobs 1.5", "--jobs '1.5'"),
    ("run --timeout nan", "--timeout 'nan'"),
    ("run --shard 0/2", "--shard '0/2'"),
    ("run --shard 3/2", "--shard '3/2'"),
    ("run --level documented,strict", "expected ecmascript, documented or implementation"),
    ("run --format yaml", "--format 'yaml': expected text|json"),
    ("run --node 18 --node 20", "--node is given twice"),
    ("run --output nowhere/report.json", "nowhere/report.json: No such file"),
    ("run --filter no-such-case", "no case matches"),
    ("oracle", "oracle needs FILE"),
    ("oracle app.cjs extra", "unexpected argument 'extra'"),
    ("oracle app.cjs --node banana", "'banana'"),
    ("oracle app.cjs --node 8", "'8'"),
    ("oracle app.cjs --max-lag -1", "--max-lag '-1'"),
    ("judge app.cjs --node 22 --exit 256", "--exit 256"),
    ("diff app.cjs --node 22", "--node twice"),
])
def test_bad_usage_names_its_cause(loopcheck, program, arguments, cause):
    program(RACE)
    result = loopcheck(*shlex.split(arguments))
    assert (result.code, result.stdout) == (2, ""), result
    assert cause in result.stderr


def test_oracle_lists_the_calm_outcomes_with_their_lags(loopcheck, program):
    listing = loopcheck.json("oracle", program(RACE), "--node", "22.17.1")
    assert listing["complete"] and listing["max_lag_ms"] == 20 and "reason" not in listing
    assert listing["profile"] == {"node": "22.17.1", "libuv": "1.51.0"}
    assert [(o["stdout"], o["exit"], o["lag_ms"]) for o in listing["outcomes"]] == [
        ("immediate\ntimeout\n", 0, 0), ("timeout\nimmediate\n", 0, 1)]
    assert {"setImmediate", "setTimeout"} <= set(listing["apis"]) and listing["steps"] > 0


@pytest.mark.parametrize("options, bound, count", [
    ([], 20, 1), (["--max-lag", 150], 150, 1), (["--max-lag", 250], 250, 2),
    (["--max-lag", "none"], None, 2), (["--calm-lag", 250], 250, 2),
])
def test_oracle_says_which_bound_it_used(loopcheck, program, options, bound, count):
    path = program(SHORT_TIMER_FIRST)
    listing = loopcheck.json("oracle", path, *options)
    assert (listing["max_lag_ms"], len(listing["outcomes"])) == (bound, count)
    text = loopcheck("oracle", path, *options).stdout
    assert (f"up to {bound} ms" if bound else "any lag") in text


def test_judge_gives_each_answer_its_exit_code(loopcheck, program):
    path = program(TICK_FIRST)
    allowed = loopcheck.json("judge", path, stdin="tick\npromise\n")
    assert (allowed["answer"], allowed["lag_ms"], allowed["calm"]) == ("allowed", 0, True)

    wrong = loopcheck.json("judge", path, stdin="promise\ntick\n", code=1)
    assert (wrong["answer"], wrong["line"], wrong["found"], wrong["allowed_next"]) == (
        "forbidden", 1, "promise", ["tick"])

    failed = loopcheck.json("judge", path, "--exit", 7, stdin="tick\npromise\n", code=1)
    assert (failed["found"], failed["allowed_next"], failed["allowed_exits"]) == (None, [], [0])

    random = program("console.log(Math.random())")
    assert "Math.random" in loopcheck.json("judge", random, stdin="0.5\n", code=3)["reason"]


@pytest.mark.parametrize("command", [["judge"], ["explain", "--observed", "-"]])
@pytest.mark.parametrize("saved, cause", [
    ("a\r\n", "CR LF"), ("a\r", "end in CR"), ("\ufeffa\n", "byte order mark"), ("a", "no newline"),
    ("a\n\n", "blank"), ("a \n", "white space"), ("b\n", 'allowed there: "a"\n')])
def test_what_an_editor_did_to_an_output_is_named(loopcheck, program, command, saved, cause):
    result = loopcheck(*command, program("console.log('a');"), "--node", 22, stdin=saved)
    assert result.code == 1 and cause in result.stdout


def test_output_keeps_nul_and_is_safe_on_a_terminal(loopcheck, program):
    path = program(r"console.log('a\0b\x1b[2J')")
    assert outputs(loopcheck.json("oracle", path)["outcomes"]) == ["a\0b\x1b[2J\n"]
    assert r"a\x00b\x1b[2J" in loopcheck("oracle", path).stdout
    assert loopcheck("judge", path, stdin="a\0b\x1b[2J\n").code == 0
    assert loopcheck("judge", path, stdin=b"a\0\xff\n").code == 1


def test_the_profile_comes_from_the_node_on_path(loopcheck, program, runtime):
    [node] = shlex.split(runtime("node-18"))
    version, libuv = subprocess.check_output(
        [node, "-p", "process.versions.node + ' ' + process.versions.uv"], text=True).split()
    path = program("")
    env = {"PATH": os.path.dirname(node)}
    assert loopcheck.json("judge", path, env=env)["profile"] == {"node": version, "libuv": libuv}
    bundled = {"node": version, "libuv": "1.44.2"}
    assert loopcheck.json("oracle", path, env=env)["profile"] == bundled
    for command in ("oracle", "judge"):
        without_node = loopcheck.json(command, path, env={"PATH": "/nonexistent"})
        assert without_node["profile"] == loopcheck.json(command, path, "--node", 26)["profile"]


def test_a_release_newer_than_the_table_is_said_to_be(loopcheck, program):
    assert loopcheck.json("oracle", program(""), "--node", 99)["profile"]["newer_than_known"]
    assert "newer than loopcheck knows" in loopcheck("oracle", "app.cjs", "--node", 99).stdout


def test_diff_shows_what_an_upgrade_adds_and_removes(loopcheck, program):
    path = program(DEPENDS_ON_LIBUV)
    for sides in (["--node", 18, "--node", 22], ["--libuv", "1.44.2", "--libuv", "1.51.0"]):
        change = loopcheck.json("diff", path, *sides, code=1, env={"PATH": "/nonexistent"})
        assert (outputs(change["removed"]), outputs(change["added"])) == ([""], ["unreferenced\n"])
    assert "\n+ unreferenced\n" in loopcheck("diff", path, "--node", 18, "--node", 22).stdout
    assert loopcheck.json("diff", program(RACE), "--node", 22, "--node", 26)["shared"] == 2


def test_diff_claims_no_change_that_it_cannot_prove(loopcheck, program):
    path = program("console.log(Math.random())")
    change = loopcheck.json("diff", path, "--node", 22, "--node", 26, code=3)
    assert (change["added"], change["removed"], change["complete"]) == ([], [], False)


@pytest.fixture
def three_cases(suite):
    suite.add("jobs/order.cjs", JOBS_IN_ORDER)
    suite.add("ticks/first.cjs", TICK_FIRST)
    suite.add("timers/drain.cjs", DRAIN_BETWEEN_TIMERS)
    suite.add("timers/fixtures/helper.cjs", "")
    return suite


@pytest.mark.parametrize("arguments, expected", [
    ("", "jobs ticks timers"),
    ("timers jobs/order.cjs timers/drain.cjs", "jobs timers"),
    ("suite/cases/ticks/", "ticks"),
    ("--filter ti*", "ticks timers"),
    ("--filter order.cjs --filter drain-between-*", "jobs timers"),
    ("--level ecmascript,implementation", "jobs timers"),
    ("--shard 1/2", "jobs timers"),
    ("--shard 2/2", "ticks"),
    ("--shard 4/4", ""),
])
def test_list_selects_cases(loopcheck, three_cases, arguments, expected):
    cases = loopcheck.json("list", *three_cases.option, *arguments.split())["cases"]
    assert [case["name"].split("/")[0] for case in cases] == expected.split()


def test_rules_name_their_cases(loopcheck, three_cases):
    [rule] = loopcheck.json("rules", *three_cases.option, "--filter", "job-fifo")["rules"]
    assert (rule["level"], rule["cases"]) == ("ecmascript", ["jobs/order.cjs"])
    assert rule["sentence"] in loopcheck("rules", *three_cases.option).stdout


def test_each_rule_has_a_case(loopcheck):
    assert [rule["id"] for rule in loopcheck.json("rules")["rules"] if not rule["cases"]] == []


def test_the_suite_is_found_beside_a_moved_program(loopcheck, three_cases, tmp_path):
    prefix = tmp_path / "moved prefix"
    (prefix / "bin").mkdir(parents=True)
    loopcheck.binary = shutil.copy(loopcheck.binary, prefix / "bin")
    result = loopcheck("list")
    assert result.code == 2 and "not fully installed" in result.stderr
    shutil.copytree(three_cases.root, prefix / "share" / "loopcheck")
    assert len(loopcheck.json("list")["cases"]) == 3
