#!/usr/bin/env python3
"""On a busy machine, the gate must fail each mutant that fires early, and pass real Node."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from gate import build, install_runtime, run_gate
from mutants import MUTANTS, Mutant

EARLY = [mutant for mutant in MUTANTS if mutant.witness.startswith("delays/")]


@contextmanager
def load(processes: int) -> Iterator[None]:
    spinners = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(processes)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def is_caught(mutant: Mutant, node: str, binary: Path) -> bool:
    """Cases are judged one by one, so a failure of this one is a failure of the whole gate."""
    [case] = run_gate(binary, mutant.runtime(node, binary), mutant.witness)["cases"]
    return any("fired early" in run.get("reason", "") for run in case["observed"])


def try_mutants(node: str, binary: Path, times: int) -> bool:
    def count(mutant: Mutant) -> int:
        return sum(is_caught(mutant, node, binary) for _ in range(times))

    with ThreadPoolExecutor(len(EARLY)) as pool:
        counts = list(pool.map(count, EARLY))
    for mutant, caught in zip(EARLY, counts):
        print(f"{mutant.name}: caught {caught} of {times} times")
    print(f"load {os.getloadavg()[0]:.1f}", flush=True)
    return min(counts) == times


def try_node(node: str, binary: Path, times: int) -> bool:
    passes = 0
    for number in range(1, times + 1):
        report = run_gate(binary, node)
        passes += report["summary"]["exit"] == 0
        others = [case["name"] for case in report["cases"] if case["gate"] not in ("pass", "skip")]
        print(f"Node, run {number}: {', '.join(others) or 'passed'}; "
              f"load {os.getloadavg()[0]:.1f}", flush=True)
    return passes == times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=20, help="runs of each gate (20)")
    parser.add_argument("--load", type=int, default=2 * len(os.sched_getaffinity(0)),
                        help="processes that spin meanwhile (two for each core)")
    parser.add_argument("--runtime", default="node", help="the real Node (the one on PATH)")
    parser.add_argument("--only", choices=["mutants", "node"])
    options = parser.parse_args()
    binary, node = build(), install_runtime("node-22")
    with load(options.load):
        caught = options.only == "node" or try_mutants(node, binary, options.times)
        passed = options.only == "mutants" or try_node(options.runtime, binary, options.times)
    return int(not (caught and passed))


if __name__ == "__main__":
    sys.exit(main())
