"""The search's shortcuts lose nothing and add nothing. LOOPCHECK_PROGRAMS says how many to try."""

import os
import random
import subprocess

import pytest

from schedules import generate

PROGRAMS = int(os.environ.get("LOOPCHECK_PROGRAMS", 24))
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


def delays(count, longest):
    chance = random.Random(count)
    return [chance.randint(1, longest) for _ in range(count)]


MULTIPLIERS = {
    "silent timers": f"""
        const order = [];
        {delays(20, 30)}.forEach((ms, n) => setTimeout(() => order.push(n), ms));
        process.on('exit', () => console.log(order.join()));""",
    "silent jobs": """
        const order = [];
        for (let n = 0; n < 12; n++) require('fs').readFile(__filename, () => order.push(n));
        process.on('exit', () => console.log(order.join()));""",
    "timers that set timers": f"""
        {delays(20, 40)}.forEach((ms, n, all) => setTimeout(() => {{
          console.log('parent', n);
          setTimeout(() => console.log('child', n), all.at(-n));
        }}, ms));""",
    "cleared list heads": """
        const heads = [];
        for (let ms = 12; ms > 0; ms--) heads.push(setTimeout(() => {}, ms));
        for (let ms = 12; ms > 0; ms--) setTimeout(() => console.log(ms), ms);
        heads.forEach(clearTimeout);""",
    "a spin until a timer": """
        let turns = 0, done = false;
        setTimeout(() => { done = true; }, 10);
        (function spin() { turns++; done ? console.log(turns) : setImmediate(spin); })();""",
    "a spin until a file": """
        let turns = 0, done = false;
        require('fs').readFile(__filename, () => { done = true; });
        (function spin() { turns++; done ? console.log(turns) : setImmediate(spin); })();""",
    "thousands of equal timers": "for (let n = 0; n < 3000; n++) setTimeout(console.log, 0, n);",
}


@pytest.mark.plain_build
@pytest.mark.parametrize("name", MULTIPLIERS)
def test_a_real_run_is_allowed_where_histories_or_zones_multiply(loopcheck, program, name):
    path = program(MULTIPLIERS[name])
    stdout = subprocess.check_output(["node", path], env=loopcheck.environment())
    assert loopcheck.json("judge", path, "--max-seconds", 60, stdin=stdout)["answer"] == "allowed"


@pytest.mark.plain_build
@pytest.mark.parametrize("name, cause", [
    ("silent timers", "timers that print nothing"),
    ("silent jobs", "thread-pool jobs that print nothing"),
    ("a spin until a timer", "immediates can keep running"),
])
def test_a_search_that_gives_up_says_what_multiplied(loopcheck, program, name, cause):
    answer = loopcheck.json("judge", program(MULTIPLIERS[name]), "--node", 22, "--max-seconds", 1,
                            stdin="never printed\n", code=3)
    assert cause in answer["reason"] and "--max-seconds" in answer["reason"]


@pytest.mark.plain_build
def test_a_wrong_order_among_timers_that_set_timers_is_forbidden(loopcheck, program):
    path = program(MULTIPLIERS["timers that set timers"])
    lines = subprocess.check_output(["node", path], text=True).splitlines(keepends=True)
    answer = loopcheck.json("judge", path, "--max-seconds", 60, code=1,
                            stdin="".join(lines[:-1] + lines[:1]))
    assert answer["line"] == len(lines)
