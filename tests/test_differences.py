"""`matrix` and `diff` show every difference that is proven, and say what is not known."""

import json
import shlex

import pytest

from report_samples import RACE_THEN_LIBUV, RACING_STATS, SOMETIMES_UNMODELLED, validator
from samples import outputs

ALWAYS_LIBUV = RACE_THEN_LIBUV.replace(" && i === 0", "")

# The first two orders that a search finds are not the same on Node 22 and 26.
READ_AMONG_OTHERS = """
    setTimeout(() => console.log('t'), 0);
    setImmediate(() => console.log('i'));
    require('fs').readFile(__filename, () => console.log('r'));
    require('fs').stat('.', () => console.log('s'));
    setTimeout(() => console.log('u'), 2);
"""


@pytest.fixture
def releases(runtime):
    """Options that name two releases. Only the second has libuv 1.45 or later."""
    return "--repeat", 1, "--runtime", runtime("node-14"), "--runtime", runtime("node-22")


def lists(matrix):
    validator("report").validate(matrix)
    return matrix["differences"], matrix["undecided"]


def only_here(matrix, column):
    [comparison] = matrix["reports"][column]["cases"][0]["comparisons"]
    return outputs(comparison["only_here"])


def test_the_same_orders_are_no_difference(loopcheck, program, releases):
    assert lists(loopcheck.json("matrix", program(RACING_STATS), *releases)) == ([], [])


def test_an_order_that_both_allow_is_not_shown(loopcheck, program, runtime):
    path = program(READ_AMONG_OTHERS)
    matrix = loopcheck.json("matrix", path, "--repeat", 1,
                            "--runtime", runtime("node-22"), "--runtime", runtime("node-26"))
    old, new = (set(outputs(loopcheck.json("oracle", path, "--node", node)["outcomes"]))
                for node in (22, 26))
    assert new - old and set(only_here(matrix, 1)) == new - old
    assert set(only_here(matrix, 0)) == old - new


def test_a_difference_beyond_the_first_outcomes_is_found_and_saved(loopcheck, program, releases):
    program(RACE_THEN_LIBUV)
    loopcheck("matrix", "app.cjs", *releases, "--format", "json", "--output", "saved.json")
    matrix = loopcheck.json("report", "saved.json")
    assert lists(matrix) == (["app.cjs"], [])
    old, new = only_here(matrix, 0), only_here(matrix, 1)
    assert len(old) == 6 and new == [output + "unreferenced\n" for output in old]
    text = loopcheck("report", "saved.json").stdout
    assert 'B allows "1", "2", "3", "0", "unreferenced"\n' in text and "B allows 3 more\n" in text


@pytest.mark.parametrize("source, differences, undecided", [
    (RACING_STATS, [], ["app.cjs"]), (ALWAYS_LIBUV, ["app.cjs"], [])])
def test_too_many_orders_to_list(loopcheck, program, releases, source, differences, undecided):
    program(source)
    loopcheck("matrix", "app.cjs", *releases, "--max-outcomes", 5, "--format=json", "--output=m")
    assert lists(loopcheck.json("report", "m")) == (differences, undecided)
    assert "not every order was compared: the search reached the limit of 5 outcomes" in \
        loopcheck("report", "m").stdout


def test_saved_runs_that_list_few_outcomes_prove_nothing(loopcheck, program, runtime):
    program(READ_AMONG_OTHERS)
    for name, node in ("old", "node-22"), ("new", "node-26"):
        loopcheck("run", "app.cjs", "--repeat", 1, "--runtime", runtime(node), "--format", "json",
                  "--output", name)
    assert lists(loopcheck.json("report", "--matrix", "old", "new")) == ([], ["app.cjs"])
    text = loopcheck("report", "--matrix", "old", "new").stdout
    assert " allows " not in text and text.endswith("\n1 case could not be compared\n")


def printing(program, *lines):
    """Options for a runtime that prints each line, and answers the probe as Node does."""
    script = program('case "$2" in */probe.cjs) exec node "$2" ;; esac; echo "$1"', "print.sh")
    return [f"--runtime={shlex.join(['sh', str(script), line])}" for line in lines]


@pytest.mark.parametrize("source, first, second, code, totals", [
    (SOMETIMES_UNMODELLED, "0.25", "0.5", 3, "Differences in 1 of 1 case"),
    (SOMETIMES_UNMODELLED, "0.25", "early", 3, "Differences in 1 of 1 case"),
    (SOMETIMES_UNMODELLED, "0.25", "0.25", 3, "1 case could not be compared"),
    ("console.log(Math.random())", "0.25", "0.5", 3, "1 case could not be compared"),
    ("console.log('right')", "wrong", "worse", 1, "Differences in 1 of 1 case"),
    ("console.log('right')", "wrong", "wrong", 1, "Differences in 0 of 1 case"),
])
def test_outputs_that_were_not_allowed(loopcheck, program, source, first, second, code, totals):
    result = loopcheck("matrix", program(source), "--repeat", 1, *printing(program, first, second))
    assert result.code == code and result.stdout.splitlines()[-1] == totals, result
    assert (f' printed "{first}"\n' in result.stdout) == ("1 of 1" in totals)


def test_damaged_comparisons_do_no_harm(loopcheck, program, releases):
    matrix = loopcheck.json("matrix", program(RACE_THEN_LIBUV), *releases)
    [comparison] = matrix["reports"][0]["cases"][0]["comparisons"]
    comparison.update(only_here=[None, {"stdout": 1}], reason="\x1b[2J")
    result = loopcheck("report", program(json.dumps(matrix), "saved.json"))
    assert result.code in (0, 2) and "\x1b" not in result.stdout, result


def test_diff_gives_no_count_that_it_does_not_know(loopcheck, program):
    result = loopcheck("diff", program("console.log(Math.random())"), "--node", 22, "--node", 26)
    assert result.code == 3 and "0 removed" not in result.stdout, result
    assert result.stdout.endswith("It is not known whether any outcome is removed or added.\n")


def test_diff_proves_changes_among_too_many_orders(loopcheck, program):
    result = loopcheck("diff", program(ALWAYS_LIBUV), "--node", 18, "--node", 22,
                       "--max-outcomes", 5)
    assert result.code == 1 and "\nAt least 5 removed\nAt least 5 added\n" in result.stdout, result
