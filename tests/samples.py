"""Programs and cases that several test files use."""

RACE = """
    setTimeout(() => console.log('timeout'), 0);
    setImmediate(() => console.log('immediate'));
"""

TICK_FIRST = """
    // title: A tick beats a promise job
    // rules: tick-before-microtask
    // needs: process.nextTick
    // node: 10-
    // always: "tick" before "promise"
    Promise.resolve().then(() => console.log('promise'));
    process.nextTick(() => console.log('tick'));
"""

JOBS_IN_ORDER = """
    // title: Promise jobs run in order
    // rules: job-fifo
    // always: "first" before "second"
    Promise.resolve().then(() => console.log('first'));
    Promise.resolve().then(() => console.log('second'));
"""

# Node 10 runs both timers before it drains; later releases drain between them.
DRAIN_BETWEEN_TIMERS = """
    // title: Ticks run between timers
    // rules: drain-between-timers
    // needs: setTimeout, process.nextTick
    // always: "tick" before "second"
    setTimeout(() => process.nextTick(() => console.log('tick')), 1);
    setTimeout(() => console.log('second'), 1);
    for (const end = Date.now() + 5; Date.now() < end;);
"""

# The other order needs the process to stall for 200 ms between the two calls.
SHORT_TIMER_FIRST = """
    // title: The shorter delay goes first
    // rules: timer-list-order
    // needs: setTimeout
    // always: calmly "short" before "long"
    setTimeout(() => console.log('long'), 210);
    setTimeout(() => console.log('short'), 10);
"""

# From libuv 1.45 on, a due timer runs after the last check phase even if it is unreferenced.
DEPENDS_ON_LIBUV = """
    setImmediate(() => {
      setTimeout(() => console.log('unreferenced'), 1).unref();
      for (const end = Date.now() + 5; Date.now() < end;);
    });
"""


def verdicts(report):
    return {entry["name"]: entry["verdict"] for entry in report["cases"]}


def only_case(report):
    [entry] = report["cases"]
    return entry


def outputs(outcomes):
    return sorted(outcome["stdout"] for outcome in outcomes)
