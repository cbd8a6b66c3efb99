"""The search's shortcuts lose nothing and add nothing. LOOPCHECK_PROGRAMS says how many to try."""

import json
import os
import random
from pathlib import Path

import pytest

from schedules import generate

PROGRAMS = int(os.environ.get("LOOPCHECK_PROGRAMS", 24))
MULTIPLIERS = Path(__file__).parent / "programs" / "multipliers"
# What Node 20.20.2 printed for each. How hard a run is to find depends on where it was stalled.
RECORDED = json.loads(MULTIPLIERS.with_suffix(".json").read_text())
RELEASES = ["18", "20", "22", "26"]


def listed(listing):
    return {(each["stdout"], each["exit"]): (each["lag_ms"], each["calm"])
            for each in listing["outcomes"]}


@pytest.mark.plain_build
@pytest.mark.parametrize("number", range(PROGRAMS))
def test_outcomes_and_lags_equal_those_of_the_plain_search(loopcheck, program, number):
    """The plain search is exponential in the clock's choices. Each test compares the first of its
    programs that it finishes."""
    options = ("--node", RELEASES[number % 4], "--max-lag", "none")
    for attempt in range(50):
        path = program(generate(f"{number}.{attempt}"))
        plain = loopcheck("oracle", path, *options, "--plain-search", "--max-seconds", 0.5,
                          "--format", "json").json()
        if plain["complete"]:
            assert listed(loopcheck.json("oracle", path, *options)) == listed(plain)
            return
    pytest.fail("the plain search finished no program")


@pytest.mark.parametrize("number", range(PROGRAMS))
def test_judge_agrees_with_the_listing(loopcheck, program, number):
    options = (program(generate(f"judge.{number}")), "--node", RELEASES[number % 4])
    options += ("--max-seconds", 60)
    outcomes = listed(loopcheck.json("oracle", *options, "--max-lag", "none"))
    chance = random.Random(number)
    for stdout, code in chance.sample(sorted(outcomes), min(2, len(outcomes))):
        answer = loopcheck.json("judge", *options, "--exit", code, stdin=stdout)
        assert (answer["lag_ms"], answer["calm"]) == outcomes[stdout, code]

        lines = stdout.splitlines(keepends=True)
        lines.insert(chance.randrange(len(lines) + 1), lines.pop() if lines else "extra\n")
        moved = "".join(lines)
        loopcheck.json("judge", *options, "--exit", code, stdin=moved,
                       code=0 if (moved, code) in outcomes else 1)


@pytest.mark.plain_build
@pytest.mark.parametrize("path", sorted(MULTIPLIERS.iterdir()), ids=lambda path: path.stem)
def test_a_real_run_is_allowed_where_histories_or_zones_multiply(loopcheck, path):
    options = "--node", "20.20.2", "--max-seconds", 60
    assert loopcheck.json("judge", path, *options, stdin=RECORDED[path.name])["answer"] == "allowed"


@pytest.mark.plain_build
def test_a_stalled_run_that_the_search_cannot_find_is_not_forbidden(loopcheck):
    stdout = "".join(f"{ms}\n" for ms in (1, 3, 2, 12, *range(4, 12)))  # From a busy machine
    result = loopcheck("judge", MULTIPLIERS / "cleared-heads.cjs", "--node", "18.20.4",
                       "--max-seconds", 1, stdin=stdout)
    assert result.code in (0, 3), result


@pytest.mark.plain_build
@pytest.mark.parametrize("name, cause", [
    ("silent-timers.cjs", "timers that print nothing"),
    ("silent-jobs.cjs", "thread-pool jobs that print nothing"),
    ("spin-until-timer.cjs", "immediates can keep running"),
])
def test_a_search_that_gives_up_says_what_multiplied(loopcheck, name, cause):
    answer = loopcheck.json("judge", MULTIPLIERS / name, "--node", 22, "--max-seconds", 1,
                            stdin="never printed\n", code=3)
    assert cause in answer["reason"] and "--max-seconds" in answer["reason"]


@pytest.mark.plain_build
def test_a_wrong_order_among_timers_that_set_timers_is_forbidden(loopcheck):
    path = MULTIPLIERS / "timers-set-timers.cjs"
    lines = RECORDED[path.name].splitlines(keepends=True)
    answer = loopcheck.json("judge", path, "--node", "20.20.2", "--max-seconds", 60, code=1,
                            stdin="".join(lines[:-1] + lines[:1]))
    assert answer["line"] == len(lines)
