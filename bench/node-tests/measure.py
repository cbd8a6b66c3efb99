#!/usr/bin/env python3
"""Judges real Node's runs of Node's own tests, which nobody here wrote.

A test is used if it needs no flag or fixture, names no other host, and passes on NODE with the
stand-in helpers beside this file. Node runs in a network namespace with only loopback. One row per
test goes to standard output, and a table to standard error. `forbidden` and `rejected` are always
faults of the oracle."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

# How the names of each family's tests begin, and the percentage that must be allowed on Node 26.
FAMILIES = {
    "loop": ("timers|next-tick|microtask|queue-microtask|promise|handle-wrap"
             "|process-(beforeexit|exit-code|next-tick|exception|uncaught)", 72),
    "events": ("event-|events-|eventtarget|abortcontroller|abortsignal", 85),
    "context": ("async-local-storage|async-hooks|asyncresource|diagnostics-channel", 0),
    "streams": ("stream[23]?-|streams-", 90),
    "webstreams": ("whatwg-(readable|writable|transform|webstreams)|webstream", 60),
    "fs": ("fs-", 60),
    "net": ("net-|dgram-", 75),
    "http": ("http-", 75),
    "workers": ("worker-|messagechannel|messageport", 0),
    "children": ("child-process-", 0),
    "readline": ("readline-", 75),
    "zlib": ("zlib", 65),
}
UNFIT = re.compile(
    r"// Flags:|require\('internal/|common/(?!countdown|tmpdir)\w|fixtures|process\.kill|\bdns\b"
    r"|[mM]ulticast|[bB]roadcast\b|[mM]embership|\b(?!127\.|0\.0\.0\.0)\d+\.\d+\.\d+\.\d+\b"
    r"|\w\.(com|org|net|invalid|test)\b(?!\(|/licenses|/nodejs|/joyent)|sudo|setuid|ulimit")
ALONE = ["unshare", "-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
HERE = Path(__file__).resolve().parent


def run(command: list[str], work: Path, given: bytes,
        seconds: int) -> "subprocess.CompletedProcess[bytes]":
    """In an empty directory."""
    subprocess.run(["rm", "-rf", work], check=True)
    work.mkdir()
    return subprocess.run(["timeout", "-k", "1", str(seconds), *command], input=given, cwd=work,
                          capture_output=True, env={"PATH": os.environ["PATH"]}, check=False)


def measure(node: str, judge: list[str], test: Path) -> tuple[str, str] | None:
    """The answer and its reason, or None if the test fails on Node."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copytree(HERE / "common", root / "common")
        (root / "parallel").mkdir()
        program = shutil.copy(test, root / "parallel")
        real = run([*ALONE, node, program], root / "work", b"", 5)
        if real.returncode != 0:
            return None
        said = run([*judge, program], root / "work", real.stdout, 120)
        if not said.stdout:
            return "rejected", said.stderr.decode(errors="replace")[:200]
        answer = json.loads(said.stdout)
        return answer["answer"], answer.get("reason", "")


def measure_family(family: str, folder: Path, node: str, judge: list[str]) -> Counter[str]:
    tests = [test for test in sorted(folder.glob("test-*.js"))
             if re.match(f"test-({FAMILIES[family][0]})", test.name)
             and not UNFIT.search(test.read_text(errors="replace"))]
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        for test, result in zip(tests, pool.map(partial(measure, node, judge), tests)):
            if result:
                counts[result[0]] += 1
                print(family, test.name, result[0], " ".join(result[1].split()), sep="\t",
                      flush=True)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="test/parallel of denoland/node_test at c5baef08")
    parser.add_argument("node")
    parser.add_argument("loopcheck")
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=", ".join(FAMILIES))
    options = parser.parse_args()
    node = os.path.abspath(options.node)
    if subprocess.run([*ALONE, "true"], capture_output=True, check=False).returncode:
        sys.exit("needs `unshare -n` and `ip` (iproute2), to keep the tests on loopback")
    versions = json.loads(
        subprocess.check_output([node, "-p", "JSON.stringify(process.versions)"]))
    judge = [os.path.abspath(options.loopcheck), "judge", "--format", "json",
             "--node", versions["node"], "--libuv", versions["uv"]]
    everything: Counter[str] = Counter()
    falls_short = False
    for family in options.families or FAMILIES:
        counts = measure_family(family, options.folder, node, judge)
        share, goal = 100 * counts["allowed"] / max(counts.total(), 1), FAMILIES[family][1]
        print(f"{family}: {dict(counts)}, {share:.0f}% allowed (goal {goal})", file=sys.stderr)
        falls_short |= share < goal
        everything += counts
    wrong = everything["forbidden"] + everything["rejected"]
    print(f"{everything['allowed']} of {everything.total()} allowed, "
          f"{everything['undecided']} undecided, {wrong} wrong", file=sys.stderr)
    return int(falls_short or wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
