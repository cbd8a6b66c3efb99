"""The search's shortcuts lose nothing and add nothing. LOOPCHECK_PROGRAMS says how many to try."""

import json
import os
from pathlib import Path

import pytest

from comparison import Reference, compare
from generators import FAMILIES, generate

PROGRAMS = int(os.environ.get("LOOPCHECK_PROGRAMS", 44))
MULTIPLIERS = Path(__file__).parent / "programs" / "multipliers"
# What Node 20.20.2 printed for each. How hard a run is to find depends on where it was stalled.
RECORDED = json.loads(MULTIPLIERS.with_suffix(".json").read_text())


def assert_agreement(binary, reference, prefix, count):
    """Compares at least `count` programs, among them one with several outcomes and one with a
    forbidden output. Those that the reference does not finish are passed over."""
    compared = []
    for number in range(10 * count + 30):
        result = compare(binary, generate(f"{prefix}.{number}"), reference)
        assert not result.differences and not result.undecided, (
            f"{result.program.seed}: {result.differences or result.undecided}\n"
            f"{result.program.source}")
        if result.compared:
            compared.append(result)
        if (len(compared) >= count and any(each.outcomes > 1 for each in compared)
                and any(each.refuted for each in compared)):
            return
    pytest.fail(f"too little was compared, in {len(compared)} programs")


@pytest.mark.plain_build
@pytest.mark.parametrize("family", FAMILIES)
def test_outcomes_and_lags_equal_those_of_the_plain_search(binary, family):
    """`bench/compare-search --replay SEED` repeats one program."""
    assert_agreement(binary, Reference(binary, seconds=0.3), f"{family}.test",
                     PROGRAMS // len(FAMILIES))


@pytest.mark.parametrize("family", FAMILIES)
def test_judge_agrees_with_the_listing(binary, family):
    """This needs no plain search, and so is quick enough for the build with sanitizers."""
    assert_agreement(binary, Reference(binary, is_plain=False, seconds=20), f"{family}.judge", 2)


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
