#!/usr/bin/env python3
"""Counts the broken runtimes of tests/mutants on which the default gate fails."""

import argparse
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from gate import ROOT, Json, build, describe, install_runtime, run_gate

DIRECTORY = ROOT / "tests" / "mutants"

# Every mutant passes this case, which shows that it is a working runtime with one fault.
SIGN_OF_LIFE = "timers/arguments.cjs"


@dataclass(frozen=True)
class Mutant:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    def stated(self, key: str) -> str:
        match = re.search(rf"{key}: (\S+)", self.source.read_text())
        assert match, f"{self.source} has no line '{key}:'"
        return match[1]

    @property
    def rule(self) -> str:
        return self.stated("Breaks")

    @property
    def witness(self) -> str:
        """A case whose output it changes."""
        return self.stated("Shown by")

    def runtime(self, node: str, binary: Path) -> str:
        if self.source.suffix == ".cjs":
            return shlex.join([node, "--require", str(self.source)])
        # LD_PRELOAD cannot hold a path with a space in it.
        search = f"LD_LIBRARY_PATH={binary.parent / 'mutants'}"
        return shlex.join(["env", search, f"LD_PRELOAD={self.name}.so", node])


CONTROL = Mutant(DIRECTORY / "control.cjs")
MUTANTS = [Mutant(source) for source in sorted(DIRECTORY.glob("*/*"))]


def first_wrong_order(report: Json) -> Json | None:
    """A case that failed for its output. A crash or a hang does not count."""
    wrong = (case for case in report["cases"] if case["verdict"] in ("violation", "implausible"))
    return next(wrong, None)


def examine(mutant: Mutant, node: str, binary: Path) -> bool:
    runtime = mutant.runtime(node, binary)
    if run_gate(binary, runtime, SIGN_OF_LIFE, "--repeat", "1")["summary"]["exit"]:
        print(f"UNFIT     {mutant.name}: it fails even {SIGN_OF_LIFE}")
        return False
    # Cases are judged one by one, so a failure among those of its rule is one of the whole gate.
    case = first_wrong_order(run_gate(binary, runtime, "--fail-fast", "--filter", mutant.rule))
    case = case or first_wrong_order(run_gate(binary, runtime, "--fail-fast"))
    if not case:
        print(f"SURVIVED  {mutant.name} ({mutant.rule})")
        return False
    forbidden = [run for run in case["observed"] if run.get("answer") == "forbidden"]
    wrong = (forbidden or case["observed"])[0]
    print(f"caught    {mutant.name} ({mutant.rule}) by {case['name']}: {case['verdict']}")
    print(f"            mutant: {describe(wrong)}")
    print(f"            Node:   {describe(case['allowed'][0])}", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these, and no control")
    names = parser.parse_args().names
    if unknown := set(names) - {mutant.name for mutant in MUTANTS}:
        parser.error(f"no mutant is called {', '.join(sorted(unknown))}")
    binary, node = build(), install_runtime("node-22")
    chosen = [mutant for mutant in MUTANTS if not names or mutant.name in names]
    caught = sum(examine(mutant, node, binary) for mutant in chosen)
    print(f"\nThe gate fails on {caught} of {len(chosen)} mutants.", flush=True)
    if names:
        return int(caught < len(chosen))
    control = run_gate(binary, CONTROL.runtime(node, binary))["summary"]
    print(f"With an empty preload, {control['pass']} cases pass, {control['fail']} fail "
          f"and {control['undecided']} are undecided.")
    return int(caught < len(chosen) or control["exit"] != 0)


if __name__ == "__main__":
    sys.exit(main())
