#!/usr/bin/env python3
"""Compares the search with the plain search, which merges nothing, on generated programs. Their
listings must be equal, and `judge` must agree with them."""

import argparse
import itertools
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from comparison import Comparison, Reference, compare
from gate import build
from generators import FAMILIES, generate

ATTEMPTS = 20
COLUMNS = ["compared", "several outcomes", "outputs refuted", "unfinished", "undecided",
           "different"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="programs to compare")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--family", action="append", choices=FAMILIES, help="only these")
    parser.add_argument("--reference", type=Path, metavar="BINARY",
                        help="compare with this binary's normal search, on larger programs")
    parser.add_argument("--extra", type=int, metavar="N",
                        help="more callbacks in each program (0, or 2 with --reference)")
    parser.add_argument("--seconds", type=float, default=0.5,
                        help="the reference's time for a program")
    parser.add_argument("--replay", metavar="SEED",
                        help="print and compare one program, such as files.1.27.0")
    options = parser.parse_args()
    if options.extra is None:
        options.extra = 2 if options.reference else 0
    return options


def print_findings(result: Comparison) -> None:
    program = result.program
    findings = [f"undecided: {result.undecided}"] if result.undecided else result.differences
    for finding in findings[:5]:
        print(f"{program.seed} (--node {program.release} {' '.join(program.scope)}): {finding}",
              flush=True)


def tally(result: Comparison) -> Counter[str]:
    counts = [result.compared, result.outcomes > 1, result.refuted, result.unfinished,
              bool(result.undecided), bool(result.differences)]
    return Counter(dict(zip(COLUMNS, map(int, counts))))


def print_table(rows: dict[str, Counter[str]]) -> None:
    print(f"{'':14}" + "  ".join(COLUMNS))
    for name, counts in rows.items():
        print(f"{name:14}" + "  ".join(f"{counts[column]:{len(column)}}" for column in COLUMNS))


def main() -> int:
    options = parse_arguments()
    binary = build()
    reference = Reference((options.reference or binary).resolve(), not options.reference,
                          options.seconds)
    if options.replay:
        result = compare(binary, generate(options.replay, options.extra), reference)
        print(result.program.source)
        print_findings(result)
        print_table({"program": tally(result)})
        return int(bool(result.differences) or not result.compared)

    def compare_one(number: int, family: str) -> list[Comparison]:
        """Tries the family's programs until the reference finishes one."""
        results: list[Comparison] = []
        while len(results) < ATTEMPTS and not (results and results[-1].compared):
            seed = f"{family}.{options.seed}.{number}.{len(results)}"
            results.append(compare(binary, generate(seed, options.extra), reference))
        return results

    started = time.monotonic()
    rows = {family: Counter[str]() for family in options.family or FAMILIES}
    families = list(itertools.islice(itertools.cycle(rows), options.count))
    with ThreadPoolExecutor(options.jobs) as pool:
        for family, results in zip(families, pool.map(compare_one, range(options.count), families)):
            for result in results:
                print_findings(result)
                rows[family] += tally(result)
    total = sum(rows.values(), Counter[str]())
    print_table({**rows, "all": total})
    print(f"\n{total['compared']} programs compared in {time.monotonic() - started:.0f} s, "
          f"{total['different']} with a difference")
    return int(total["different"] > 0 or total["compared"] < options.count)


if __name__ == "__main__":
    sys.exit(main())
