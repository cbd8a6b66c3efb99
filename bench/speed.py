#!/usr/bin/env python3
"""Measures the oracle against Node, as whole processes that take turns in one run. A row is marked
if it misses its goal or gets the wrong answer. It needs GNU time (the Debian package `time`)."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Sequence

import scale
from gate import ROOT, build
from scale import ENVIRONMENT, NODE, OWN_RUNS, STARTS, Question, run_node

LOOPCHECK = str(build())
PROFILE = ["--node", scale.RELEASE]

# A row is the median of so many rounds, or of as many as begin within so many seconds.
ROUNDS = 9
ROW_SECONDS = 2

TROUBLE = {0: "ALLOWED", 1: "FORBIDDEN", 3: "UNDECIDED"}


@dataclass
class Run:
    ms: float
    code: int
    stdout: str


def run(command: Sequence[str], stdin: str = "") -> Run:
    started = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=ENVIRONMENT)
    return Run((time.perf_counter() - started) * 1000, done.returncode, done.stdout)


def peak_mib(arguments: Sequence[str], stdin: str = "") -> float:
    """A child starts with its parent's peak, so a small program has to do the measuring."""
    done = subprocess.run(["time", "-f", "%M", LOOPCHECK, *arguments], input=stdin,
                          capture_output=True, text=True, env=ENVIRONMENT)
    return int(done.stderr.split()[-1]) / 1024


def write(source: str) -> Path:
    path = Path("program.cjs").resolve()
    path.write_text(source)
    return path


def print_row(label: str, ms: float | None, value: float, unit: str, goal: float | None = None,
              trouble: str = "") -> None:
    took = "" if ms is None else f"{ms:.1f} ms"
    aim = "" if goal is None else f"goal {goal:g}"
    mark = trouble or ("MISSED" if goal is not None and value > goal else "")
    print(f"{label:62}{took:>11}{value:8.2f} {unit:21}{aim:10}{mark}".rstrip(), flush=True)


def measure(label: str, arguments: Sequence[str], stdin: str = "", codes: Sequence[int] = (0,),
            goal: float | None = None, against: str = "", tool: str = LOOPCHECK) -> None:
    """Times a command against Node on the source `against`. `codes` are the right exit codes."""
    runs: list[Run] = []
    nodes: list[float] = []
    deadline = time.monotonic() + ROW_SECONDS
    while len(runs) < ROUNDS and time.monotonic() < deadline:
        runs.append(run([tool, *arguments], stdin))
        nodes.append(run_node(against)[1])
    ms = statistics.median(each.ms for each in runs)
    names = TROUBLE if arguments[0] == "judge" else {3: TROUBLE[3]}
    wrong = {names.get(each.code, f"EXIT {each.code}") for each in runs if each.code not in codes}
    print_row(label, ms, ms / statistics.median(nodes), OWN_RUNS if against else STARTS, goal,
              " ".join(sorted(wrong)))


def measure_questions(questions: Sequence[Question]) -> None:
    for question in questions:
        arguments, stdin = question.arguments(write(question.source)), question.stdin()
        measure(question.label, arguments, stdin, [int(question.answer == "forbidden")],
                question.goal, question.source if question.unit == OWN_RUNS else "")
        if question.goal_mib:
            peak = peak_mib(arguments, stdin)
            print_row("  its peak memory", None, peak, "MiB", question.goal_mib)


def suite_cases() -> list[str]:
    return sorted(str(path) for path in (ROOT / "cases").glob("*/*.[cm]js"))


def measure_suite() -> None:
    ours, starts = [], []
    for case in suite_cases():
        ours.append(min(run([LOOPCHECK, "oracle", case, *PROFILE]).ms for _ in range(2)))
        starts.append(min(run_node("")[1] for _ in range(2)))
    case_ms, start_ms = statistics.median(ours), statistics.median(starts)
    print_row(f"one start of Node {scale.RELEASE}", start_ms, 1, STARTS)
    print_row("oracle, the median suite case", case_ms, case_ms / start_ms, STARTS, 0.12)
    peak, case = max((peak_mib(["oracle", case, *PROFILE]), case) for case in suite_cases())
    print_row(f"peak memory, {os.path.relpath(case, ROOT / 'cases')}", None, peak, "MiB", 32)


def measure_chains() -> None:
    queues = {"ticks": "process.nextTick", "promise jobs": "Promise.resolve().then",
              "immediates": "setImmediate"}
    measure_questions([
        Question(f"judge, {count:,} {name}",
                 f"let n = 0; (function f() {{ ++n < {count} ? {add}(f) : console.log(n); }})();",
                 "allowed", f"{count}\n", goal, OWN_RUNS, options=("--max-steps", str(2 * count)))
        for count, goal in [(100_000, 5), (1_000_000, None)] for name, add in queues.items()])


def build_library_example() -> str:
    """examples/judge, against an installed copy of the library."""
    prefix = Path("installed").resolve()
    for arguments in [["--install", str(Path(LOOPCHECK).parent), "--prefix", str(prefix)],
                      ["-S", str(ROOT / "examples" / "judge"), "-B", "example",
                       f"-DCMAKE_PREFIX_PATH={prefix}"],
                      ["--build", "example"]]:
        subprocess.run(["cmake", *arguments], check=True, stdout=subprocess.DEVNULL)
    return str(Path("example/judge").resolve())


def measure_commands() -> None:
    """Each command and the C library, on shapes of program that have no goal of their own."""
    example = build_library_example()
    for path in [*sorted((scale.PROGRAMS / "scale" / "shapes").iterdir()),
                 scale.PROGRAMS / "scale" / "stream-10000.js"]:
        program = str(write(path.read_text()))
        real = scale.real_output(path.read_text())
        measure(f"oracle, {path.name}", ["oracle", program, *PROFILE])
        measure(f"judge, {path.name}, a real run", ["judge", program, *PROFILE], real)
        measure(f"judge, {path.name}, a line missing", ["judge", program, *PROFILE],
                scale.last_line_missing(real), [1])
        measure(f"the C library, {path.name}, a real run", [program, real], tool=example)
        measure(f"diff, {path.name}", ["diff", program, "--node", "18", "--node", "26"],
                codes=[0, 1])
        measure(f"explain, {path.name}", ["explain", program, *PROFILE])
    measure_questions(scale.real_and_wrong("readfile-print-200.js",
                                           scale.read("readfile-print-200.js"), (None, None)))
    for name in ["timers/main-timeout-vs-immediate.cjs", "timers", "poll"]:
        measure(f"bless --check, {name}",
                ["bless", "--check", "--suite", str(ROOT), str(ROOT / "cases" / name)])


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


SECTIONS: dict[str, Callable[[], None]] = {
    "suite": measure_suite,
    **{name: partial(measure_questions, questions) for name, questions in scale.SECTIONS.items()},
    "chains": measure_chains,
    "commands": measure_commands,
    "sampling": measure_sampling,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION",
                        help=f"only these, of: {', '.join(SECTIONS)}")
    names = parser.parse_args().sections or list(SECTIONS)
    for name in names:
        if name not in SECTIONS:
            parser.error(f"'{name}' is not one of {', '.join(SECTIONS)}")
    for name in names:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as directory:
            os.chdir(directory)
            SECTIONS[name]()
            os.chdir(ROOT)


if __name__ == "__main__":
    main()
