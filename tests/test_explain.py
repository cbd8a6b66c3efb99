"""`loopcheck explain`, as text, JSON and a page."""

import json
import re
import shlex
import subprocess

import pytest
from selenium.webdriver import ActionChains, Keys

from timelines import faults_of, paths_of

NODE = ("--node", "22")

RACE = """
    console.log('start');
    setTimeout(() => {
      console.log('T');
      Promise.resolve().then(() => console.log('T1'));
    }, 0);
    setImmediate(() => console.log('I'));
    Promise.resolve()
      .then(() => { console.log('P1'); process.nextTick(() => console.log('PT')); })
      .then(() => console.log('P2'));
    process.nextTick(() => console.log('N'));
"""

# A line of a program can then be `tick(say('a'))`, and the first such line is line 2.
PRELUDE = "const say = (text) => () => console.log(text), tick = process.nextTick;\n"


def rows_of(branch, *keys):
    return [tuple(row.get(key) for key in keys) for row in branch["rows"]]


def conditions_of(branch):
    return sorted(way["if"] for way in branch["branches"])


def printed_by(rows):
    return "".join(f"{line}\n" for row in rows for line in row["printed"])


def lines(words):
    return "".join(f"{word}\n" for word in words.split())


@pytest.fixture
def explain(loopcheck, program):
    def ask(source, *options, name="app.cjs", code=0):
        return loopcheck.json("explain", program(source, name), *NODE, *options, code=code)
    return ask


@pytest.fixture
def refute(loopcheck, program):
    def ask(source, observed, *options, name="app.cjs"):
        return loopcheck.json("explain", program(PRELUDE + source, name), *NODE, "--observed", "-",
                              *options, stdin=lines(observed), code=1)
    return ask


# Timelines

def test_shared_beginning_stands_once_and_each_fork_has_words(explain):
    timeline = explain(RACE)["timeline"]
    assert rows_of(timeline, "phase", "queue", "line", "printed") == [
        ("script", None, None, ["start"]),
        ("script", "ticks", 10, ["N"]),
        ("script", "microtasks", 8, ["P1"]),
        ("script", "microtasks", 9, ["P2"]),
        ("script", "ticks", 8, ["PT"]),
    ]
    early, late = timeline["branches"]
    assert early["if"] == "the timer from line 2 is not due yet (1 ms has not passed)"
    assert (late["if"], late["lag_ms"]) == ("the timer from line 2 is due (1 ms has passed)", 1)
    assert rows_of(late, "iteration", "phase", "queue", "line") == [
        (1, "timers", "timers", 2), (1, "timers", "microtasks", 4), (1, "check", "immediates", 6)]


def test_text_has_the_rows_and_the_forks(loopcheck, program):
    text = loopcheck("explain", program(RACE), *NODE).stdout
    assert text.startswith("2 calm outcomes (lag up to 20 ms) on Node 22")
    assert text.count("main script") == 1
    assert "B: if the timer from line 2 is due (1 ms has passed); needs a lag of 1 ms\n" in text
    assert re.search(r'\n +1 +check +immediates +immediate, line 6 +"I"\n', text)


@pytest.mark.parametrize("name", ["app.cjs", "app.mjs"])
def test_promise_jobs_have_the_line_of_their_then_or_await(explain, name):
    timeline = explain("""
        async function work() {
          await null;
          try {
            await Promise.reject(new Error());
          } catch {
            return Promise.resolve();
          }
        }
        work()
          .then(() => console.log('done'));
        queueMicrotask(() => {});
    """, name=name)["timeline"]
    assert rows_of(timeline, "kind", "line")[1:] == [
        ("await", 2), ("microtask", 11), ("await", 4), ("adoption", 4), ("adoption", 4),
        ("reaction", 10)]


def test_queues_hold_what_is_queued_and_not_yet_run_or_cleared(explain):
    timeline = explain("""
        const timer = setTimeout(() => {}, 500);
        Promise.resolve().then(() => clearTimeout(timer))
          .then(() => {});
        process.nextTick(() => queueMicrotask(() => {}));
    """)["timeline"]
    waiting = [{queue["queue"]: [callback["line"] for callback in queue["callbacks"]]
                for queue in row["waiting"]} for row in timeline["rows"]]
    assert waiting == [{"ticks": [4], "microtasks": [2], "timers": [1]},
                       {"microtasks": [2, 4], "timers": [1]},
                       {"microtasks": [4, 3]}, {"microtasks": [3]}, {}]


def test_microtasks_that_an_exit_drops_are_seen_waiting(explain):
    answer = explain("""
        Promise.resolve().then(() => console.log('a'));
        (async () => { await 0; console.log('b'); })();
        queueMicrotask(() => { for (;;); });
        process.exit();
    """)
    assert rows_of(answer["timeline"], "kind", "printed") == [("script", [])]
    [queue] = answer["timeline"]["rows"][0]["waiting"]
    assert [callback["line"] for callback in queue["callbacks"]] == [1, 2, 3]


def test_line_in_another_file_names_it(loopcheck, program):
    program("0;\nsetImmediate(() => console.log('x'));", "other file.cjs")
    result = loopcheck("explain", program("require('./other file.cjs');"), *NODE)
    assert "immediate, line 2 of other file.cjs" in result.stdout


@pytest.mark.parametrize("source, conditions", [
    ("setTimeout(say('a'), 9);\nsetTimeout(say('b'), 2);",
     ["the timer from line 2 (9 ms) expires before the one from line 3 (2 ms)",
      "the timer from line 3 (2 ms) expires before the one from line 2 (9 ms)"]),
    ("require('fs').stat('.', say('a'));\nsetImmediate(say('b'));",
     ["the thread pool has finished the job from line 2",
      "the thread pool has not yet finished the job from line 2"]),
    ("require('fs').stat('.', say('a'));\nrequire('fs').stat('.', say('b'));",
     ["the thread pool finishes the job from line 2 first",
      "the thread pool finishes the job from line 3 first"]),
])
def test_fork_says_what_decides_it(explain, source, conditions):
    assert conditions_of(explain(PRELUDE + source)["timeline"]) == conditions


def test_runs_part_where_one_callback_comes_in_different_iterations(explain):
    # For b to pass c, a millisecond must go by in the script, and then a is due at once.
    timeline = explain(PRELUDE + "setTimeout(say('a'), 1);\nsetTimeout(say('b'), 2);\n"
                       "setTimeout(say('c'), 1);")["timeline"]
    assert conditions_of(timeline) == [
        f"the timeout (1 ms) from line 2 comes in iteration {number}" for number in (1, 2)]


def test_fork_between_releases_names_them(loopcheck, program):
    path = program(PRELUDE + "tick(say('a'));\nqueueMicrotask(say('b'));", "app.mjs")
    timeline = loopcheck.json("explain", path, "--node", "any")["timeline"]
    assert [re.sub(r"[\d.]+", "N", words) for words in conditions_of(timeline)] == [
        "the release behaves as Node N does"] * 2


@pytest.mark.plain_build
def test_timelines_of_suite_cases_are_runs_that_print_their_outcomes(loopcheck, root):
    faults = []
    for case in sorted((root / "cases").glob("*/*js")):
        answer = loopcheck("explain", case, *NODE, "--max-rows", 10000, "--format", "json").json()
        assert "unexplained" not in answer, case
        for number, rows in paths_of(answer["timeline"]).items() if answer["outcomes"] else ():
            found = faults_of(rows)
            if printed_by(rows) != answer["outcomes"][number - 1]["stdout"]:
                found.append("the rows print something else")
            faults += [f"{case.parent.name}/{case.name}, outcome {number}: {fault}"
                       for fault in found]
    assert not faults, "\n".join(faults)


def test_read_takes_a_poll_for_each_trip_in_every_outcome(explain):
    timeline = explain(PRELUDE + "setTimeout(say('timeout'));\nsetImmediate(say('immediate'));\n"
                       "require('fs').readFile(__filename, say('read'));")["timeline"]
    reads = [row["iteration"] for rows in paths_of(timeline).values() for row in rows
             if row["printed"] == ["read"]]
    assert reads == [4, 4, 4]


def test_large_program_says_what_is_left_out(loopcheck, program):
    path = program("""
        for (let i = 0; i < 2000; i++) process.nextTick(() => console.log(i));
        for (const delay of [4, 3, 2, 1]) setTimeout(() => console.log(delay), delay);
    """)
    text = loopcheck("explain", path, *NODE, "--max-timelines", 3).stdout
    assert "1962 callbacks left out, which print 1962 lines (--max-rows)" in text
    assert "Left out: 18 more outcomes, with their forks (raise --max-timelines)." in text
    assert text.count("\n") < 100


def test_unmodelled_program_is_undecided(loopcheck, program):
    result = loopcheck("explain", program("if (Math.random() < 0.5) console.log('a');"), *NODE)
    assert result.code == 3 and "Math.random" in result.stdout


# Observed outputs

def test_output_that_needs_a_stall_is_shown_beside_one_that_does_not(loopcheck, program):
    path = program(PRELUDE + "setTimeout(say('a'), 60);\nsetTimeout(say('b'), 10);")
    saved = program(lines("a b"), "saved.txt")
    result = loopcheck("explain", path, *NODE, "--observed", saved)
    assert result.code == 0
    assert "expires before the one from line 3 (10 ms); needs a lag of 50 ms" in result.stdout
    assert 'The observed output (lag 50 ms, not calm): "a", "b"' in result.stdout


def test_forbidden_output_gets_place_queues_and_rule(loopcheck, program, root):
    result = loopcheck("explain", program(RACE), *NODE, "--observed", "-",
                       stdin=lines("start N P1 PT P2 T T1 I"))
    catalogue = json.loads((root / "cases" / "rules.json").read_text())["rules"]
    rule = next(rule for rule in catalogue if rule["id"] == "tick-waits-for-microtasks")
    assert result.code == 1
    for expected in ['line 4 is "PT"; allowed there: "P2"',
                     'Node runs the then() reaction from line 9, which prints "P2", before the '
                     'tick from line 8, which prints "PT".',
                     "  ticks       tick, line 8\n  microtasks  then() reaction, line 9\n"
                     "  timers      timeout (1 ms), line 2\n  immediates  immediate, line 6\n",
                     f"Rule {rule['id']}", rule["sentence"], rule["source"]]:
        assert expected in result.stdout


TWO_TIMERS = "setTimeout(() => { say('a')(); tick(say('b')); });\nsetTimeout(say('c'));"
PORT = "const port = new MessageChannel().port1;\nport.on('close', say('close'));\n"


@pytest.mark.parametrize("source, observed, rule, mistakes", [
    ("queueMicrotask(say('a'));\ntick(say('b'));\nqueueMicrotask(say('c'));", "a b c",
     "tick-before-microtask", ["ticks-as-microtasks"]),
    ("tick(say('a'));\nqueueMicrotask(say('b'));", "b a",
     "tick-before-microtask", ["microtasks-before-ticks"]),
    (TWO_TIMERS, "a c b", "drain-between-timers", ["no-drain-between-timers"]),
    (TWO_TIMERS.replace("setTimeout", "setImmediate"), "a c b",
     "drain-between-immediates", ["no-drain-between-immediates"]),
    ("require('fs').stat('.', () => { setTimeout(say('a')); setImmediate(say('b')); });", "a b",
     "check-follows-poll", ["immediates-as-timeouts"]),
    (PORT + "setImmediate(say('a'));\nport.close();", "close a",
     "close-after-check", ["immediates-as-timeouts", "close-as-tick"]),
    ("tick(say('a'));\ntick(say('b'));", "b a", "tick-fifo", []),
    ("tick(say('a'));\nsay('b')();", "a b", "sync-first", []),
    ("setTimeout(say('a'));\nsetImmediate(say('b'));\nsetImmediate(say('c'));", "c b a",
     "immediate-fifo", []),
    ("require('fs').stat('.', say('a'));\nsetImmediate(say('b'));\nsetImmediate(say('c'));",
     "c b a", "immediate-fifo", []),
    ("process.on('uncaughtException', () => {});\n"
     "setImmediate(() => { tick(say('a')); throw 1; });\nsetImmediate(say('b'));", "a b",
     "throw-resumes-immediates", ["immediates-as-timeouts"]),
    ("clearTimeout(setTimeout(say('a')));", "a", "timer-clear", []),
    ("setTimeout(say('a'));\nprocess.exit();", "a", "exit-explicit", []),
    ("setTimeout(say('a'));", "", "loop-alive", []),
    ("Promise.reject(1);", "", "rejection-default", []),
])
def test_rule_and_mistake_are_named(refute, source, observed, rule, mistakes):
    explanation = refute(source, observed)["explanation"]
    assert explanation["rules"][0]["id"] == rule
    assert [mistake["id"] for mistake in explanation["mistakes"]] == mistakes


CHANNEL = ("const { port1, port2 } = new MessageChannel();\n"
           "const hear = (text) => { say(text)(); if (text === 'b') port1.close(); };\n")
UDP = ("const socket = require('dgram').createSocket('udp4');\n"
       "const send = (text) => socket.send(text, socket.address().port, '127.0.0.1');\n"
       "socket.on('message', (text) => { say(`${text}`)(); if (text == 'b') socket.close(); });\n")
SIGNAL = ("const texts = ['a', 'b'], raise = () => process.kill(process.pid, 'SIGUSR2');\n"
          "setImmediate(() => setImmediate(() => {}));\n")
FAILED = "const connect = () => require('net').connect('missing.sock');\n"


@pytest.mark.parametrize("source, queue", [
    (FAILED + "for (const text of 'ba') connect().destroy().on('close', say(text));", "closing"),
    (CHANNEL + "port1.on('message', hear);\n"
     "port2.postMessage('a');\nport2.postMessage('b');", "I/O"),
    (CHANNEL + "port1.on('message', (text) => { port1.close(); say(text)(); });\n"
     "port2.postMessage('a');\nport2.postMessage('b');", "I/O"),
    (CHANNEL + "port2.postMessage('b');\n"
     "setImmediate(say('a'));\nsetImmediate(() => port1.on('message', hear));", "I/O"),
    (UDP + "socket.bind(0, '127.0.0.1', () => { send('a'); send('b'); });", "I/O"),
    (SIGNAL + "process.on('SIGUSR2', () => say(texts.shift())());\nraise();\nraise();", "I/O"),
    ("require('fs').readFile(__filename, say('b'));\nsetImmediate(say('a'));", "I/O"),
], ids=["close", "port", "closed port", "unstarted port", "datagram", "signal", "job"])
def test_callback_that_is_queued_is_said_to_wait(refute, source, queue):
    answer = refute(source, "b a")
    assert "not even queued" not in answer["explanation"]["summary"]
    expected = next(row for row in answer["timeline"]["rows"] if "role" in row)
    assert queue in [waiting["queue"] for waiting in expected["waiting"]]


@pytest.mark.parametrize("source", [
    CHANNEL + "port1.on('message', (text) => { hear(text); "
    "tick(() => port2.postMessage('b')); });\nport2.postMessage('a');",
    UDP + "socket.once('message', () => send('b')).bind(0, '127.0.0.1', () => send('a'));",
    SIGNAL + "process.on('SIGUSR2', () => say(texts.shift())());\nraise();\nsetImmediate(raise);",
], ids=["port", "datagram", "signal"])
def test_callback_that_is_not_queued_yet_is_said_not_to_be(refute, source):
    answer = refute(source, "b a")
    assert "not even queued yet" in answer["explanation"]["summary"]
    expected = next(row for row in answer["timeline"]["rows"] if "role" in row)
    assert "I/O" not in [waiting["queue"] for waiting in expected["waiting"]]


def test_mistake_is_named_only_if_it_gives_the_whole_output(refute):
    explanation = refute(TWO_TIMERS + "\nprocess.on('exit', say('d'));", "a c d b")["explanation"]
    assert explanation["rules"][0]["id"] == "drain-between-timers"
    assert explanation["mistakes"] == []


def test_release_that_gives_the_output_is_named(refute):
    assert refute(TWO_TIMERS, "a c b")["allowed_on"] == [{"from": "10.0.0", "before": "11.0.0"}]


def test_runtime_that_dies_breaks_no_rule_of_order(refute):
    explanation = refute("setTimeout(say('a'));", "", "--exit", 1)["explanation"]
    assert "see its standard error" in explanation["summary"]
    assert explanation["rules"] == []


def test_wrong_exit_code(refute):
    explanation = refute("process.exitCode = 3;", "", "--exit", 4)["explanation"]
    assert explanation["summary"] == "Node prints no more, and exits with code 3, not 4."
    assert [rule["id"] for rule in explanation["rules"]] == ["exit-code"]


def test_object_in_another_layout_does_not_move_the_place(loopcheck, program):
    path = program(PRELUDE + "console.log({ a: 'x' });\ntick(say('a'));\ntick(say('b'));")
    answer = loopcheck.json("explain", path, *NODE, "--observed", "-", code=1,
                            stdin='{\n  a: "x",\n}\nb\na\n')
    assert answer["explanation"]["summary"].startswith("Node runs the tick from line 3")


def test_every_rule_that_can_be_blamed_is_in_the_catalogue(loopcheck, root):
    source = (root / "harness" / "explain" / "blame.c").read_text()
    named = set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', source))
    assert len(named) > 40
    assert named - {rule["id"] for rule in loopcheck.json("rules")["rules"]} == set()


def test_real_node_10_is_explained_in_a_run(loopcheck, program, runtime):
    path = program(PRELUDE + TWO_TIMERS.replace("setTimeout", "setImmediate"))
    result = loopcheck("run", path, *NODE, "--runtime", runtime("node-10"), "--repeat", 1)
    assert result.code == 1
    for expected in ['Node runs the tick from line 2, which prints "b", before the immediate from '
                     "line 3", "Rule drain-between-immediates: Ticks and microtasks also run",
                     "A runtime that runs no ticks or microtasks between two immediates can give"]:
        assert expected in result.stdout


def test_real_node_output_has_a_timeline(loopcheck, program, runtime):
    path = program(RACE)
    printed = subprocess.check_output([*shlex.split(runtime("node-22")), path], text=True)
    answer = loopcheck.json("explain", path, *NODE, "--observed", "-", stdin=printed)
    assert printed_by(paths_of(answer["timeline"])[1]) == printed


@pytest.mark.parametrize("options, message", [
    (["--exit", "1"], "--exit goes with --observed"),
    (["--observed", "missing.txt"], "missing.txt"),
    (["--observed", "-", "--max-lag", "5"], "--max-lag"),
    (["--observed", "-", "--exit", "256"], "--exit 256"),
    (["--max-timelines", "0"], "--max-timelines 0"),
    (["--max-rows", "1"], "--max-rows 1"),
])
def test_bad_usage(loopcheck, program, options, message):
    result = loopcheck("explain", program(""), *NODE, *options)
    assert result.code == 2 and message in result.stderr


# The page

@pytest.fixture
def page(loopcheck, program, open_page, tmp_path):
    def show(source, *options, name="app.cjs", **settings):
        loopcheck("explain", program(source, name).name, *NODE, *options, "--format", "html",
                  "--output", "page.html", **settings)
        return open_page(tmp_path / "page.html")
    return show


def texts(driver, selector):
    return [element.text for element in driver.find_elements("css selector", selector)]


def press(driver, *keys):
    ActionChains(driver).send_keys(*keys).perform()


def test_page_steps_and_forks_from_the_keyboard(page):
    driver = page(RACE)
    assert texts(driver, "#loop b") == [
        "timers", "pending", "idle, prepare", "poll", "check", "close"]
    press(driver, Keys.RIGHT)
    assert texts(driver, "#source .now") == ["process.nextTick(() => console.log('N'));"]
    assert texts(driver, "[data-queue=microtasks] li") == ["then() reaction, line 8"]

    press(driver, Keys.END, "2")
    assert texts(driver, "#output li") == "start N P1 P2 PT T".split()
    assert texts(driver, "[aria-current] b") == ["timers"]
    press(driver, Keys.END)
    assert "Outcome 2: lag 1 ms" in texts(driver, "#status")[0]

    press(driver, Keys.HOME, Keys.END, Keys.RIGHT)
    assert "is not due yet" in driver.switch_to.active_element.text
    press(driver, Keys.ENTER)
    assert texts(driver, "#output li") == "start N P1 P2 PT I".split()
    press(driver, Keys.LEFT)
    assert len(texts(driver, "#fork button")) == 2


def test_page_opens_where_a_forbidden_output_parts(page):
    driver = page(RACE, "--observed", "-", stdin=lines("start P1 N PT P2 T T1 I"))
    assert texts(driver, "#rules dt") == ["Rule tick-before-microtask"]
    assert "treats ticks as microtasks" in texts(driver, "#verdict")[0]
    assert texts(driver, "#observed .wrong") == ["P1"]
    assert texts(driver, "[data-queue=ticks] .now") == ["tick, line 10"]


def test_page_needs_nothing_else_and_keeps_text_as_text(page):
    markup = "</script><img src=x><!-- {name} &amp;"
    driver = page(f"console.log('{markup}');", name="<b>{heading}.cjs")
    assert texts(driver, "#output li") == [markup]
    assert texts(driver, "h1") == ["<b>{heading}.cjs"]
    assert texts(driver, "[src], [href]") == []
