#!/usr/bin/env python3
"""Measures what `loopcheck run` adds to the runtime's own time, and how it grows with the cases.

Usage: bench/overhead [ARGUMENT...]    Arguments choose cases as for `run`, and leave growth out.
"""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from gate import build

LOOPCHECK = str(build())
SHARDS = 8

# Node answers the gate's probe, and `echo` runs every case.
ECHO = """sh -c 'case $0 in *[0-9].cjs) echo line;; *) exec node "$0" "$@";; esac'"""

SMALL_CASE = """\
// title: Prints one line
// rules: sync-first
console.log('line');
"""


@dataclass
class Cost:
    seconds: float
    processor_seconds: float
    peak_mib: float


def measure(command: Sequence[str]) -> Cost:
    started = time.monotonic()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, _, usage = os.wait4(process.pid, 0)
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure_gate(directory: Path, options: Sequence[str]) -> tuple[Cost, Path]:
    report = directory / "report.json"
    report.unlink(missing_ok=True)
    cost = measure([LOOPCHECK, "run", *options, "--format", "json", "--output", str(report)])
    if not report.exists():
        sys.exit(f"`loopcheck run {' '.join(options)}` gave no report")
    return cost, report


def measure_xargs(directory: Path, report: Path, jobs: int) -> Cost:
    """Starts the processes that the report counts, each in an empty directory as a case expects."""
    words = []
    for case in json.loads(report.read_text())["cases"]:
        for _ in range(sum(observation["count"] for observation in case["observed"])):
            words += [tempfile.mkdtemp(dir=directory), "node", case["path"]]
    listing = directory / "words"
    listing.write_text("\0".join(words))
    return measure(["xargs", "-0", "-a", str(listing), "-n", "3", "-P", str(jobs), "env", "-C"])


def total(costs: Sequence[Cost]) -> Cost:
    return Cost(sum(cost.seconds for cost in costs), sum(cost.processor_seconds for cost in costs),
                max(cost.peak_mib for cost in costs))


def compare_with_xargs(directory: Path, options: Sequence[str]) -> None:
    """The four take turns a shard at a time, since a shared machine's speed drifts."""
    gate_parts: dict[int, list[Cost]] = {1: [], 2: []}
    xargs_parts: dict[int, list[Cost]] = {1: [], 2: []}
    for shard, jobs in itertools.product(range(1, SHARDS + 1), (2, 1)):
        cost, report = measure_gate(
            directory, [*options, "--jobs", str(jobs), "--shard", f"{shard}/{SHARDS}"])
        gate_parts[jobs].append(cost)
        xargs_parts[jobs].append(measure_xargs(directory, report, jobs))
    gate = {jobs: total(parts) for jobs, parts in gate_parts.items()}
    xargs = {jobs: total(parts) for jobs, parts in xargs_parts.items()}
    for jobs in (2, 1):
        print(f"--jobs {jobs}: run {gate[jobs].seconds:.1f} s, xargs {xargs[jobs].seconds:.1f} s, "
              f"ratio {gate[jobs].seconds / xargs[jobs].seconds:.2f}; in processor time "
              f"{gate[jobs].processor_seconds / xargs[jobs].processor_seconds:.2f}", flush=True)
    print(f"two jobs against one: run {gate[1].seconds / gate[2].seconds:.2f} times as fast, "
          f"xargs {xargs[1].seconds / xargs[2].seconds:.2f}", flush=True)


def measure_growth(directory: Path) -> None:
    """The runtime is `echo`, so that what is measured is loopcheck."""
    for count in (300, 3000):
        cases = directory / f"{count}-cases"
        cases.mkdir()
        for number in range(count):
            (cases / f"{number}.cjs").write_text(SMALL_CASE)
        cost, report = measure_gate(
            directory, [str(cases), "--runtime", ECHO, "--node", "22"])
        print(f"{count} cases: {cost.seconds:.1f} s, {cost.processor_seconds:.1f} s of processor, "
              f"peak {cost.peak_mib:.0f} MiB, report {report.stat().st_size / 2**20:.1f} MiB")


def main() -> None:
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)  # It triples the time that Node takes to start.
    with tempfile.TemporaryDirectory() as directory:
        if len(sys.argv) == 1:
            measure_growth(Path(directory))
        compare_with_xargs(Path(directory), sys.argv[1:])


if __name__ == "__main__":
    main()
