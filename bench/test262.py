#!/usr/bin/env python3
"""Runs test262's `built-ins` and `language` tests on real Node, and judges each output. Node's
outputs are the right answers, whether or not it passes the test, so none may be forbidden."""

import argparse
import json
import random
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from gate import ROOT, build, install_runtime
from test262_programs import Program, find_tests, write_program

GOAL = 0.95
NODE_SECONDS = 120
EXIT_BAD_INPUT = 2
ENVIRONMENT = {"TZ": "UTC"}

# `invalid` is source that Node and loopcheck both refuse. `fault` is a crash of loopcheck.
ANSWERS = ("allowed", "undecided", "forbidden", "rejected", "fault", "invalid")
WRONG = ("forbidden", "rejected", "fault")

TABLES = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS runs (
        node, digest, stdout, exit, invalid, PRIMARY KEY (node, digest));
    CREATE TABLE IF NOT EXISTS answers (
        binary, node, test, answer, detail, PRIMARY KEY (binary, node, test));
"""


@dataclass(frozen=True)
class Node:
    command: tuple[str, ...]
    version: str
    libuv: str


@dataclass(frozen=True)
class Run:
    stdout: bytes
    exit: int
    invalid: bool


@dataclass(frozen=True)
class Answer:
    kind: str
    detail: str = ""


def snapshot_flags(path: str, blob: Path) -> list[str]:
    """The flags that start Node from a snapshot taken after an empty script."""
    script = blob.with_suffix(".cjs")
    script.touch()
    flags = ["--snapshot-blob", str(blob)]
    subprocess.run([path, *flags, "--build-snapshot", script], env=ENVIRONMENT, check=True)
    return flags


def find_node(name: str, options: argparse.Namespace) -> Node:
    path = install_runtime(name)
    flags = snapshot_flags(path, options.cache / f"{name}.blob") if options.snapshot else []
    versions = json.loads(subprocess.check_output([path, "-p", "JSON.stringify(process.versions)"]))
    return Node((path, *flags), versions["node"], versions["uv"])


def run_once(cache: sqlite3.Connection, node: Node, program: Program) -> Run | None:
    """None if Node did not finish, which leaves no output to judge."""
    key = (node.version, program.digest)
    query = "SELECT stdout, exit, invalid FROM runs WHERE node = ? AND digest = ?"
    if row := cache.execute(query, key).fetchone():
        return Run(*row)
    try:
        result = subprocess.run([*node.command, program.path], stdin=subprocess.DEVNULL,
                                env=ENVIRONMENT, capture_output=True, timeout=NODE_SECONDS,
                                check=False)
    except subprocess.TimeoutExpired:
        return None
    if result.returncode < 0:
        return None
    invalid = not result.stdout and bool(re.search(rb"^SyntaxError: ", result.stderr, re.MULTILINE))
    row = (result.stdout, result.returncode, invalid)
    cache.execute("REPLACE INTO runs VALUES (?, ?, ?, ?, ?)", key + row)
    return Run(*row)


def judge(binary: Path, node: Node, program: Program, run: Run) -> Answer:
    command = [str(binary), "judge", str(program.path), "--node", node.version,
               "--libuv", node.libuv, "--exit", str(run.exit), "--format", "json"]
    result = subprocess.run(command, input=run.stdout, env=ENVIRONMENT, capture_output=True,
                            check=False)
    complaint = result.stderr.decode(errors="replace").strip()
    if result.returncode == EXIT_BAD_INPUT:
        return Answer("invalid") if run.invalid else Answer("rejected", complaint)
    if not result.stdout:
        return Answer("fault", f"exit {result.returncode}: {complaint}")
    report = json.loads(result.stdout)
    if report["answer"] == "forbidden":
        expected = report["allowed_next"] or f"exit {report['allowed_exits']}"
        found = report["found"] or f"exit {run.exit}"
        return Answer("forbidden", f"{program.path}: Node: {found}; oracle: {expected}")
    return Answer(report["answer"], report.get("reason", ""))


def last_answer(cache: sqlite3.Connection, key: tuple[str, str, str]) -> Answer | None:
    query = "SELECT answer, detail FROM answers WHERE binary = ? AND node = ? AND test = ?"
    row = cache.execute(query, key).fetchone()
    return Answer(*row) if row else None


def summarize(node: Node, answers: dict[str, Answer], options: argparse.Namespace) -> bool:
    """Prints the figures of one release, and says whether they meet the goal."""
    counts = Counter(answer.kind for answer in answers.values())
    print(f"\nNode {node.version}: {len(answers)} tests judged")
    for kind in ANSWERS:
        print(f"  {kind:10}{counts[kind]:6}")
    valid = len(answers) - counts["invalid"]
    share = counts["allowed"] / max(valid, 1)
    print(f"  {share:.2%} of the {valid} that are not invalid are allowed")
    reasons = Counter(re.sub(r"\S*/programs/\S+", "FILE", answer.detail)
                      for answer in answers.values() if answer.kind == "undecided")
    for reason, count in reasons.most_common():
        print(f"  {count:6} undecided: {reason}")
    for test, answer in sorted(answers.items()):
        if answer.kind in WRONG or (options.verbose and answer.kind == "undecided"):
            print(f"{answer.kind}: {test}: {answer.detail}")
    return share >= GOAL and not any(counts[kind] for kind in WRONG)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of tc39/test262")
    parser.add_argument("folders", nargs="*", metavar="FOLDER",
                        help="only tests whose path starts so, such as built-ins/Promise/")
    parser.add_argument("--without", action="append", default=[], metavar="FOLDER")
    parser.add_argument("--runtime", action="append", metavar="NAME",
                        help="as for scripts/install-runtime (node-22 and node-26)")
    parser.add_argument("--snapshot", action="store_true",
                        help="start Node from a snapshot, which conda-forge's builds lack")
    parser.add_argument("--sample", type=int, metavar="N", help="only the first N, once shuffled")
    parser.add_argument("--seed", default="1", help="of the shuffle")
    parser.add_argument("--cache", type=Path, default=ROOT / "build" / "test262", metavar="DIR",
                        help="keeps the programs, Node's outputs and the last answers")
    parser.add_argument("--keep", default="", metavar="ANSWER,...", type=lambda s: s.split(","),
                        help="do not judge again what this binary last answered so: "
                             "`allowed,invalid` judges only the rest")
    parser.add_argument("--cached", action="store_true", help="leave out what Node has not yet run")
    parser.add_argument("--record", action="store_true", help="only run Node, to fill the cache")
    parser.add_argument("--verbose", action="store_true", help="name each undecided test")
    return parser.parse_args()


def choose_tests(options: argparse.Namespace) -> list[str]:
    """Shuffled before they are filtered, so that every sample draws on the same cached runs."""
    tests = find_tests(options.checkout)
    random.Random(options.seed).shuffle(tests)
    chosen = [test for test in tests if test.startswith(tuple(options.folders) or "")
              and not test.startswith(tuple(options.without))]
    if not chosen:
        sys.exit("No test was found.")
    return chosen[:options.sample]


def main() -> int:
    options = parse_options()
    binary = build()
    options.cache.mkdir(parents=True, exist_ok=True)
    nodes = [find_node(name, options) for name in options.runtime or ["node-22", "node-26"]]
    cache = sqlite3.connect(options.cache / "cache.sqlite", timeout=600, isolation_level=None)
    cache.executescript(TABLES)
    recorded = set(cache.execute("SELECT node, digest FROM runs"))

    answers: dict[Node, dict[str, Answer]] = {node: {} for node in nodes}
    for test in choose_tests(options):
        program = None
        for node in nodes:
            key = (str(binary), node.version, test)
            answer = last_answer(cache, key)
            if not answer or answer.kind not in options.keep:
                program = program or write_program(options.checkout, test, options.cache.resolve())
                if options.cached and (node.version, program.digest) not in recorded:
                    continue
                run = run_once(cache, node, program)
                if not run:
                    print(f"Node {node.version} crashed or did not finish: {test}")
                if not run or options.record:
                    continue
                answer = judge(binary, node, program, run)
                cache.execute("REPLACE INTO answers VALUES (?, ?, ?, ?, ?)",
                              (*key, answer.kind, answer.detail))
            answers[node][test] = answer
    return int(not options.record and not all([summarize(n, answers[n], options) for n in nodes]))


if __name__ == "__main__":
    sys.exit(main())
