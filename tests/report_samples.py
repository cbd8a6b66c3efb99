"""A small suite with every kind of result, for the tests of reports and baselines."""

import json
import time

import jsonschema

from conftest import ROOT
from samples import DRAIN_BETWEEN_TIMERS, JOBS_IN_ORDER, RACE, TICK_FIRST

DIFFERS_ON_NODE_10 = DRAIN_BETWEEN_TIMERS.replace("// always", "// node: 10-\n    // always")
ONLY_ON_NODE_10 = TICK_FIRST.replace("node: 10-", "node: 10")
RACE_CASE = """
    // title: A zero timeout races an immediate
    // rules: phase-order
    // needs: setTimeout, setImmediate
""".rstrip() + RACE
UNMODELLED = """
    // title: Chance is beyond the model
    // rules: job-fifo
    console.log(Math.random());
"""

# Programs without a header, each with 24 orders of four stats.
RACING_STATS = "for (let i = 0; i < 4; i++) require('fs').stat('.', () => console.log(i));"
# The unreferenced timer runs only from libuv 1.45 on, and only in the orders that end with stat 0.
RACE_THEN_LIBUV = """
    let left = 4;
    for (let i = 0; i < 4; i++) require('fs').stat('.', () => {
      console.log(i);
      if (--left === 0 && i === 0) setImmediate(() => {
        setTimeout(() => console.log('unreferenced'), 1).unref();
        for (const end = Date.now() + 5; Date.now() < end;);
      });
    });
"""
# It prints "early", unless the timer wins.
SOMETIMES_UNMODELLED = """
    let late = false;
    setTimeout(() => { late = true; }, 0);
    setImmediate(() => console.log(late ? Math.random() : 'early'));
"""

MIXED_RUNTIME = r"""
    case "$1" in
      */right.cjs) printf 'first\nsecond\n' ;;
      */race.cjs) printf 'timeout\nimmediate\n' ;;
      */wrong.cjs) printf 'promise\ntick\n' ;;
      */crash.cjs) kill -KILL $$ ;;
    esac
"""
MIXED_VERDICTS = {"a/crash.cjs": "crash", "a/race.cjs": "variance", "a/right.cjs": "agreement",
                  "b/chance.cjs": "undecided", "b/old.cjs": "skipped", "b/wrong.cjs": "violation"}

HOSTILE_NAME = "x/<img src=x onerror=alert(1)> & \"q\" ]]> # SKIP \\# TODO\nok 9 \x1b[2J{name}.cjs"
HOSTILE_OUTPUT = (b"</failure><script>document.title='broken'</script>\x00\x1b[31m\xff\xef\xbf\xbe"
                  b"]]>\xe2\x80\xa8\rnot ok 7\nok 2 - forged\nBail out!\n1..99\n")


def mixed_run(suite, fake_runtime):
    """The options of a run that has the MIXED_VERDICTS."""
    sources = [JOBS_IN_ORDER, RACE_CASE, JOBS_IN_ORDER, UNMODELLED, ONLY_ON_NODE_10, TICK_FIRST]
    for name, source in zip(MIXED_VERDICTS, sources):
        suite.add(name, source)
    return (*suite.option, "--node", "22", "--runtime", fake_runtime(MIXED_RUNTIME))


def hostile_run(suite, fake_runtime):
    """The options of a run whose one case has hostile text everywhere, and is a violation."""
    source = JOBS_IN_ORDER.replace("Promise jobs", "<b>bold</b> &amp;") + "// </pre><script>\n"
    suite.add(HOSTILE_NAME, source)
    output = suite.root / "output"
    output.write_bytes(HOSTILE_OUTPUT)
    runtime = fake_runtime(f"cat '{output}'; cat '{output}' >&2")
    return (*suite.option, "--node", "22", "--runtime", runtime)


def validator(name):
    schema = json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
