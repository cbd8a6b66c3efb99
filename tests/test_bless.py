"""`bless`: a case's header against the oracle, and the files in expected/allowed."""

import hashlib
import json

import pytest
from samples import DRAIN_BETWEEN_TIMERS, RACE, SHORT_TIMER_FIRST, TICK_FIRST, outputs

BODY = RACE + "    console.log('main');\n"


def case(*lines, needs="setTimeout, setImmediate", body=BODY):
    header = ["title: A race", "rules: timer-races-immediate", f"needs: {needs}", *lines]
    return "".join(f"// {line}\n" for line in header) + body


def problems(loopcheck, path, code):
    return [p["problem"] for p in loopcheck.json("bless", "--check", path, code=code)["problems"]]


def test_bless_groups_equal_profiles_and_check_follows_the_source(loopcheck, suite):
    source = DRAIN_BETWEEN_TIMERS.replace('"second"', '"second" on node 11-\n    // node: 10-12')
    path = suite.add("timers/drain.cjs", source)
    stored = suite.root / "expected" / "allowed" / "timers" / "drain.cjs.json"
    assert loopcheck("bless", "--check", *suite.option).code == 1 and not stored.exists()
    assert loopcheck.json("bless", *suite.option)["written"] == ["timers/drain.cjs"]

    allowed = json.loads(stored.read_text())
    assert allowed["format"] == 1
    assert allowed["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    old, *_, new = allowed["profiles"]
    assert allowed["range"] == {"node": "10-12"}
    assert old["node"] == [{"from": "10.0.0", "before": "11.0.0"}]
    assert "second\ntick\n" in outputs(old["outcomes"])
    assert outputs(new["outcomes"]) == ["tick\nsecond\n"] and "before" not in new["node"][0]

    for file in (path, stored):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert loopcheck("bless", "--check", *suite.option).code == 0
    path.write_bytes(path.read_bytes() + b"// A new comment\n")
    result = loopcheck("bless", "--check", *suite.option)
    assert result.code == 1 and "out of date" in result.stdout


def test_only_a_whole_bless_removes_the_files_of_deleted_cases(loopcheck, suite):
    suite.add("ticks/kept.cjs", TICK_FIRST)
    deleted = suite.add("ticks/deleted.cjs", TICK_FIRST)
    loopcheck.json("bless", *suite.option)
    deleted.unlink()
    assert loopcheck.json("bless", "ticks", *suite.option)["removed"] == []
    assert "belongs to no case" in loopcheck("bless", "--check", *suite.option).stdout
    assert len(loopcheck.json("bless", *suite.option)["removed"]) == 1
    assert [p.name for p in suite.root.glob("expected/allowed/*/*")] == ["kept.cjs.json"]


def test_true_claims_hold(loopcheck, program):
    assert problems(loopcheck, program(SHORT_TIMER_FIRST), 0) == []
    path = program(case('always: "main" before "timeout"',
                        'always: prints "immediate"',
                        'sometimes: "main" before "timeout" before "immediate"',
                        'sometimes: output "main", "immediate", "timeout" on node 21.3',
                        'never: output "main"',
                        'never: "main" before "main"'))
    assert problems(loopcheck, path, 0) == []


@pytest.mark.parametrize("source, problem", [
    (case('always: "timeout" before "immediate"'),
     'the oracle allows "main", "immediate", "timeout"'),
    (case('never: prints "main" on node 22-'), "the claim on line 4 is false on Node 22.0.0"),
    (case('sometimes: prints "mai"'), "no outcome bears out the claim on line 4"),
    (case('always: prints "main" on node -16'), "line 4 is for no release in range"),
    (SHORT_TIMER_FIRST.replace("calmly ", ""), "not calmly"),
    (case(body=BODY + "throw new Error('x');"), "no 'exit:' line gives the exit code"),
    (case("exit: 0", "exit: 1"), "no outcome bears out the claim on line 5"),
    (case(needs="setTimeout"), "the case uses setImmediate, which 'needs' lacks"),
    (case(needs="setTimeout, setImmediate, fs"), "'needs' names fs"),
    (case(body=RACE), "forbids no order"),
    (SHORT_TIMER_FIRST.replace("210", "60"), "forbids no order"),
], ids=lambda value: "case" if "\n" in value else value)
def test_a_false_header_is_reported_and_not_blessed(loopcheck, suite, source, problem):
    suite.add("area/wrong.cjs", source)
    result = loopcheck("bless", *suite.option)
    assert result.code == 1 and problem in result.stdout, result
    assert not (suite.root / "expected").exists()


def test_an_undecided_case_is_not_blessed(loopcheck, program):
    [problem] = problems(loopcheck, program(case(body="console.log(Math.random())")), 3)
    assert "undecided" in problem and "Math.random" in problem
