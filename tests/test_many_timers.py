"""Programs with thousands of timers, or with many lists whose heads were cleared."""

from pathlib import Path

import pytest

from scale import TEN_THOUSAND_TIMERS, stalled_output

pytestmark = pytest.mark.plain_build

MULTIPLIERS = Path(__file__).parent / "programs" / "multipliers"
OPTIONS = "--node", "20.20.2", "--max-seconds", 120
COUNT = 2000
DELAYS = {
    "equal": [5] * COUNT,
    "rising": [n + 1 for n in range(COUNT)],
    "ten": [n * 7 % 10 * 5 + 1 for n in range(COUNT)],
    "scattered": [pow(48271, n + 1, 2**31 - 1) % 100 + 1 for n in range(COUNT)],
}


def source(delays, then=""):
    return f"const timers = {delays}.map((ms, n) => setTimeout(console.log, ms, n));\n{then}\n"


def order(delays, tick=0):
    """The timers by expiry, if the clock ticks after every `tick` of them are set, or never. Of two
    lists that tie, the one that was made or requeued first goes first."""
    expiries = [ms + (n // tick if tick else 0) for n, ms in enumerate(delays)]
    lists = {}
    for n, ms in enumerate(delays):
        lists.setdefault(ms, []).append(n)
    fired = []
    now = expiries[-1] - delays[-1]
    while lists:
        ms = min(lists, key=lambda each: expiries[lists[each][0]])
        members = lists.pop(ms)
        now = max(now, expiries[members[0]])
        fired += [n for n in members if expiries[n] <= now]
        if expiries[members[-1]] > now:
            lists[ms] = [n for n in members if expiries[n] > now]
    return fired


def text(lines):
    return "".join(f"{line}\n" for line in lines)


def test_rising_timers_have_one_outcome(loopcheck, program):
    listing = loopcheck.json("oracle", program(source(DELAYS["rising"])), *OPTIONS)
    assert listing["complete"]
    assert [each["stdout"] for each in listing["outcomes"]] == [text(range(COUNT))]


@pytest.mark.parametrize("shape", DELAYS)
@pytest.mark.parametrize("tick", [0, 300])
def test_the_order_of_expiry_is_allowed(loopcheck, program, shape, tick):
    delays = DELAYS[shape]
    answer = loopcheck.json("judge", program(source(delays)), *OPTIONS,
                            stdin=text(order(delays, tick)))
    assert answer["calm"] and answer["lag_ms"] <= (COUNT // tick if tick else 0)


@pytest.mark.parametrize("shape", DELAYS)
@pytest.mark.parametrize("fault", ["swapped", "repeated", "missing"])
def test_a_wrong_output_is_forbidden(loopcheck, program, shape, fault):
    delays = DELAYS[shape]
    lines = order(delays)
    middle = COUNT // 2 + 3  # No timer may overtake an earlier one whose delay is no longer.
    assert lines[middle] < lines[middle + 1]
    wrong = {
        "swapped": lines[:middle] + [lines[middle + 1], lines[middle]] + lines[middle + 2:],
        "repeated": lines + lines[-1:],
        "missing": lines[:middle] + lines[middle + 1:],
    }[fault]
    answer = loopcheck.json("judge", program(source(delays)), *OPTIONS, stdin=text(wrong), code=1)
    assert answer["line"] == (COUNT if fault == "repeated" else middle) + 1


@pytest.mark.parametrize("shape", ["equal", "ten"])
@pytest.mark.parametrize("then, step", [
    ("timers.forEach((timer, n) => n % 3 && clearTimeout(timer));", 3),
    ("timers.forEach((timer) => timer.refresh());", 1),
], ids=["cleared", "refreshed"])
def test_cleared_and_refreshed_timers_are_judged(loopcheck, program, shape, then, step):
    path = program(source(DELAYS[shape], then))
    lines = [n for n in order(DELAYS[shape]) if n % step == 0]
    assert loopcheck.json("judge", path, *OPTIONS, stdin=text(lines))["lag_ms"] == 0
    answer = loopcheck.json("judge", path, *OPTIONS, stdin=text(lines[:-1]), code=1)
    assert answer["line"] == len(lines)


@pytest.mark.parametrize("name, most_lag", [
    ("one stall", 20), ("four lists resumed", 250), ("an early silent stall", 250),
    ("calm for half the run", 250),
])
def test_lists_that_were_only_partly_due_are_judged(loopcheck, program, name, most_lag):
    path = program(TEN_THOUSAND_TIMERS)
    lines = stalled_output(name).split()
    answer = loopcheck.json("judge", path, *OPTIONS, stdin=text(lines))
    assert answer["lag_ms"] <= most_lag and answer["calm"] == (most_lag == 20)
    answer = loopcheck.json("judge", path, *OPTIONS, stdin=text(lines[:-1] + [0]), code=1)
    assert (answer["line"], answer["allowed_next"]) == (10000, [lines[-1]])


@pytest.mark.parametrize("last, answer", [("1000", "forbidden"), ("Infinity", "undecided")])
def test_a_late_wrong_line_counts_only_if_the_program_can_end(loopcheck, program, last, answer):
    path = program(f"""let n = 0;
      const every = setInterval(() => n < {last} ? console.log(n++) : clearInterval(every), 1);""")
    judged = loopcheck("judge", path, *OPTIONS, "--max-steps", 5000, "--format", "json",
                       stdin=text([*range(900), 0]))
    assert judged.json()["answer"] == answer


def test_a_late_wrong_line_is_forbidden_if_only_another_run_ends(loopcheck, program):
    path = program("""let late = false, n = 0;
      setTimeout(() => (late = true), 1);
      setImmediate(() => {
        const spins = late;
        console.log(spins);
        (function turn() {
          if (n === 600) while (spins);
          else console.log(n++), setImmediate(turn);
        })();
      });""")
    answer = loopcheck.json("judge", path, "--node", "20.20.2", code=1,
                            stdin=text(["true", *range(500), "x"]))
    assert answer["line"] == 502


def test_a_real_run_of_refreshed_intervals_is_calm(loopcheck, program):
    path = program("""const all = [];
      let left = 40;
      for (let n = 0; n < 300; n++) {
        let turns = 0;
        all[n] = setInterval(() => {
          console.log(n);
          if (++turns >= 2) clearInterval(all[n]);
          if (n % 45 === 29 && left-- > 0) all.forEach((each, i) => i > n && i % 2 && each.unref());
          if (n % 3 === 0 && left-- > 0) queueMicrotask(() => all[(n + 299) % 300].refresh());
        }, n * 7 % 5 * 10 + 1);
      }""")
    recorded = (MULTIPLIERS.parent / "refreshed-intervals.txt").read_text().split()
    assert loopcheck.json("judge", path, *OPTIONS, stdin=text(recorded))["calm"]


def test_intervals_take_turns(loopcheck, program):
    path = program(f"""for (let n = 0; n < {COUNT}; n++) {{
      let turns = 0;
      const every = setInterval(() => {{
        console.log(n);
        if (++turns === 3) clearInterval(every);
      }}, 9);
    }}""")
    lines = list(range(COUNT)) * 3
    assert loopcheck.json("judge", path, *OPTIONS, stdin=text(lines))["calm"]
    loopcheck.json("judge", path, *OPTIONS, stdin=text(lines + [0]), code=1)


def test_a_stalled_run_among_cleared_heads_is_allowed(loopcheck):
    loopcheck.json("judge", MULTIPLIERS / "cleared-heads.cjs", "--node", "18.20.4",
                   "--max-seconds", 120, stdin=text([1, 3, 2, 12, *range(4, 12)]))


@pytest.mark.parametrize("lines", [
    [*range(1, 13), 12], [*range(1, 12)], ["never printed"],
], ids=["repeated", "missing", "unknown"])
def test_a_wrong_output_among_cleared_heads_is_forbidden(loopcheck, lines):
    loopcheck.json("judge", MULTIPLIERS / "cleared-heads.cjs", "--node", "18.20.4",
                   "--max-seconds", 120, stdin=text(lines), code=1)


@pytest.mark.parametrize("options", [("--max-lag", "none"), ("--plain-search",)])
def test_a_zone_that_outgrows_the_memory_is_undecided(loopcheck, program, options):
    """Without a bound on lag, any of these timers can be the first, so each needs a variable."""
    path = program("for (let ms = 20000; ms > 0; ms--) setTimeout(console.log, ms, ms)")
    listing = loopcheck("oracle", path, *OPTIONS, *options, "--format", "json").json()
    assert not listing["complete"] and "--max-memory" in listing["reason"]
