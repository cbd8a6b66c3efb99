"""Questions about concurrent and large programs, each with its right answer and its goal."""

import json
import os
import random
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Callable

from gate import ROOT

PROGRAMS = ROOT / "tests" / "programs"
ENVIRONMENT = {"PATH": os.environ["PATH"]}
NODE = subprocess.check_output(["node", "-p", "process.execPath"], text=True).strip()
RELEASE = subprocess.check_output([NODE, "--version"], text=True).strip()

# What Node printed for each multiplier on an idle machine, and under "stalled" the other outputs
# that it gave while it was stopped for 2 to 12 ms at a time, with up to 2 ms of running between.
RECORDED = json.loads((PROGRAMS / "multipliers.json").read_text())
RECORDED_RELEASE = "20.20.2"

STARTS = "starts"
OWN_RUNS = "times Node's own run"


@dataclass(frozen=True)
class Question:
    label: str
    source: str
    answer: str  # "listed" for `oracle`; "allowed" or "forbidden" for `judge`
    # The output to judge, made from that of a real run unless it is given
    output: str | Callable[[str], str] = str
    goal: float | None = None
    unit: str = STARTS
    goal_mib: int | None = None
    release: str = RELEASE
    options: tuple[str, ...] = ()

    def arguments(self, path: Path) -> list[str]:
        verb = "oracle" if self.answer == "listed" else "judge"
        return [verb, str(path), "--node", self.release, *self.options]

    def stdin(self) -> str:
        if self.answer == "listed":
            return ""
        if isinstance(self.output, str):
            return self.output
        return self.output(real_output(self.source))


def run_node(source: str) -> tuple[str, float]:
    """The output and the milliseconds. Node gets a directory of its own, since `judge` would see
    the files that it leaves."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "program.cjs"
        path.write_text(source)
        started = time.perf_counter()
        done = subprocess.run([NODE, path], capture_output=True, text=True, check=True,
                              cwd=directory, env=ENVIRONMENT)
        return done.stdout, (time.perf_counter() - started) * 1000


@cache
def real_output(source: str) -> str:
    return run_node(source)[0]


def read(name: str) -> str:
    return (PROGRAMS / "scale" / name).read_text()


def first_line_again(output: str) -> str:
    """Wrong only at the last line, so that a search has to follow all the rest."""
    lines = output.splitlines(keepends=True)
    return "".join(lines[:-1] + lines[:1])


def last_line_missing(output: str) -> str:
    return "".join(output.splitlines(keepends=True)[:-1])


def one_more(output: str) -> str:
    return re.sub(r"\d+$", lambda number: str(int(number[0]) + 1), output)


def rising_timers(count: int) -> str:
    return f"for (let n = 1; n <= {count}; n++) setTimeout(console.log, n, n);"


def random_timers(count: int) -> str:
    chance = random.Random(count)
    delays = [chance.randint(1, 100) for _ in range(count)]
    return f"{delays}.forEach((ms, n) => setTimeout(console.log, ms, n));"


def real_and_wrong(label: str, source: str, goals: tuple[float | None, float | None],
                   unit: str = STARTS) -> list[Question]:
    return [Question(f"judge, {label}, a real run", source, "allowed", str, goals[0], unit),
            Question(f"judge, {label}, a wrong last line", source, "forbidden", first_line_again,
                     goals[1], unit)]


def timers() -> list[Question]:
    return [Question("oracle, 50 rising timers", rising_timers(50), "listed", goal=0.25),
            Question("oracle, 500 rising timers", rising_timers(500), "listed", goal=2),
            *real_and_wrong("50 random timers", random_timers(50), (0.5, 3)),
            *real_and_wrong("500 random timers", random_timers(500), (None, None))]


TEN_THOUSAND_TIMERS = read("timers-10delays-2000.js").replace("2000", "10000")

# Orders that Node gave for that program, in which some lists were only partly due. Each number is
# a line at which another list took over.
STALLED_ORDERS = {
    "one stall": [0, 3, 6, 9, 2, 6456, 2939, 1982, 5, 8, 1, 4, 7],
    "four lists resumed": [0, 3, 6, 9, 2, 9483, 2089, 4806, 5, 922, 8, 1, 4, 7],
    "an early silent stall": [0, 3, 6, 9, 5403, 2, 5, 8, 1, 4, 7, 3204, 1637],
    "calm for half the run": [0, 3, 6, 9270, 2076, 9, 3843, 2, 5, 8, 1, 4, 3848, 7],
}


def stalled_output(name: str) -> str:
    """A list has every tenth timer, and runs up to the one with which it is next taken up."""
    firsts = STALLED_ORDERS[name]
    lines: list[int] = []
    for place, first in enumerate(firsts):
        resumed = (later for later in firsts[place + 1:] if later % 10 == first % 10)
        lines += range(first, next(resumed, 10_000), 10)
    return "".join(f"{line}\n" for line in lines)


def many_timers() -> list[Question]:
    questions = []
    for count in (2000, 10_000):
        for name, shape in [("10delays", "of ten delays"), ("distinct", "of distinct delays")]:
            source = read(f"timers-{name}-2000.js").replace("2000", str(count))
            questions += real_and_wrong(f"{count:,} timers {shape}", source, (5, 5), OWN_RUNS)
    return [*questions,
            Question("judge, 10,000 timers, a stalled run", TEN_THOUSAND_TIMERS, "allowed",
                     stalled_output("four lists resumed"), 5, OWN_RUNS),
            Question("judge, 10,000 timers, a stall and a wrong last line", TEN_THOUSAND_TIMERS,
                     "forbidden", first_line_again(stalled_output("one stall")), 5, OWN_RUNS),
            Question("judge, 10,000 timers, a late stall and a wrong last line",
                     TEN_THOUSAND_TIMERS, "forbidden",
                     first_line_again(stalled_output("calm for half the run")), 5, OWN_RUNS)]


def silent() -> list[Question]:
    programs = {"readfile-silent-10.js": one_more, "promise-all-files-10.js": one_more,
                "pool-silent-20.js": one_more, "copy-in-small-chunks.cjs": first_line_again}
    questions = []
    for name, spoil in programs.items():
        source = read(name)
        questions += [Question(f"oracle, {name}", source, "listed", goal=30),
                      Question(f"judge, {name}, a wrong output", source, "forbidden", spoil, 30)]
    return questions


def http() -> list[Question]:
    programs = {"http-print-3.js": first_line_again, "http-silent-3.js": one_more}
    return [Question(f"judge, {name}, a wrong output", read(name), "forbidden", spoil, 30)
            for name, spoil in programs.items()]


def memory() -> list[Question]:
    return [Question(f"judge, {name}, a real run", read(name), "allowed", goal_mib=128)
            for name in ("readfile-silent-400.js", "http-print-50.js")]


def impossible_outputs(name: str) -> dict[str, str]:
    real: str = RECORDED[name]
    if name.startswith("spin-"):
        # The first turn is a part of the script, so it cannot be the last.
        wrong = {"a count of 0": "0\n", "a count of 1": "1\n"}
    elif name.startswith("silent-"):
        items = real.strip().split(",")
        wrong = {"an item twice": ",".join(items[:-1] + items[:1]) + "\n",
                 "an item missing": ",".join(items[:-1]) + "\n"}
    else:
        wrong = {"a line twice": first_line_again(real), "a line missing": last_line_missing(real)}
    return {**wrong, "never printed": "never printed\n"}


def multipliers() -> list[Question]:
    questions = []
    for path in sorted((PROGRAMS / "multipliers").iterdir()):
        stalled = enumerate(RECORDED["stalled"].get(path.name, []), 1)
        possible = {"a real run": RECORDED[path.name],
                    **{f"stalled run {number}": output for number, output in stalled}}
        impossible = impossible_outputs(path.name)
        for answer, outputs in [("allowed", possible), ("forbidden", impossible)]:
            questions += [Question(f"judge, {path.name}, {label}", path.read_text(), answer, output,
                                   release=RECORDED_RELEASE) for label, output in outputs.items()]
    return questions


SECTIONS = {"timers": timers(), "many-timers": many_timers(), "silent": silent(), "http": http(),
            "memory": memory(), "multipliers": multipliers()}
