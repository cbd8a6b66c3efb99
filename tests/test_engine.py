"""Each work-around in oracle/js/lib/engine, with proof that QuickJS still needs it.

When bare QuickJS comes to print what Node does, the test fails, and the work-around can go.
"""

import shlex
import subprocess

import pytest

TRACKED = """
    const source = {
      [Symbol.asyncIterator]: () => source,
      next: async () => ({ done: source.done }),
      return: async () => { console.log('closing'); throw 'failed'; },
    };
"""
JOBS = "Promise.resolve().then(() => console.log(1)).then(() => console.log(2))" \
       ".then(() => console.log(3)).then(() => console.log(4));"

EXACT = {
    "normal end of for await":
        (22, TRACKED + "source.done = true; (async () => { for await (const _ of source); })()"),
    "early exit from for await":
        (22, TRACKED + "(async () => { for await (const _ of source) break; })()"
                       ".catch(console.log)"),
    "sync iterator that yields a rejection":
        (22, "function* g() { try { yield Promise.reject(); } finally { console.log('closed'); } }"
             "(async () => { for await (const _ of g()); })().catch(() => {})"),
    "requests behind the end of a generator":
        (22, "const g = (async function* () { yield; })();"
             "for (const i of [1, 2, 3, 4]) g.next().then(() => console.log(i))"),
    "for...of in an async generator":
        (22, "(async function* () { for (const _ of (function* () { yield; })()) return; })()"
             ".next().then(() => console.log('ended'));" + JOBS),
    "yield* before Node 20":
        (18, "(async function* () { yield* [0]; })().next().then(() => console.log('value'));"
             + JOBS),
    "await on Node 10":
        (10, "(async () => { await Promise.resolve(); console.log('resumed'); })();" + JOBS),
    "message of Promise.any": (22, "Promise.any([]).catch((error) => console.log(error.message))"),
    "built-ins newer than the release": (18, "console.log(typeof Promise.withResolvers)"),
    "built-ins of QuickJS alone": (26, "console.log(typeof InternalError, typeof Set.groupBy)"),
    "Array.fromAsync": (22, "Array.fromAsync([1]).then(([value]) => console.log(value))"),
    "Symbol.dispose": (26, "console.log(String(Symbol.dispose))"),
    "captureStackTrace": (22, "Error.captureStackTrace({}); console.log(Error.stackTraceLimit)"),
}

UNDECIDED = {
    "the stack of an error": (22, "console.log(new Error('x').stack.slice(0, 8))"),
    "RegExp.$1": (22, "/(a)/.test('a'); console.log(RegExp.$1)"),
    "Number.toLocaleString": (22, "console.log((1000).toLocaleString('en'))"),
    "collation": (22, "console.log('a'.localeCompare('B') < 0)"),
    "time zone": (22, "console.log(String(new Date(0)).endsWith(')'))"),
    "the source of a built-in": (22, "console.log(String(parseInt))"),
    "WeakRef": (22, "const ref = new WeakRef({});"
                    "Promise.resolve().then(() => console.log(typeof ref.deref()))"),
    "Atomics.waitAsync": (22, "console.log(typeof Atomics.waitAsync)"),
    "a Math function": (22, "for (let i = 1; i < 200; i++) console.log(Math.cosh(i / 99))"),
    "sort": (22, "console.log([3, 1, 2].sort((a, b) => a > b).join())"),
    "`using`": (26, "{ using nothing = null; } console.log('parsed')"),
    "compiled at run time":
        (22, TRACKED + "source.done = true;"
                       "eval('(async () => { for await (const _ of source); })()')"),
    "newer than the release": (10, "console.log(null?.a)"),
}


@pytest.fixture
def disagreement(loopcheck, runtime, program):
    """Returns a program's path and Node's output, having checked that QuickJS's is another."""

    def output(name, path):
        return subprocess.run([*shlex.split(runtime(name)), path], env=loopcheck.environment(),
                              capture_output=True).stdout.decode()

    def check(major, source):
        path = program(source)
        expected = output(f"node-{major}", path)
        assert output("qjs", path) != expected, "QuickJS no longer needs this work-around"
        return path, expected

    return check


@pytest.mark.parametrize("name", EXACT)
def test_difference_is_made_exact(loopcheck, disagreement, name):
    major, source = EXACT[name]
    path, expected = disagreement(major, source)
    answer = loopcheck.json("oracle", path, "--node", major)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == [expected]


@pytest.mark.parametrize("reason", UNDECIDED)
def test_difference_is_noticed(loopcheck, disagreement, reason):
    major, source = UNDECIDED[reason]
    path, expected = disagreement(major, source)
    answer = loopcheck.json("judge", path, "--node", major, stdin=expected, code=3)
    assert reason in answer["reason"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_syntax_error_keeps_its_line_in_a_source_that_needs_rewriting(loopcheck, program, newline):
    lines = ["#!/usr/bin/env node", "async function f() {", "for await (const x of []);", "}", "]"]
    result = loopcheck("oracle", program(newline.join(lines).encode()), "--node", 22)
    assert result.code == 2 and "app.cjs:5" in result.stderr, result


def test_module_with_top_level_for_await(loopcheck, program):
    source = """
        import { setImmediate } from 'node:timers/promises';
        export default async function* items() {
          try { yield 'item'; } finally { console.log(await setImmediate('closed')); }
        }
        for await (const item of items()) { console.log(item); break; }
        console.log('after');
    """
    answer = loopcheck.json("oracle", program(source, "app.js"), "--node", 22)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == ["item\nclosed\nafter\n"]
