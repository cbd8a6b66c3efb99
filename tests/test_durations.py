"""An outcome has a least duration, and a run that is shorter had a timer fire early."""

import pytest
from samples import only_case

HEADER = "// title: It waits\n// rules: timer-not-early\n// needs: setTimeout\n"


@pytest.mark.parametrize("source, durations", [
    ("setImmediate(() => console.log('a'))", [0]),
    ("setTimeout(() => {}, 300); setTimeout(() => {}, 200)", [300]),
    ("setTimeout(() => setTimeout(() => {}, 200), 300)", [500]),
    ("let n = 0; const i = setInterval(() => ++n === 3 && clearInterval(i), 100)", [300]),
    ("const t = setTimeout(() => {}, 300); setTimeout(() => t.refresh(), 100)", [400]),
    ("""setTimeout(() => process.nextTick(() => t.refresh()), 100);
        const t = setTimeout(() => {}, 100)""", [100]),
    ("clearTimeout(setTimeout(() => {}, 300)); setTimeout(() => {}, 900).unref()", [0]),
    ("setTimeout(() => {}, 900); setTimeout(() => process.exit(), 100)", [100]),
    ("const end = Date.now() + 900; for (let i = 0; i < 5000 && Date.now() < end; i++);", [0]),
    ("""Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
        setTimeout(() => {}, 100)""", [149]),
    ("setTimeout(() => setTimeout(() => {}, 2 ** 31 - 1), 2 ** 31 - 1)", [2 ** 31 - 1]),
    ("""const t = setTimeout(() => console.log('late'), 700);
        require('fs').stat('.', () => clearTimeout(t))""", [0, 700]),
    ("""const t = setTimeout(() => {}, 700);
        require('fs').stat('.', () => clearTimeout(t))""", [0]),
])
@pytest.mark.parametrize("node", ["22", "any"])
def test_each_outcome_has_its_least_duration(loopcheck, program, source, durations, node):
    listing = loopcheck.json("oracle", program(source), "--node", node)
    assert sorted(outcome["duration_ms"] for outcome in listing["outcomes"]) == durations


@pytest.mark.parametrize("header", ["", HEADER])
@pytest.mark.parametrize("node", ["18", "26", "any"])
def test_a_run_that_is_too_short_is_a_violation(loopcheck, program, fake_runtime, header, node):
    path = program(header + "setTimeout(() => setTimeout(() => console.log('a'), 40000), 20000)")
    entry = only_case(loopcheck.json("run", path, "--runtime", fake_runtime("echo a"),
                                     "--node", node, code=1))
    [run] = entry["observed"]
    assert entry["verdict"] == "violation" and run["allowed_on"] == []
    assert "a timer fired early: this output takes at least 60000 ms" in run["reason"]


def test_one_short_run_among_long_ones_is_enough(loopcheck, program, fake_runtime, tmp_path):
    command = fake_runtime(f"mkdir '{tmp_path}/once' 2>&- || sleep 2; echo a")
    path = program("setTimeout(() => console.log('a'), 2000)")
    assert only_case(loopcheck.json("run", path, "--runtime", command, "--repeat", 2, "--jobs", 2,
                                    code=1))["verdict"] == "violation"


def test_a_slow_start_does_not_hide_an_early_timer(loopcheck, program, runtime):
    preload = program("""
        for (const end = Date.now() + 2000; Date.now() < end;);
        const real = setTimeout;
        if (process.env.EARLY) setTimeout = (callback) => real(callback, 100);
    """.replace("for (", "if (!/probe/.test(process.argv[1])) for ("), "slow.cjs")
    arguments = ("run", program("setTimeout(() => console.log('a'), 1500)"), "--repeat", 1,
                 "--runtime", f"{runtime('node-22')} -r {preload}")
    [run] = only_case(loopcheck.json(*arguments, env={"EARLY": "1"}, code=1))["observed"]
    assert run["wall_ms"] > 2000 and "fired early" in run["reason"]
    assert loopcheck(*arguments).code == 0


def test_a_silent_timer_need_not_have_fired(loopcheck, program, runtime):
    path = program("""
        const guard = setTimeout(() => {}, 60000);
        const order = [];
        for (const name of 'abc') require('crypto').randomBytes(1, () => {
          if (order.push(name) === 3) clearTimeout(guard);
        });
        process.on('exit', () => console.log(order.join()));
    """)
    assert loopcheck("run", path, "--runtime", runtime("node-22")).code == 0


def test_a_short_run_of_a_program_that_spins_is_a_violation(loopcheck, program, fake_runtime):
    path = program("""
        let done = false;
        setTimeout(() => { done = true; console.log('a'); }, 60000);
        (function spin() { if (!done) setImmediate(spin); })();
    """)
    assert loopcheck("run", path, "--runtime", fake_runtime("echo a"), "--node", 22).code == 1


def test_a_short_run_that_the_search_cannot_refute_is_no_pass(loopcheck, program, fake_runtime):
    path = program("""
        let done = false;
        setTimeout(() => { done = true; console.log('a'); }, 60000);
        (function spin(turn) { if (!done && turn < 1e12) setImmediate(spin, turn + 1); })(0);
    """)
    result = loopcheck("run", path, "--runtime", fake_runtime("echo a"), "--node", 22)
    assert result.code == 3 and "a timer may have fired early" in result.stdout


def test_runs_that_wait_overlap_unless_there_is_one_job(loopcheck, program, fake_runtime, tmp_path):
    """No run ends before all five have begun."""
    path = program(HEADER + "setTimeout(() => console.log('a'), 300)")
    command = fake_runtime(f"""
        mktemp -p '{tmp_path}' began.XXXXXX >/dev/null
        until [ "$(ls '{tmp_path}' | grep -c began)" -ge 5 ]; do sleep 0.1; done
        sleep 0.3; echo a""")
    alone = loopcheck.json("run", path, "--runtime", command, "--jobs", 1, "--timeout", 1, code=1)
    assert only_case(alone)["verdict"] == "timeout"
    for mark in tmp_path.glob("began.*"):
        mark.unlink()
    assert loopcheck("run", path, "--runtime", command, "--jobs", 2).code == 0


def test_a_programs_own_wait_is_not_blamed_on_the_runtime(loopcheck, program, fake_runtime):
    source = "setTimeout(() => console.log('a'), 1500)"
    options = "--runtime", fake_runtime("sleep 1.5; echo a"), "--timeout", 1, "--repeat", 1
    assert loopcheck("run", program(HEADER + source), *options).code == 0
    entry = only_case(loopcheck.json("run", program(source), *options, code=3))
    assert "waits for 1.5 s" in entry["reason"] and "--timeout" in entry["reason"]
