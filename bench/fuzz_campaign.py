#!/usr/bin/env python3
"""Judges real Node on generated programs, a third of them shaken. Every finding is a fault in the
oracle, since Node is what it models."""

import argparse
import shlex
import sys
from collections import Counter

from gate import Json, build, install_runtime, report_of

RELEASES = ["node-18", "node-22", "node-26"]
MOST_UNDECIDED = 0.02


def fuzz(options: argparse.Namespace) -> list[Json]:
    """A plain and a shaken part for each release, each with a seed of its own."""
    binary = build()
    third = options.count // len(RELEASES) // 3
    shard = ["--shard", options.shard] if options.shard else []
    reports: list[Json] = []
    for release in RELEASES:
        runtime = shlex.quote(install_runtime(release))
        for shaken in (False, True):
            part = ["--count", str(third), "--shake"] if shaken else ["--count", str(2 * third)]
            reports.append(report_of(
                binary, "fuzz", runtime, "--seed", str(options.seed + len(reports)),
                "--size", options.size, "--repeat", "1", *part, *shard))
            print_part(reports[-1])
    return reports


def print_part(report: Json) -> None:
    kind = f"{report['shaken_programs']} shaken" if report["settings"]["shaken"] else "plain"
    verdicts = ", ".join(f"{count} {name}" for name, count in sorted(report["verdicts"].items()))
    print(f"Node {report['runtime']['version']}, seed {report['seed']}, {kind}, "
          f"{report['seconds']} s: {verdicts}", flush=True)
    for finding in report["findings"]:
        print(f"  {finding['verdict']}: {finding['reproduce']}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=30006, help="programs in all, in nines")
    parser.add_argument("--seed", type=int, default=100, help="the first of six")
    parser.add_argument("--size", default="20", help="as for `loopcheck fuzz`")
    parser.add_argument("--shard", metavar="I/N", help="as for `loopcheck fuzz`")
    reports = fuzz(parser.parse_args())

    reasons: Counter[str] = Counter()
    for report in reports:
        reasons.update({group["reason"]: group["count"] for group in report["undecided"]})
    for reason, count in reasons.most_common():
        print(f"undecided {count}: {reason}")
    programs = sum(report["programs"] for report in reports)
    failed = sum(finding["count"] for report in reports for finding in report["findings"])
    undecided = sum(reasons.values())
    print(f"\n{programs} programs, {failed} failed, {undecided} undecided "
          f"({undecided / programs:.2%})")
    return int(failed > 0 or undecided >= MOST_UNDECIDED * programs)


if __name__ == "__main__":
    sys.exit(main())
