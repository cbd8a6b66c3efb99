"""The search's shortcuts lose nothing and add nothing. LOOPCHECK_PROGRAMS says how many to try."""

import os
from pathlib import Path

import pytest

from comparison import Reference, compare
from generators import FAMILIES, generate

PROGRAMS = int(os.environ.get("LOOPCHECK_PROGRAMS", 44))
MULTIPLIERS = Path(__file__).parent / "programs" / "multipliers"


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
def test_a_run_from_a_busy_machine_is_found_among_cleared_heads(loopcheck):
    stdout = "".join(f"{ms}\n" for ms in (1, 3, 2, 12, *range(4, 12)))
    loopcheck.json("judge", MULTIPLIERS / "cleared-heads.cjs", "--node", "18.20.4",
                   "--max-seconds", 60, stdin=stdout)


@pytest.mark.plain_build
@pytest.mark.parametrize("name, cause", [
    ("silent-timers.cjs", "timers that print nothing"),
    ("silent-jobs.cjs", "thread-pool jobs that print nothing"),
    ("spin-until-timer.cjs", "immediates can keep running"),
])
def test_a_search_that_gives_up_says_what_multiplied(loopcheck, program, name, cause):
    """A program that computes with what it has collected gets no help from accumulators."""
    source = (MULTIPLIERS / name).read_text()
    source = source.replace("order.join()", "order.reverse().join()").replace("(turns)", "(-turns)")
    answer = loopcheck.json("judge", program(source), "--node", 22, "--max-seconds", 1,
                            stdin="never printed\n", code=3)
    assert cause in answer["reason"] and "--max-seconds" in answer["reason"]
