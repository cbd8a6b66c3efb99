#!/usr/bin/env python3
"""Measures the share of the suite's allowed outcomes that a real runtime gives when shaken. The
control is the same number of plain runs of each case."""

import argparse
import shlex
import sys
from collections import defaultdict
from pathlib import Path

from gate import Json, build, describe, install_runtime, run_gate

GOAL = 0.95

Outcome = tuple[str, str, int]


def outcomes_of(cases: list[Json], member: str) -> dict[Outcome, Json]:
    return {(case["name"], outcome["stdout"], outcome["exit"]): outcome
            for case in cases for outcome in case[member]}


def run_plainly(binary: Path, runtime: str, shaken: list[Json]) -> list[Json]:
    names_by_runs = defaultdict(list)
    for case in shaken:
        names_by_runs[case["shake"]["runs"]].append(case["name"])
    return [case for runs, names in names_by_runs.items()
            for case in run_gate(binary, runtime, "--repeat", str(runs), *names)["cases"]]


def share(seen: set[Outcome], allowed: set[Outcome]) -> str:
    return f"{len(seen & allowed)} of {len(allowed)} ({len(seen & allowed) / len(allowed):.1%})"


def print_shares(label: str, cases: list[Json], plain: set[Outcome]) -> None:
    if not cases:
        return
    allowed = set(outcomes_of(cases, "allowed_any_lag"))
    runs = sum(case["shake"]["runs"] for case in cases)
    print(f"{label}: {len(cases)} cases, {runs} runs each way")
    print(f"  shaken  {share(set(outcomes_of(cases, 'observed')), allowed)}")
    print(f"  plain   {share(plain, allowed)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", metavar="PATH", help="only these cases or areas")
    parser.add_argument("--runtime", help="default: Node 22 from conda-forge")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--shake-runs", default="200", metavar="N", help="as for `loopcheck run`")
    options = parser.parse_args()
    binary = build()
    runtime = options.runtime or shlex.quote(install_runtime("node-22"))
    report = run_gate(binary, runtime, "--shake", "--repeat", "1", "--seed", options.seed,
                      "--shake-runs", options.shake_runs, *options.paths)
    cases = [case for case in report["cases"] if "shake" in case]
    if not cases or not all(case["shake"]["loaded"] for case in cases):
        sys.exit("No case ran, or the shaker did not load.")

    allowed = outcomes_of(cases, "allowed_any_lag")
    unseen = {key: outcome for key, outcome in allowed.items() if not outcome["seen"]}
    for (name, _, _), outcome in unseen.items():
        calm = "calm" if outcome["calm"] else "not calm"
        print(f"not seen: {name}, lag {outcome['lag_ms']} ms, {calm}: {describe(outcome)}")
    for case in report["cases"]:
        if case["gate"] not in ("pass", "skip"):
            print(f"{case['verdict']}: {case['name']}")

    plain = set(outcomes_of(run_plainly(binary, runtime, cases), "observed"))
    print(f"\nAllowed outcomes seen on {report['runtime']['name']} {report['runtime']['version']}")
    print_shares("All", cases, plain)
    racing = [case for case in cases if len(case["allowed_any_lag"]) > 1]
    print_shares("With several outcomes", racing, plain)
    return int(report["summary"]["exit"] != 0 or len(unseen) > (1 - GOAL) * len(allowed))


if __name__ == "__main__":
    sys.exit(main())
