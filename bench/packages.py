#!/usr/bin/env python3
"""Checks that small programs on packages from npm are decided rightly, and times the oracle.

Usage: bench/packages [RUNTIME...]    Names as for scripts/install-runtime; by default 18 to 26.
The packages are installed into build/packages, without their install scripts.
"""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path

from gate import ROOT, build, install_runtime

PACKAGES = {
    "async": "3.2.6",
    "p-limit": "7.3.3",
    "p-limit-3": "npm:p-limit@3.1.0",  # The last in CommonJS
    "p-limit-5": "npm:p-limit@5.0.0",  # It imports #async_hooks.
    "rxjs": "7.8.2",
}

LIMIT = """
const limit = pLimit(2);
const task = (name) => () => new Promise((resolve) => {
  console.log('start', name, limit.activeCount, limit.pendingCount);
  setImmediate(resolve, name);
});
Promise.all(['a', 'b', 'c', 'd'].map((name) => limit(task(name)))).then(console.log);
"""
ASYNC = """
const queue = async.queue((name, done) => setImmediate(() => done(null, console.log(name))), 2);
queue.drain(() => console.log('drained'));
queue.push(['a', 'b', 'c']);
async.mapLimit([1, 2, 3], 2, async (n) => n * 2).then(console.log);
const steps = [(next) => setTimeout(next, 1, null, 1), (n, next) => next(null, n + 1)];
async.waterfall(steps, console.log);
"""
RXJS = """
const subject = new Subject();
merge(subject, of(1, 2, 3), from(Promise.resolve(4)))
  .pipe(filter((n) => n !== 2), mergeMap(async (n) => n * 10), take(5))
  .subscribe({ next: console.log, complete: () => console.log('complete') });
setTimeout(() => subject.next(5));
setImmediate(() => subject.next(6));
"""
OPERATORS = "{ Subject, filter, from, merge, mergeMap, of, take }"

PROGRAMS = {
    "p-limit-3.cjs": "const pLimit = require('p-limit-3');" + LIMIT,
    "p-limit-3.mjs": "import pLimit from 'p-limit-3';" + LIMIT,
    "p-limit-5.cjs": "const pLimit = require('p-limit-5').default;" + LIMIT,
    "p-limit-5.mjs": "import pLimit from 'p-limit-5';" + LIMIT,
    "p-limit.cjs": "const pLimit = require('p-limit').default;" + LIMIT,
    "p-limit.mjs": "import pLimit from 'p-limit';" + LIMIT,
    "async.cjs": "const async = require('async');" + ASYNC,
    "async.mjs": "import async from 'async';" + ASYNC,
    "rxjs.cjs": f"const {OPERATORS} = require('rxjs');" + RXJS,
    "rxjs.mjs": f"import {OPERATORS} from 'rxjs';" + RXJS,
}


def install(directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    (directory / "package.json").write_text(json.dumps({"dependencies": PACKAGES}))
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund",
                    "--prefer-offline", "--loglevel", "error"], cwd=directory, check=True)
    for name, source in PROGRAMS.items():
        (directory / name).write_text(source)


def timed(*command: str, stdin: str = "") -> tuple[subprocess.CompletedProcess[str], float]:
    """Also gives the processor time, in milliseconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    return done, (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) * 1000


def check(binary: Path, node: str, path: Path) -> bool:
    """The real output must be allowed, and the same with one more line forbidden."""
    version = timed(node, "-p", "process.versions.node")[0].stdout.strip()
    real, node_ms = timed(node, str(path))
    row = f"{version:8} {path.name:14} node {node_ms:4.0f} ms"
    is_right = True
    for expected, output in (("allowed", real.stdout), ("forbidden", real.stdout + "more\n")):
        done, ms = timed(str(binary), "judge", str(path), "--node", version, "--format", "json",
                         "--exit", str(real.returncode), stdin=output)
        answer = json.loads(done.stdout)
        row += f"  {answer['answer']} {ms:4.0f} ms"
        if answer["answer"] != expected:
            is_right = False
            row += f" (WRONG: {answer.get('reason')})"
    print(row, flush=True)
    return is_right


def main() -> None:
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)  # It triples the time that Node takes to start.
    binary = build()
    directory = ROOT / "build" / "packages"
    install(directory)
    names = sys.argv[1:] or [f"node-{major}" for major in range(18, 27, 2)]
    results = [check(binary, node, directory / name)
               for node in map(install_runtime, names) for name in PROGRAMS]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
