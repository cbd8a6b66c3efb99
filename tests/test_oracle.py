"""What the oracle answers about time, about values that vary, and about modules."""

import pytest

TWO_TIMERS = "setTimeout(console.log, 60, 'a'); setTimeout(console.log, 10, 'b');"


@pytest.fixture
def outcomes(loopcheck, program):
    """From each outcome's lines to its least lag."""
    def listing(source, *options, name="app.cjs", node="22"):
        answer = loopcheck.json("oracle", program(source, name), "--node", node, *options)
        return {" ".join(each["stdout"].split()): each["lag_ms"] for each in answer["outcomes"]}
    return listing


@pytest.fixture
def judge(loopcheck, program):
    def answer(source, stdout, *options, name="app.cjs", node="22"):
        return loopcheck("judge", program(source, name), "--node", node, "--format", "json",
                         *options, stdin=stdout).json()
    return answer


def test_each_outcome_has_its_least_lag(outcomes, judge):
    assert outcomes(TWO_TIMERS) == {"b a": 0}
    assert outcomes(TWO_TIMERS, "--max-lag", 49) == {"b a": 0}
    assert outcomes(TWO_TIMERS, "--max-lag", "none") == {"b a": 0, "a b": 50}
    answer = judge(TWO_TIMERS, "a\nb\n")
    assert (answer["lag_ms"], answer["calm"]) == (50, False)


def test_descending_timers_come_in_any_order_and_ascending_ones_in_one(outcomes):
    source = "for (const ms of %s) setTimeout(console.log, ms, ms);"
    assert len(outcomes(source % [40, 30, 20, 10], "--max-lag", "none")) == 24
    assert list(outcomes(source % [10, 20, 30, 40], "--max-lag", "none")) == ["10 20 30 40"]


def test_an_immediate_can_split_equal_timers_anywhere(outcomes):
    source = "for (let n = 0; n < 12; n++) setTimeout(console.log, 1, n); " \
             "setImmediate(console.log, 'i');"
    assert len(outcomes(source, "--max-lag", "none")) == 13


def test_a_stray_wake_up_is_allowed_and_not_calm(judge):
    source = """
        setTimeout(console.log, 10, 'timeout');
        setImmediate(() => setImmediate(console.log, 'immediate')).unref();"""
    assert judge(source, "timeout\nimmediate\n")["calm"]
    assert judge(source, "immediate\ntimeout\n")["calm"] is False


def test_a_forbidden_output_says_where_and_what_else(judge):
    source = "console.log('a'); setTimeout(console.log, 0, 'b'); setImmediate(console.log, 'c');"
    answer = judge(source, "a\nd\n")
    assert (answer["line"], answer["found"], answer["allowed_next"]) == (2, "d", ["b", "c"])
    assert judge(source, "a\nb\n")["line"] == 3
    assert judge(source, "a\nb\nc")["line"] == 3
    assert judge(source, "a\nb\nc\n", "--exit", 1)["answer"] == "forbidden"


@pytest.mark.parametrize("stdout, answer", [
    ("{ a: 'b', n: [ 1, 2 ] }\n", "allowed"),
    ('{\n  a: "b",\n  n: [ 1, 2 ],\n}\n', "allowed"),
    ("{ a: 'b', n: [ 2, 1 ] }\n", "forbidden"),
    ("{ a: 'b', n: [ 12 ] }\n", "forbidden"),
])
def test_only_the_layout_of_an_object_is_free(judge, stdout, answer):
    assert judge("console.log({ a: 'b', n: [1, 2] });", stdout)["answer"] == answer


@pytest.mark.parametrize("wait", [
    "const end = Date.now() + 5; while (Date.now() < end);",
    "for (const start = Date.now(); Date.now() - start <= 5; ) {}",
    "const start = +new Date(); let now; do now = new Date(); while (now - start < 5);",
    "const now = () => performance.now(); const end = now() + 5; while (now() < end);",
    "const start = process.hrtime(); while (process.hrtime(start)[1] < 5e6);",
    "const end = process.hrtime.bigint() + 5000000n; while (process.hrtime.bigint() < end);",
    "let sum = 0; const end = Date.now() + 5; while (Date.now() < end) sum += Math.sqrt(sum);",
    "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);",
])
def test_a_wait_forces_what_it_outlasts_and_no_more(outcomes, wait):
    source = "setTimeout(console.log, %d, 't'); setImmediate(console.log, 'i'); " + wait
    assert list(outcomes(source % 4, "--max-lag", "none")) == ["t i"]
    assert sorted(outcomes(source % 6, "--max-lag", "none")) == ["i t", "t i"]


def test_a_wait_counts_from_its_first_reading(outcomes):
    source = """
        const end = Date.now() + 30;
        setTimeout(console.log, 5, 't');
        setImmediate(console.log, 'i');
        while (Date.now() < end);"""
    assert list(outcomes(source)) == ["t i"]
    assert sorted(outcomes(source, "--max-lag", "none")) == ["i t", "t i"]


@pytest.mark.parametrize("source, cause", [
    ("console.log(Date.now() % 2)", "clock"),
    ("const t = Date.now(); setTimeout(() => console.log(Date.now() - t >= 5), 5)", "clock"),
    ("const t = Date.now(); if (Date.now() - t > 1000) console.log('slow')", "clock"),
    ("const t = Date.now(); for (const _ of 'ab') if (Date.now() - t > 999) console.log(1)",
     "clock"),
    ("let n = 0; for (const e = Date.now() + 3; Date.now() < e; ) n++; console.log(n)", "clock"),
    ("const e = Date.now() + 3; while (Date.now() < e); console.log(e)", "clock"),
    ("try { Math.random() } catch { console.log('caught') }", "Math.random"),
    ("fetch('http://127.0.0.1')", "undici"),
    ("(async () => require('vm'))().catch(() => {})", "vm"),
    ("console.log(process.pid)", "process.pid"),
    ("console.log(+setTimeout(() => {}))", "number of a timer"),
    ("try { null.x } catch (e) { console.log(e.message.length) }", "wording"),
    ("try { (function f() { f() })() } catch { console.log('deep') }", "nested calls"),
    ("console.log(Object.keys(setImmediate(() => {})))", "listing the keys"),
    ("JSON.stringify(setTimeout(() => {}))", "listing the keys"),
    ("JSON.stringify([{ timer: setTimeout(() => {}) }])", "listing the keys"),
    ("console.log('%j', { timer: setTimeout(() => {}) })", "listing the keys"),
    ("new MessageChannel().port1.on('message', () => {})", "for ever"),
])
def test_what_cannot_be_known_is_undecided_whatever_was_printed(loopcheck, program, judge, source,
                                                                cause):
    assert cause in loopcheck.json("oracle", program(source), "--node", 22, code=3)["reason"]
    for stdout in ("", "1\n"):
        assert cause in judge(source, stdout)["reason"]


@pytest.mark.parametrize("source", ["import * as os from 'node:os';",
                                    "const os = await import('os');"])
def test_a_namespace_does_not_hide_what_is_not_modelled(judge, source):
    def ask(member):
        return judge(f"{source} console.log(typeof os.{member});", "function\n", name="app.mjs")
    assert ask("tmpdir")["answer"] == ask("default.tmpdir")["answer"] == "allowed"
    assert "os.release" in ask("release")["reason"]


def test_what_only_looks_like_replacing_a_built_in_is_decided(outcomes):
    assert outcomes("""
        // process.nextTick = and Promise.prototype.then = are only mentioned here.
        function EventEmitter() {}
        EventEmitter.prototype.emit = () => console.log('emit');
        Array.prototype.last = function () { return this[this.length - 1]; };
        if (!Promise.all) Promise.all = () => {};
        const promise = Promise.resolve();
        promise.then = () => console.log('own');
        process.nextTick(console.log, ['tick'].last());
        promise.then();
        new EventEmitter().emit();""") == {"own emit tick": 0}


def test_a_value_that_varies_may_be_passed_around(outcomes):
    assert outcomes("clearTimeout(+setTimeout(console.log, 1, 'no')); console.log(process.pid > 0)"
                    ) == {"true": 0}


def test_a_fatal_error_of_the_engine_leaves_violations_forbidden(judge):
    source = "process.nextTick(console.log, 'tick'); JSON.parse('{');"
    assert judge(source, "", "--exit", 1)["answer"] == "allowed"
    assert judge(source, "tick\n", "--exit", 1)["answer"] == "forbidden"


TICK_AND_PROMISE = "process.nextTick(console.log, 't'); Promise.resolve('p').then(console.log);"


@pytest.mark.parametrize("package, syntax, order", [
    (None, "", "t p"),
    ('{"type": "module"}', "", "p t"),
    ('\ufeff{"type": "module"}', "", "p t"),
    ("{}", "export {};", "p t"),
    (None, "await 0;", "p t"),
    ('{"type": "commonjs"}', "", "t p"),
])
def test_a_js_file_is_what_node_takes_it_for(outcomes, program, package, syntax, order):
    program(package or "{}", "package.json")
    assert list(outcomes(TICK_AND_PROMISE + syntax, name="deep/app.js")) == [order]


def test_module_syntax_needs_a_release_that_detects_it(loopcheck, program):
    program("{}", "package.json")
    result = loopcheck("oracle", program("\nimport 'fs';", "app.js"), "--node", 18)
    assert result.code == 2 and "app.js" in result.stderr and ".mjs" in result.stderr


def test_any_allows_what_some_release_does(outcomes):
    assert sorted(outcomes(TICK_AND_PROMISE, name="app.mjs", node="any")) == ["p t", "t p"]


def test_a_gap_between_known_releases_allows_both_sides(outcomes):
    source = "process.on('warning', () => console.log('warned')); setTimeout(() => {}, -1);"
    found = [sorted(outcomes(source, node=node)) for node in ("22", "23", "24")]
    assert found == [[""], ["", "warned"], ["warned"]]


@pytest.mark.parametrize("release", ["node-18", "node-22", "node-26"])
def test_local_modules_load_as_in_node(loopcheck, program, runtime, release):
    program("exports.name = 'common'; console.log('common', require('./data').n);", "lib/index.js")
    program('{"n": 1}', "lib/data.json")
    program("console.log('static'); await 0; export const two = 2;", "static.mjs")
    program("console.log('dynamic'); export default 3;", "a b.mjs")
    program("throw new Error('broken');", "broken.mjs")
    main = program("""
        import { createRequire } from 'node:module';
        import { name } from './lib/index.js';
        import { two } from './static.mjs';
        setImmediate(console.log, 'immediate');
        console.log(name, two, createRequire(import.meta.url)('./lib').name);
        console.log((await import('./a%20b.mjs')).default);
        await import('./broken.mjs').catch((error) => console.log(error.message));
        """, "main.mjs")
    report = loopcheck.json("run", main, "--runtime", runtime(release), "--repeat", 2)
    assert "broken" in report["cases"][0]["observed"][0]["stdout"]


def test_each_rule_is_named_where_the_oracle_models_it(loopcheck, root):
    code = "".join(path.read_text() for path in (root / "oracle").rglob("*.*"))
    assert [rule["id"] for rule in loopcheck.json("rules")["rules"] if rule["id"] not in code] == []
