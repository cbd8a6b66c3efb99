#!/usr/bin/env python3
"""Measures the oracle against Node, as whole processes that take turns in one run.

Usage: bench/speed    It needs GNU time (the Debian package `time`).
"""

import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from gate import ROOT, build

LOOPCHECK = str(build())
ENVIRONMENT = {"PATH": os.environ["PATH"]}
NODE = subprocess.check_output(["node", "-p", "process.execPath"], text=True).strip()
PROFILE = ["--node", subprocess.check_output([NODE, "--version"], text=True).strip()]


@dataclass
class Run:
    ms: float
    code: int
    stdout: str


def run(command: Sequence[str], stdin: str = "") -> Run:
    started = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=ENVIRONMENT)
    return Run((time.perf_counter() - started) * 1000, done.returncode, done.stdout)


class Bench:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.empty = self.write("")

    def write(self, source: str) -> str:
        path = self.directory / f"{len(list(self.directory.iterdir()))}.cjs"
        path.write_text(source)
        return str(path)

    def compare(self, label: str, arguments: Sequence[str], stdin: str = "", code: int = 0,
                against: str = "", rounds: int = 9) -> None:
        pairs = [(run([LOOPCHECK, *arguments, *PROFILE], stdin), run([NODE, against or self.empty]))
                 for _ in range(rounds)]
        ours, nodes = (statistics.median(pair[side].ms for pair in pairs) for side in (0, 1))
        unit = "times Node's own run" if against else "starts"
        wrong = "" if all(pair[0].code == code for pair in pairs) else "  NOT ANSWERED"
        print(f"{label:58}{ours:8.1f} ms {ours / nodes:7.2f} {unit}{wrong}", flush=True)


def suite_cases() -> list[str]:
    return sorted(str(path) for path in (ROOT / "cases").glob("*/*.[cm]js"))


def measure_suite(bench: Bench) -> None:
    ours, starts = [], []
    for case in suite_cases():
        ours.append(min(run([LOOPCHECK, "oracle", case, *PROFILE]).ms for _ in range(2)))
        starts.append(min(run([NODE, bench.empty]).ms for _ in range(2)))
    case_ms, start_ms = statistics.median(ours), statistics.median(starts)
    print(f"{'one start of Node ' + PROFILE[1]:58}{start_ms:8.1f} ms")
    print(f"{'oracle, median suite case':58}{case_ms:8.1f} ms {case_ms / start_ms:7.2f} starts")


def measure_memory() -> None:
    """A child starts with its parent's peak, so a small program has to do the measuring."""
    def peak_mib(case: str) -> float:
        command = ["time", "-f", "%M", LOOPCHECK, "oracle", case, *PROFILE]
        done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
        return int(done.stderr.split()[-1]) / 1024

    peak, case = max((peak_mib(case), case) for case in suite_cases())
    print(f"{'peak memory, ' + os.path.relpath(case, ROOT / 'cases'):58}{peak:8.1f} MiB")


def delays(count: int, longest: int) -> list[int]:
    chance = random.Random(count)
    return [chance.randint(1, longest) for _ in range(count)]


def measure_timers(bench: Bench, count: int) -> None:
    rising = bench.write(f"for (let n = 1; n <= {count}; n++) setTimeout(console.log, n, n);")
    bench.compare(f"oracle, {count} rising timers", ["oracle", rising], rounds=5)
    mixed = bench.write(f"{delays(count, 100)}.forEach((ms, n) => setTimeout(console.log, ms, n));")
    lines = run([NODE, mixed]).stdout.splitlines(keepends=True)
    label = f"judge, {count} random timers"
    bench.compare(f"{label}, allowed", ["judge", mixed], "".join(lines), rounds=5)
    bench.compare(f"{label}, forbidden at the last line", ["judge", mixed],
                  "".join(lines[:-1] + lines[:1]), code=1, rounds=5)


def measure_chains(bench: Bench, count: int) -> None:
    queues = {"ticks": "process.nextTick", "promise jobs": "Promise.resolve().then",
              "immediates": "setImmediate"}
    for name, add in queues.items():
        path = bench.write(
            f"let n = 0; (function f() {{ ++n < {count} ? {add}(f) : console.log(n); }})();")
        bench.compare(f"judge, {count:,} {name}", ["judge", path, "--max-steps", str(2 * count)],
                      f"{count}\n", against=path, rounds=3)


def measure_multipliers(bench: Bench) -> None:
    for path in sorted((ROOT / "tests" / "programs" / "multipliers").iterdir()):
        bench.compare(f"judge, a real run of {path.name}", ["judge", str(path)],
                      run([NODE, str(path)]).stdout, rounds=3)


def measure_sampling() -> None:
    """What running Node many times finds, on the cases that have several calm outcomes."""
    allowed = found = cases = 0
    oracle_ms = node_ms = 0.0
    for case in suite_cases():
        listing = run([LOOPCHECK, "oracle", case, *PROFILE, "--format", "json"])
        outcomes = {each["stdout"] for each in json.loads(listing.stdout)["outcomes"]}
        if len(outcomes) < 2:
            continue
        runs = [run([NODE, case]) for _ in range(100)]
        cases += 1
        allowed += len(outcomes)
        found += len(outcomes & {each.stdout for each in runs})
        oracle_ms += listing.ms
        node_ms += sum(each.ms for each in runs)
    print(f"{cases} cases with several calm outcomes: the oracle lists {allowed} in "
          f"{oracle_ms / 1000:.2f} s; 100 runs of each find {found} in {node_ms / 1000:.0f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        bench = Bench(Path(directory))
        measure_suite(bench)
        measure_memory()
        for scale in (1, 10):
            measure_timers(bench, 50 * scale)
            measure_chains(bench, 100_000 * scale)
        measure_multipliers(bench)
        measure_sampling()


if __name__ == "__main__":
    main()
