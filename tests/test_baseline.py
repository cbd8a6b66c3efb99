"""Recording known failures, and the gate against them."""

import fcntl
import json
import os
import resource

import pytest

from report_samples import validator, wait_until
from samples import JOBS_IN_ORDER, RACE, SHORT_TIMER_FIRST, TICK_FIRST, only_case

RIGHT = r"printf 'tick\npromise\n'"
WRONG = r"printf 'promise\ntick\n'"
OTHERWISE_WRONG = r"printf 'tick\n'"
CRASH = "kill -KILL $$"


class Bench:
    """One case, a runtime that takes turns among behaviours, and its baseline."""

    def __init__(self, loopcheck, suite, fake_runtime):
        self.loopcheck, self.suite, self.fake_runtime = loopcheck, suite, fake_runtime
        self.file = loopcheck.directory / "known.json"
        suite.add("a/tick.cjs", TICK_FIRST)

    def options(self, behaviours):
        counter = self.loopcheck.directory / "runs"
        counter.write_text("")
        turns = "\n".join(f"{i}) {behaviour} ;;" for i, behaviour in enumerate(behaviours))
        script = (f"n=$(wc -l <'{counter}'); echo >>'{counter}'\n"
                  f"case $((n % {len(behaviours)})) in\n{turns}\nesac")
        return (*self.suite.option, "--jobs", 1, "--runtime", self.fake_runtime(script))

    def try_record(self, *behaviours, more=(), **options):
        return self.loopcheck("baseline", *self.options(behaviours), "--repeat", 1,
                              "--output", self.file, *more, **options)

    def record(self, *behaviours, more=()):
        result = self.try_record(*behaviours, more=more)
        assert result.code == 0, result
        baseline = json.loads(self.file.read_text())
        validator("baseline").validate(baseline)
        return baseline["failures"]

    def run(self, *behaviours, more=()):
        return self.loopcheck("run", *self.options(behaviours), "--baseline", self.file,
                              "--repeat", 2, "--format", "json", *more)

    def gate(self, *behaviours):
        result = self.run(*behaviours)
        validator("report").validate(result.json())
        return result.code, only_case(result.json()).get("baseline", {}).get("status")

    def write_reason(self, reason):
        baseline = json.loads(self.file.read_text())
        baseline["failures"]["a/tick.cjs"]["reason"] = reason
        self.file.write_text(json.dumps(baseline))


@pytest.fixture
def bench(loopcheck, suite, fake_runtime):
    return Bench(loopcheck, suite, fake_runtime)


def test_a_listed_failure_passes_only_as_listed(bench):
    assert bench.record(WRONG) == {"a/tick.cjs": {
        "verdict": "violation", "reason": 'Unreviewed: line 1 is "promise"; allowed there: "tick"',
        "outputs": [{"stdout": "promise\ntick\n", "exit": 0}]}}
    assert bench.gate(WRONG) == (0, "known")
    assert bench.gate(OTHERWISE_WRONG) == (1, "changed")
    assert bench.gate(f"{WRONG}; exit 1") == (1, "changed")
    assert bench.gate(CRASH) == (1, "changed")
    assert bench.gate(WRONG, CRASH) == (1, "changed")
    assert bench.gate(RIGHT) == (1, "fixed")


def test_an_unlisted_failure_fails(bench):
    bench.file.touch()
    assert bench.record(RIGHT) == {}
    assert bench.gate(RIGHT) == (0, None)
    assert bench.gate(WRONG) == (1, None)


def test_outputs_are_kept_byte_for_byte(bench):
    bench.record(r"printf '\377\0\n'")
    assert bench.gate(r"printf '\377\0\n'") == (0, "known")
    assert bench.gate(r"printf '\376\0\n'") == (1, "changed")


@pytest.mark.parametrize("behaviours", [(WRONG, RIGHT), (WRONG,) * 7 + (OTHERWISE_WRONG,)])
def test_an_erratic_failure_is_intermittent_with_any_output(bench, behaviours):
    listing = bench.record(*behaviours)["a/tick.cjs"]
    assert (listing["outputs"], listing["intermittent"]) == ("any", True)
    assert bench.gate("echo new") == (0, "known")
    assert bench.gate(RIGHT) == (0, None)
    assert bench.gate(CRASH) == (1, "changed")
    assert bench.record(RIGHT) == {"a/tick.cjs": listing}


def test_a_wrong_result_of_a_race_stands_for_any(loopcheck, program, fake_runtime):
    options = program(RACE), "--node", 22, "--repeat", 1, "--runtime"
    assert loopcheck("baseline", *options, fake_runtime("echo a"), "--output", "b.json").code == 0

    def gate(script):
        return loopcheck("run", *options, fake_runtime(script), "--baseline", "b.json").code
    assert (gate("echo b"), gate("echo timeout; echo immediate")) == (0, 1)


def test_each_report_explains_the_violations_that_it_shows(bench):
    bench.record(WRONG)
    [known] = only_case(bench.run(WRONG).json())["observed"]
    assert known["allowed_on"] == [] and known["explanation"]["summary"]
    [changed] = only_case(bench.run(OTHERWISE_WRONG).json())["observed"]
    text = bench.loopcheck("run", *bench.options([OTHERWISE_WRONG]), "--baseline", bench.file)
    assert text.code == 1
    assert changed["explanation"]["summary"] in " ".join(text.stdout.split())


def test_each_way_of_failing_is_listed(bench):
    assert bench.record(WRONG, CRASH)["a/tick.cjs"]["other_verdicts"] == ["crash"]
    assert bench.gate(CRASH) == bench.gate(WRONG) == (0, "known")


def test_a_case_that_is_rarely_calm_is_listed_before_a_gate_meets_it(bench):
    bench.suite.add("a/tick.cjs", SHORT_TIMER_FIRST.replace("210", "50"))
    stalled, calm = r"sleep .05; printf 'long\nshort\n'", r"sleep .05; printf 'short\nlong\n'"
    listing = bench.record(*[stalled] * 7, calm, more=("--libuv", "1.51.0"))["a/tick.cjs"]
    assert (listing["verdict"], listing["intermittent"]) == ("implausible", True)


def test_an_update_keeps_what_people_wrote(bench):
    bench.record(WRONG)
    assert "ends with exit code" in bench.record(OTHERWISE_WRONG)["a/tick.cjs"]["reason"]
    bench.write_reason("Ticks are microtasks — 理由")
    listing = bench.record(WRONG)["a/tick.cjs"]
    assert listing["reason"] == "Ticks are microtasks — 理由"
    assert listing["outputs"] == [{"stdout": "promise\ntick\n", "exit": 0}]

    bench.suite.add("a/jobs.cjs", JOBS_IN_ORDER)
    assert bench.record(RIGHT, more=("--filter", "jobs.cjs"))["a/tick.cjs"] == listing
    assert "removed   a/tick.cjs (Ticks are microtasks — 理由)" in bench.try_record(RIGHT).stderr
    (bench.suite.root / "cases/a/jobs.cjs").unlink()
    assert bench.record(RIGHT) == {}


def test_the_baseline_chooses_the_profile_unless_the_user_does(bench):
    bench.record(WRONG, more=("--node", "20.1.0", "--libuv", "1.48.0"))
    bench.record(WRONG)
    assert bench.run(WRONG).json()["profile"] == {"node": "20.1.0", "libuv": "1.48.0"}
    assert bench.run(WRONG, more=("--node", "22.1.0")).json()["profile"]["node"] == "22.1.0"


def test_fail_fast_goes_past_a_known_failure(bench):
    bench.suite.add("b/tick.cjs", TICK_FIRST)
    bench.record(WRONG)
    assert bench.run(WRONG, more=("--fail-fast",)).json()["summary"]["known"] == 2


VALID = """{
  "format": 1,
  "profile": {"node": "22"},
  "failures": {
    "gone \\" } [.cjs": {"verdict": "crash", "intermittent": true, "reason": "é", "outputs": []},
    "a/tick.cjs": {
      "verdict": "violation",
      "reason": "Ticks are microtasks",
      "outputs": [{"stdout": "", "exit": 10},
                  {"exit": 0, "stdout": "promise\\ntick\\n"}]
    }
  }
}
"""


def test_a_baseline_saved_on_windows_is_the_same_baseline(bench):
    bench.file.write_bytes(VALID.replace("\n", "\r\n").encode("utf-8-sig"))
    assert bench.gate(WRONG) == (0, "known")


@pytest.mark.parametrize("old, new, message", [
    ('"format": 1', '"format": 2, "new": 1', ":2: format: this baseline is from a newer loopcheck"),
    ('"format": 1,', '', ':1: not a baseline: "format" is missing'),
    ('"22"', '"banana"', ":3: profile: "),
    ('"violation",', '"violation"', ":8: not a baseline in JSON and UTF-8: "),
    ('"violation"', '"agreement"', ':7: failures > a/tick.cjs > verdict: expected one of "viol'),
    ('"reason": "Ticks', '"raeson": "Ticks', ":8: failures > a/tick.cjs > raeson: unknown member"),
    ('"reason": "Ticks are microtasks",', '', ':6: failures > a/tick.cjs: "reason" is missing'),
    ('"Ticks are microtasks"', '""', ":8: failures > a/tick.cjs > reason: must not be empty"),
    ('"exit": 0', '"exit": "0"', ":10: failures > a/tick.cjs > outputs[1] > exit: expected an int"),
    ('"outputs": []', '"outputs": "all"',
     ':5: failures > gone " } [.cjs > outputs: expected "any"'),
    ('"gone \\" } [.cjs"', '"a/tick.cjs"', ":6: not a baseline in JSON and UTF-8: duplicate"),
    (VALID, "bun", ":1: not a baseline in JSON"),
])
def test_a_bad_baseline_is_refused_and_left_alone(bench, old, new, message):
    text = VALID.replace(old, new)
    bench.file.write_text(text)
    for result in bench.run(WRONG), bench.try_record(WRONG):
        assert result.code == 2 and f"known.json{message}" in result.stderr, result
    assert bench.file.read_text() == text


def test_a_failed_write_or_a_kill_leaves_the_old_file(bench):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    bench.file.write_text(VALID)
    result = bench.try_record("seq 5000", preexec_fn=limit_file_size)
    assert result.code == 2 and "known.json" in result.stderr, result
    assert bench.try_record("kill -TERM $PPID").code not in (0, 1, 3)
    assert bench.file.read_text() == VALID
    assert list(bench.file.parent.glob("known.json*")) == [bench.file]


def test_updates_at_the_same_time_keep_each_others_listings(bench, loopcheck, tmp_path):
    names = [f"b/{number}.cjs" for number in range(4)]
    for name in names:
        bench.suite.add(name, TICK_FIRST)
    options = (*bench.options([WRONG]), "--repeat", 1, "--output", bench.file)

    def waiting_for_a_lock():
        with open("/proc/locks") as locks:
            return {int(line.split()[5]) for line in locks if "->" in line}

    directory = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(directory, fcntl.LOCK_EX)  # Holds them back until all are ready to write.
    updates = [loopcheck.start("baseline", name, *options) for name in names]
    wait_until(lambda: waiting_for_a_lock() >= {each.pid for each in updates if not each.poll()})
    os.close(directory)
    for update in updates:
        assert b"added" in update.communicate()[1] and update.returncode == 0
    assert sorted(json.loads(bench.file.read_text())["failures"]) == names


def test_an_edit_during_an_update_is_kept(bench, program):
    bench.file.write_text(VALID)
    edited = json.loads(VALID)
    edited["failures"]["a/tick.cjs"]["reason"] = "Written meanwhile"
    edited["failures"]["app.cjs"] = {"verdict": "crash", "reason": "Added meanwhile", "outputs": []}
    failures = bench.record(f"cp '{program(json.dumps(edited), 'edited')}' '{bench.file}'; {WRONG}")
    assert {name: listing["reason"] for name, listing in failures.items()} == {
        "a/tick.cjs": "Written meanwhile", "app.cjs": "Added meanwhile"}


@pytest.mark.parametrize("name", ["bun", "deno"])
def test_shipped_baselines_name_real_cases_and_give_reasons(root, name):
    baseline = json.loads((root / "expected/baselines" / f"{name}.json").read_text())
    validator("baseline").validate(baseline)
    for case, listing in baseline["failures"].items():
        assert (root / "cases" / case).exists()
        assert not listing["reason"].startswith("Unreviewed"), case
