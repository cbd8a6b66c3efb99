"""The quick form of bench/mutants: one run of the case that each mutant names."""

import json
import shlex

import pytest
from gate import run_gate
from mutants import CONTROL, MUTANTS, first_wrong_order

pytestmark = pytest.mark.plain_build

# These are only too quick, so one stall of a loaded machine can make a run of theirs right.
NEEDS_A_CALM_MACHINE = {"poll-never-sleeps", "read-file-in-one-trip"}


@pytest.fixture
def gate(binary, runtime):
    [node] = shlex.split(runtime("node-22"))
    return lambda mutant, *options: run_gate(binary, mutant.runtime(node, binary), "--repeat", "1",
                                             "--fail-fast", *options)


@pytest.mark.parametrize("mutant", [m for m in MUTANTS if m.name not in NEEDS_A_CALM_MACHINE],
                         ids=lambda mutant: mutant.name)
def test_the_gate_fails_on(mutant, gate):
    report = gate(mutant, mutant.witness)
    [case] = report["cases"]
    assert first_wrong_order(report), (case["verdict"], case["observed"])
    assert mutant.rule in case["rules"]
    assert report["summary"]["exit"] == 1


def test_the_gate_passes_with_an_empty_preload(gate, root):
    assert gate(CONTROL, str(root / "cases" / "examples"))["summary"]["exit"] == 0


def test_every_area_of_the_catalogue_has_a_mutant(root):
    rules = json.loads((root / "cases" / "rules.json").read_text())["rules"]
    area_of = {rule["id"]: rule["area"] for rule in rules}
    assert {area_of[mutant.rule] for mutant in MUTANTS} == set(area_of.values())
