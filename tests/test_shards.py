"""`report` puts shards together again, and `matrix` puts runtimes side by side."""

import copy
import json
import random
import re

import pytest

from report_samples import DIFFERS_ON_NODE_10, mixed_run, validator
from samples import JOBS_IN_ORDER, TICK_FIRST


@pytest.fixture
def save(loopcheck, suite, fake_runtime):
    options = mixed_run(suite, fake_runtime)

    def run(name, *more, command="run"):
        loopcheck(command, *options, "--repeat", 1, *more, "--format", "json", "--output", name)
        return name

    return run


def without_times(report):
    for entry in report["cases"]:
        for observation in entry["observed"]:
            del observation["wall_ms"]
    return report


@pytest.mark.parametrize("count", [2, 7])
def test_shards_merge_into_the_whole_run(loopcheck, save, tmp_path, count):
    whole = json.loads((tmp_path / save("whole.json")).read_text())
    shards = [save(f"{i}.json", "--shard", f"{i}/{count}") for i in range(count, 0, -1)]
    assert without_times(loopcheck.json("report", *shards, code=1)) == without_times(whole)


def test_missing_repeated_and_mismatched_shards_are_refused(loopcheck, save, suite, tmp_path):
    def refusal(*files):
        result = loopcheck("report", *files)
        assert (result.code, result.stdout) == (2, ""), result
        return result.stderr

    first, second = save("1.json", "--shard", "1/2"), save("2.json", "--shard", "2/2")
    assert "shard 2/2 is missing" in refusal(first)
    assert "shard 1/2 is missing" in refusal(second)
    assert "shard 1/2 is repeated" in refusal(first, second, first)
    assert "shard 1/2 against shard 2/3" in refusal(first, save("x.json", "--shard", "2/3"))
    for noun, options in [("profile", ("--libuv", "1.44.2")), ("settings", ("--calm-lag", 50)),
                          ("selection of cases", ("--filter", "a/*"))]:
        assert f"match in their {noun}" in refusal(first, save("x.json", "--shard=2/2", *options))

    edited = json.loads((tmp_path / second).read_text())
    *kept, wrong = edited["cases"]
    for cases, message in [(kept, "has 2 cases, and should have 3"),
                           ([*kept, kept[0]], "a/race.cjs is repeated"),
                           ([*kept, {**wrong, "gate": "pass"}], "does not follow from")]:
        (tmp_path / "x.json").write_text(json.dumps({**edited, "cases": cases}))
        assert message in refusal(first, "x.json")

    suite.add("a/right.cjs", JOBS_IN_ORDER + "// edited\n")
    assert "selection of cases" in refusal(first, save("x.json", "--shard", "2/2"))


def places(value):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_a_damaged_report_is_refused_whenever_the_schema_refuses_it(loopcheck, save, tmp_path):
    whole = json.loads((tmp_path / save("whole.json")).read_text())
    schema = validator("report")
    chance = random.Random(1)
    refused = 0
    for _ in range(60):
        report = copy.deepcopy(whole)
        holder, key = chance.choice(list(places(report)))
        holder[key] = chance.choice([None, True, -1, 2**40, 0.5, "", "x\0y", [], [1], {}])
        if chance.random() < 0.2:
            del holder[key]
        (tmp_path / "x.json").write_text(json.dumps(report, indent=1))
        result = loopcheck("report", "x.json", "--format",
                           chance.choice(["text", "tap", "junit", "html"]))
        assert result.code in (1, 2), result
        assert bool(re.search(r"x\.json:\d", result.stderr)) != schema.is_valid(report), result
        refused += result.code == 2
    assert 10 < refused < 50


def test_the_matrix_shows_only_rows_that_differ(loopcheck, suite, runtime):
    suite.add("a/drain.cjs", DIFFERS_ON_NODE_10)
    suite.add("a/same.cjs", TICK_FIRST)
    suite.add("a/skipped-on-10.cjs", JOBS_IN_ORDER)
    options = (*suite.option, "--repeat", 1,
               "--runtime", runtime("node-10"), "--runtime", runtime("node-22"))
    matrix = loopcheck.json("matrix", *options)
    validator("report").validate(matrix)
    assert matrix["differences"] == ["a/drain.cjs"]
    text = loopcheck("matrix", *options).stdout
    assert text.startswith("Rule drain-between-timers (")
    assert 'A allows "second", "tick"' in text
    assert "same.cjs" not in text and "skipped-on-10.cjs" not in text
    assert text.endswith("Differences in 1 of 3 cases\n")


def test_a_matrix_can_be_sharded_or_made_from_saved_runs(loopcheck, save, suite, runtime):
    node = ("--runtime", runtime("node-22"))
    shards = [save(f"{i}.json", *node, "--shard", f"{i}/2", command="matrix") for i in (1, 2)]
    merged = loopcheck("report", *shards)
    assert merged.code == 1, merged
    assert 'sh: line 1 is "promise"; allowed there: "tick"' in merged.stdout
    assert merged.stdout.endswith(
        "Differences in 2 of 5 cases; 1 more could not be compared\n")
    assert "a matrix can be text|json|html" in loopcheck("report", *shards, "--format=tap").stderr

    loopcheck("run", *suite.option, *node, "--node", 22, "--format=json", "--output=node.json")
    assert loopcheck("report", "--matrix", save("sh.json"), "node.json").stdout == merged.stdout
    assert "match in their runtime" in loopcheck("report", "sh.json", "node.json").stderr
    fewer = save("fewer.json", "--filter", "a/*")
    assert "selection of cases" in loopcheck("report", "--matrix", fewer, "node.json").stderr


def test_the_matrix_checks_every_runtime_first(loopcheck, fake_runtime, tmp_path):
    first = fake_runtime(f"touch '{tmp_path}/ran'")
    result = loopcheck("matrix", "--runtime", first, "--runtime", "no-such-runtime")
    assert result.code == 2 and "no-such-runtime" in result.stderr
    assert not (tmp_path / "ran").exists()
    assert "needs --runtime" in loopcheck("matrix").stderr
