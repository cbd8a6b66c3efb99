"""loopcheck fuzz, on real Node and on Node with a rule broken."""

import shlex
import signal
import time

import pytest

# Ticks become microtasks, so they lose to promise jobs that were queued earlier.
TICKS_AS_MICROTASKS = "process.nextTick = (f, ...args) => queueMicrotask(() => f(...args));"
QUICK = ("--repeat", 1, "--area", "ticks", "--area", "microtasks")


@pytest.fixture
def broken_node(runtime, program):
    preload = program(TICKS_AS_MICROTASKS, "broken.cjs")
    return f"{runtime('node-22')} --require {shlex.quote(str(preload))}"


def written(loopcheck, name, *options):
    assert loopcheck("fuzz", "--write", name, *options).code == 0
    return {path.name: path.read_text() for path in (loopcheck.directory / name).iterdir()}


@pytest.mark.parametrize("release, seed, options", [
    ("node-18", 18, ()), ("node-22", 22, ()), ("node-26", 26, ()), ("node-22", 1, ("--shake",)),
])
def test_a_slice_of_the_campaign_finds_nothing_on_node(loopcheck, runtime, release, seed, options):
    result = loopcheck("fuzz", "--runtime", runtime(release), "--seed", seed, "--count", 15,
                       "--repeat", 1, "--format", "json", *options)
    report = result.json()
    assert report["findings"] == [] and result.code in (0, 3), result
    assert report["programs"] == 15 and report["verdicts"]["allowed"] >= 14
    assert not options or report["shaken_programs"] >= 14
    assert not (loopcheck.directory / "loopcheck-findings").exists()


def test_a_seed_gives_the_same_programs_in_any_number_of_shards(loopcheck):
    whole = written(loopcheck, "whole", "--seed", 5, "--count", 20)
    shards = [written(loopcheck, f"part{i}", "--seed", 5, "--count", 20, "--shard", f"{i}/3")
              for i in (1, 2, 3)]
    assert [len(shard) for shard in shards] == [7, 7, 6]
    assert {**shards[0], **shards[1], **shards[2]} == whole
    other = written(loopcheck, "other", "--seed", 6, "--count", 20)
    assert len({source.split("\n", 1)[1] for source in [*whole.values(), *other.values()]}) == 40


def test_every_statement_of_the_grammar_is_generated_in_a_valid_case(loopcheck, root):
    programs = written(loopcheck, "all", "--count", 400, "--size", 30)
    assert loopcheck("list", "all").code == 0
    assert {name.rsplit(".")[1] for name in programs} == {"cjs", "mjs"}
    rules = {rule for source in programs.values()
             for rule in source.split("\n")[1].removeprefix("// rules: ").split(", ")}
    grammar = (root / "harness" / "fuzz" / "grammar.txt").read_text().splitlines()
    assert rules >= {line.split()[5] for line in grammar if line.startswith("= statement")}


def test_failures_are_shrunk_and_saved_as_cases(loopcheck, broken_node, suite):
    report = loopcheck.json("fuzz", "--runtime", broken_node, "--count", 6, "--size", 6, *QUICK,
                            "--findings", "suite/cases/found", code=1)
    findings = report["findings"]
    assert sum(finding["count"] for finding in findings) == report["verdicts"]["violation"]
    saved = sorted((suite.root / "cases" / "found").iterdir())
    assert saved == sorted(loopcheck.directory / finding["path"] for finding in findings)
    for finding in findings:
        assert "tick" in finding["statements"] and len(finding["statements"]) <= 3
        assert loopcheck(*shlex.split(finding["reproduce"])[1:]).code == 1
    assert all("// never: output" in path.read_text() for path in saved)
    blessed = loopcheck("bless", *suite.option)
    assert blessed.code == 0, blessed


def test_failures_of_one_kind_are_folded(loopcheck, fake_runtime):
    report = loopcheck.json("fuzz", "--runtime", fake_runtime("true"), "--count", 5, "--size", 3,
                            *QUICK, code=1)
    assert [(each["statements"], each["count"]) for each in report["findings"]] == [(["script"], 5)]
    assert len(list((loopcheck.directory / "loopcheck-findings").iterdir())) == 1


def test_findings_outlive_an_interruption(loopcheck, fake_runtime):
    found = loopcheck.directory / "loopcheck-findings"
    # It fails at once until something is saved, and then hangs in the first step of shrinking.
    silent = fake_runtime(f"if [ -d {shlex.quote(str(found))} ]; then sleep 60; fi")
    with loopcheck.start("fuzz", "--runtime", silent, "--timeout", 60, *QUICK) as process:
        deadline = time.monotonic() + 60
        while not list(found.glob("*js")) and time.monotonic() < deadline:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
    assert all(path.read_text().startswith("// title:") for path in found.iterdir())
    assert list(found.glob("*js")) and not list(loopcheck.temporary.iterdir())


def test_a_time_budget_ends_a_campaign_with_no_count(loopcheck, runtime):
    report = loopcheck.json("fuzz", "--runtime", runtime("node-22"), "--time-budget", 0.01, *QUICK)
    assert 0 < report["programs"] == report["verdicts"]["allowed"] < 100


def test_a_missing_api_is_no_finding_and_no_pass(loopcheck, runtime):
    report = loopcheck.json("fuzz", "--runtime", runtime("qjs"), "--area", "net", "--count", 4,
                            "--size", 30, code=1)
    assert report["verdicts"] == {"unsupported": 4} and report["findings"] == []


@pytest.mark.parametrize("options, message", [
    (("--count", 0), "--count '0'"),
    (("--size", 100000), "--size '100000'"),
    (("--time-budget", "nan"), "--time-budget"),
    (("--area", "gpu"), "expected one of ticks, microtasks"),
    (("--runtime", "./no-such-runtime"), "no-such-runtime"),
    (("--write", "/dev/null/programs"), "/dev/null/programs"),
])
def test_bad_usage_is_refused(loopcheck, options, message):
    result = loopcheck("fuzz", *options)
    assert result.code == 2 and message in result.stderr, result
