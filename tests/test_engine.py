"""Each work-around in oracle/engine, with proof that QuickJS still needs it.

When bare QuickJS comes to print what Node does, the test fails, and the work-around can go.
"""

import shlex
import subprocess

import pytest

from differential import judge, lines, profile_options, real_run

TRACKED = """
    const source = {
      [Symbol.asyncIterator]: () => source,
      next: async () => ({ done: source.done }),
      return: async () => { console.log('closing'); throw 'failed'; },
    };
"""
JOBS = "Promise.resolve().then(() => console.log(1)).then(() => console.log(2))" \
       ".then(() => console.log(3)).then(() => console.log(4));"
KEY = "let n = 0; const données = {};" \
      "const key = { toString() { console.log('key'); return n++; } };"
RESOURCE = "const open = (n) => ({ [Symbol.dispose]: () => console.log('closed', n) });"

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
    "for await in eval":
        (22, TRACKED + "source.done = true; const local = source;"
                       "eval('(async () => { for ' + 'await (const _ of local); })()')"),
    "for await in Function":
        (22, TRACKED + "source.done = true; const Async = (async () => {}).constructor;"
                       "Async('items', 'for await (const _ of items);')(source)"),
    "yield after of":
        (22, "function* g() { a: b: for (const x of yield) { console.log(x); continue a; } }"
             "const it = g(); it.next(); it.next([1, 2])"),
    "await and yield after of, in an async generator":
        (22, "(async function* () { for (const x of await [1]) for (const _ of yield x); })()"
             ".next().then(({ value }) => console.log('value', value));" + JOBS),
    "a variable of the loop after of":
        (22, "const x = []; function* g() { for (const { x } of yield x); }"
             "try { g().next(); } catch (error) { console.log(error.name); }"),
    "yield before of":
        (22, "function* inner() { try { yield []; } finally { console.log('closed'); } }"
             "function* g() { for (const [x = yield] of inner()); }"
             "const it = g(); it.next(); it.return()"),
    "yield before of, after a text that looks like the end of the head":
        (22, "function* inner() { try { yield []; } finally { console.log('closed'); } }"
             "function* g() { for (const [a = ' of ', x = yield] of inner()); }"
             "const it = g(); it.next(); it.return()"),
    "two labels": (22, "a: b: for (const i of [1, 2]) { console.log(i); continue a; }"),
    "a field named async":
        (22, "class A { async = 1; static async; get\n*set() {} } console.log(new A().async)"),
    "a line break after get":
        (22, "class A { static get\na() { return 1; } get // b\n['b']() { return 2; } }"
             "console.log(A.a, new A().b)"),
    "position of a syntax error":
        (22, "try { JSON.parse('{'); } catch (error) { console.log(error.lineNumber); }"),
    "options of import() in a rewritten source":
        (22, "() => import('fs', {},); a: b: for (const i of [1]) { console.log(i); continue a; }"),
    "using": (26, RESOURCE + "a: for (using x of [open(1)]) { using y = open(2), z = null;"
                             "continue a; } for (using x = open(3); ;) break;"
                             "(function () { using x = open(4); console.log('body'); })()"),
    "await using":
        (26, RESOURCE + JOBS + "(async () => { { await using x = null; } using y = open(1);"
                               "await using z = open(2); throw 'thrown'; })().catch(console.log)"),
    "await using in an async generator":
        (26, JOBS + "(async function* () { await using x = { async [Symbol.asyncDispose]() {} };"
                    "})().next().then(() => console.log('ended'))"),
    "SuppressedError":
        (26, "try { using a = { [Symbol.dispose]() { throw 1; } }; throw 2; }"
             "catch (error) { console.log(error.name, error.message, error.suppressed); }"),
    "an update that fails":
        (22, "'use strict';" + KEY + "try { Object.freeze(données)[key]++; }"
             "catch (error) { console.log(error.name); }"),
    "import.source": (26, "() => import.source('./a.wasm'); console.log('parsed')"),
    "newer regular expressions at run time":
        (18, "for (const args of [['', 'v'], ['(?i:a)'], ['(?<a>.)|(?<a>.)'], ['[(?i:]\\\\(?i']])"
             "try { RegExp(...args); console.log('ok'); } catch (e) { console.log(e.name); }"),
}

UNDECIDED = {
    "the stack of an error": (22, "console.log(new Error('x').stack.length)"),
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
    "newer than the release": (10, "console.log(null?.a)"),
    "a regular expression that is newer": (22, "console.log(/^(?i:a)b$/.test('Ab'))"),
    "the last digit of a power": (22, "console.log(1.1 ** 4 === 1.4641000000000006)"),
    "the last digits of a power": (10, "let base = 1.8; console.log(base ** 23)"),
    "`with`": (22, "const o = { x: 0 }; with (o) x = (delete o.x, 2); console.log(o.x)"),
    "what eval() declares":
        (22, "function f(p = eval('var arguments')) {} f(); console.log('declared')"),
    "a named function expression":
        (22, "(function f() { (() => eval('f = 1'))(); console.log(typeof f); })()"),
    "the name `anonymous`": (22, "console.log(Function('return typeof anonymous')())"),
    "an eval() with a `try`": (22, "console.log(eval('try { 3; throw 1 } catch {}'))"),
    "eval() with a spread": (22, "const x = 1; console.log(eval(...['typeof x']))"),
    "an object as a key of `super`": (22, KEY + "({ f() { super[key]++; } }).f()"),
    "deleting from `super`":
        (22, "new (class extends Map { constructor() { delete super[console.log('key')]; } })()"),
    "parameters set a prototype":
        (22, "function* g(_ = g.prototype = null) {}"
             "const { prototype } = g; console.log(Object.getPrototypeOf(g()) === prototype)"),
    "source that may be valid":
        (22, "const f = () => console.log('called');"
             "for (const assign of [() => f() = f(), () => (f())++, () => { for (f() of [1]); }])"
             "try { assign(); } catch (error) { console.log(error.name); }"),
    "a generator whose parameters":
        (22, "const swap = () => { g['proto' + 'type'] = null; }; async function* g(_ = swap()) {}"
             "const { prototype } = g; console.log(Object.getPrototypeOf(g()) === prototype)"),
    "import()": (26, "() => new import('fs').x; console.log('parsed')"),
    "2 GiB": (22, "console.log(new ArrayBuffer(0, { maxByteLength: 2 ** 32 }).resizable)"),
    "65,534 arguments": (22, "console.log(Math.max(...new Array(70000).fill(1)))"),
    "bits in a BigInt": (22, "console.log((1n << 2000000n) > 0n)"),
    "too many captures": (22, "console.log(RegExp('(a)'.repeat(300)).test('a'))"),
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
    assert not loopcheck.json("oracle", path, "--node", major, code=3)["complete"]


@pytest.mark.parametrize("reason, plain, escaped", [
    ("eval() with a spread", "eval", r"ev\u{61}l"),
    ("the name `anonymous`", "anonymous", r"a\\u006Eonymous"),
    ("the stack of an error", ".stack", r"['\x73tack']"),
])
def test_an_escape_in_a_name_hides_no_difference(loopcheck, disagreement, reason, plain, escaped):
    major, source = UNDECIDED[reason]
    path, expected = disagreement(major, source.replace(plain, escaped))
    answer = loopcheck.json("judge", path, "--node", major, stdin=expected, code=3)
    assert reason in answer["reason"]


@pytest.mark.parametrize("major", [10, 26])
@pytest.mark.parametrize("update", [
    "données[key]++", "(données[key]) /* */\t**= 2", "++données[key]", "--Object(\ndonnées)[key]",
    "++ [1][key]", "++[1][key]", "++ /* */ données[key]", "++{}[key]",
    "données[key] += données[key] -= 1", "(() => { return(données)[key]++ })()",
    "données[new Proxy({}, { get: () => () => key + '' })]++",
    "++<!-- ;\ndonnées[key]", "données[key] // comment\n+= 1", "(données[key]\n)++",
    "données[key] // [comment]\n+= 1", "données[key]\n--> comment\n+= 1",
])
def test_the_key_of_an_update_is_converted_twice(loopcheck, disagreement, major, update):
    path, expected = disagreement(major, f"{KEY}{update}; console.log(Object.keys(données).join())")
    answer = loopcheck.json("oracle", path, "--node", major)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == [expected]


@pytest.mark.parametrize("name", [r"to\u0053tring", r"'\x74oString'"])
def test_a_conversion_with_an_escaped_name_is_exact(loopcheck, disagreement, name):
    path, expected = disagreement(22, KEY.replace("toString", name) + "[][key]++")
    answer = loopcheck.json("oracle", path, "--node", 22)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == [expected]


@pytest.mark.parametrize("source", [
    "const key = { ['to' + 'String']: () => console.log('key') }; [][key]++",
    "const key = new Proxy({}, { get: () => () => console.log('key') }); --[][key]",
    "const key = ['a'], map = {}; map[key] += key.push('b'); console.log(Object.keys(map)[0])",
])
def test_a_hidden_conversion_of_a_key_is_exact(loopcheck, disagreement, source):
    path, expected = disagreement(22, source)
    answer = loopcheck.json("oracle", path, "--node", 22)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == [expected]


@pytest.mark.parametrize("update", [
    "eval('données[key]++')", "Function('o', 'k', 'o[k]++')([], key)",
])
def test_a_key_is_converted_twice_in_generated_code(loopcheck, disagreement, update):
    path, expected = disagreement(22, KEY + update)
    answer = loopcheck.json("oracle", path, "--node", 22)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == [expected]


def test_rewritten_code_stays_apart_from_a_keyword(loopcheck, program):
    path = program("const a = { stack: 1 }, k = 'b';"
                   "console.log(typeof(a)[k]++, void(a).stack, `__loopcheck`)")
    loopcheck.json("judge", path, "--node", 22, stdin="number undefined __loopcheck\n")


@pytest.mark.parametrize("texts", ["'}); (function () {'", "'/*', '*/) {'", "'}, function () {'"])
def test_a_function_whose_parts_do_not_parse_apart_is_noticed(loopcheck, disagreement, texts):
    source = f"try {{ Function({texts}); }} catch (error) {{ console.log(error.name); }}"
    path, expected = disagreement(22, source)
    answer = loopcheck.json("judge", path, "--node", 22, stdin=expected, code=3)
    assert "the body of a Function()" in answer["reason"]


def test_an_eval_that_had_to_be_repaired_runs_under_a_doubt(loopcheck, disagreement):
    source = "eval('a: b: for (const i of [1]) { console.log(i); continue a }')"
    path, expected = disagreement(22, source)
    loopcheck.json("judge", path, "--node", 22, stdin=expected)
    answer = loopcheck.json("oracle", path, "--node", 22, code=3)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == [expected]
    assert "source for eval()" in answer["reason"]


@pytest.mark.parametrize("body", [
    "{ function f() { return 1; } { function f() { return 2; } } } return f();",
    "switch (1) { case 1: function f() { return 1; } break; case 2: function f() { return 2; } }"
    "return f();",
    "{ function f() { return 1; } if (1) function f() { return 2; } } return f();",
    "{ function arguments() {} } return typeof arguments;",
    "{ f = 3; function f() {} } return typeof f;",
    "return (({ f }) => { { function f() {} } return typeof f; })({ f: 1 });",
    "if (1) function arguments() {} return typeof arguments;",
    "if (0) function f() {} else function f() {} return typeof f;",
    "{ f = 3; function // late\r\n f() {} } return typeof f;",
    "{ f = 3; function <!-- late\n f() {} } return typeof f;",
    "{ [f] = [3]; function /* late */ f() {} } return typeof f;",
    "{ { function f() {} } let f; } return typeof f;",
    "{ { // as in f(\nfunction π() {} } const { π } = {}; } return typeof π;",
    "return Function('{ f = 3; function f() {} } return typeof f')();",
])
def test_a_second_use_of_a_block_functions_name_is_noticed(loopcheck, disagreement, body):
    path, expected = disagreement(22, f"console.log((function () {{ {body} }})())")
    answer = loopcheck.json("judge", path, "--node", 22, stdin=expected, code=3)
    assert "a function in a block" in answer["reason"]


@pytest.mark.parametrize("source", [
    "if (1) { function f() { return 1; } } else { function f() { return 2; } }",
    "function f() { return 2; } { function f() { return 1; } }",
    "'use strict'; const f = () => 1; { function f() {} { function f() {} } }",
    "{ function f() { function f() {} return 1; } }",
    "// a function\n" + "/* for async with */\n" * 50 + "(() => f = () => 1)()",
])
def test_other_block_functions_are_decided(loopcheck, program, source):
    path = program(source + "; console.log(f())")
    loopcheck.json("judge", path, "--node", 22, stdin="1\n")
    loopcheck.json("judge", path, "--node", 22, stdin="2\n", code=1)


@pytest.mark.parametrize("body", [
    "if (false) eval('0'); f = 1;",
    "eval('\\\\u0066 = 1');",
    "eval('f\\u00a0= 1');",
    "eval('[f] = [1]');",
    "(eval)('for (f of [1]);');",
    "\\u0065val('f = 1');",
])
def test_an_eval_that_unlocks_a_functions_name_is_noticed(loopcheck, disagreement, body):
    path, expected = disagreement(22, f"""const run = // a named function
        function f() {{ (() => {{ {body} }})(); console.log(typeof f); }}; run();""")
    answer = loopcheck.json("judge", path, "--node", 22, stdin=expected, code=3)
    assert "a named function expression" in answer["reason"]


@pytest.mark.parametrize("source", [
    "function one() { return 1; } let x; eval('x = one()'); console.log(x);",
    "console.log(Function('{ a } = { a: 1 } /* b */', 'if (a) { return a; }')());",
    "function f(n) { if (n) console.log(+eval('f(0) === 1')); return 1; } f(1);",
    "console.log(eval('/* var, try, anonymous */ (function () { var a = 1; return a; })()'));",
    "console.log(Function('return \"anonymous\".length - 8')());",
    "(function f() { console.log(1); /* eval(f = 1), with (a) */ })();",
])
def test_other_evals_are_decided(loopcheck, program, source):
    loopcheck.json("judge", program(source), "--node", 22, stdin="1\n")
    loopcheck.json("judge", program(source), "--node", 22, stdin="2\n", code=1)


def test_eval_in_an_async_generator_is_doubted_only_if_that_has_a_name(loopcheck, program):
    source = "let g = (async function* %s() { eval('g = 1'); console.log(typeof g); })(); g.next()"
    loopcheck.json("judge", program(source % "g"), "--node", 22, stdin="function\n", code=3)
    loopcheck.json("judge", program(source % ""), "--node", 22, stdin="function\n", code=1)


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


REFUSED_BY_QUICKJS = "a: b: for (const i of [1, 2]) { console.log(i); continue a; }"


@pytest.mark.parametrize("entry, source, other", [
    ("app.cjs", "require('./other.cjs')", "other.cjs"),
    ("app.mjs", "import './other.mjs'", "other.mjs"),
    ("app.mjs", "import './other.js'", "other.js"),
    ("app.js", "import 'fs';" + REFUSED_BY_QUICKJS, "unused.js"),
])
def test_valid_source_is_repaired_in_any_file(loopcheck, program, entry, source, other):
    program(REFUSED_BY_QUICKJS, other)
    answer = loopcheck.json("oracle", program(source, entry), "--node", 22)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == ["1\n2\n"]


@pytest.mark.parametrize("source", [
    "[f()] = [];", "f() ||= 1;", "/(/;", "/a/gg;", "}); (function () {", "let да нет;",
    "a: b: for (;;) continue c;", "using x = null;", "class A { #a; m() { delete (this.#a); } }",
])
def test_source_that_node_refuses_too_is_bad_input(loopcheck, program, source):
    result = loopcheck("oracle", program("'first line';\n" + source), "--node", 22)
    assert result.code == 2 and "app.cjs:2: syntax error" in result.stderr, result


@pytest.mark.parametrize("major, source", [
    (10, "class A { field; }"),
    (10, "1_000;"),
    (14, "let a; a ||= 1;"),
    (14, "class A { static {} }"),
    (14, "/a/d;"),
    (18, "/a/v;"),
    (22, "/(?<a>.)|(?<a>.)/;"),
])
def test_syntax_is_decided_from_the_release_that_has_it(loopcheck, program, major, source):
    path = program(source)
    answer = loopcheck.json("judge", path, "--node", major, "--exit", 1, stdin="", code=3)
    assert "newer than the release" in answer["reason"]
    assert loopcheck("judge", path, "--node", major + 4, stdin="").code == 0


def test_an_exact_power_is_decided(loopcheck, program):
    path = program("console.log(2 ** 10, 1.5 ** 3, 9 ** 0.5, Math.round(100 * 1.1 ** 4))")
    answer = loopcheck.json("oracle", path, "--node", 22)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == ["1024 3.375 3 146\n"]


@pytest.mark.parametrize("source", [
    "try { null.x; } catch (error) { console.log(error.name); }",
    "try { JSON.parse('{'); } catch (error) { console.error(error); }",
    "try { null.x; } catch (error) { error.message = 'own'; console.log(error.message); }",
    "process.on('uncaughtException', (error) => error.details.close()); throw new Error('full');",
    "require('assert').throws(() => null.x, TypeError);",
])
def test_an_engines_error_raises_no_doubt_while_its_message_is_unread(loopcheck, program, source):
    assert loopcheck("judge", program(source), "--node", 22, stdin="wrong\n").code == 1


@pytest.mark.parametrize("statement", ["null.x", "JSON.parse('{')", "eval('(')", "RegExp('(')"])
@pytest.mark.parametrize("text", [
    "error['mess' + 'age']", "String(error)",
    "Object.getOwnPropertyDescriptor(error, 'message').value",
])
def test_reading_an_engines_message_raises_doubt(loopcheck, program, statement, text):
    path = program(f"try {{ {statement}; }} catch (error) {{ console.log(/V8/.test({text})); }}")
    answer = loopcheck.json("judge", path, "--node", 22, stdin="true\n", code=3)
    assert "wording" in answer["reason"]


def test_an_assertion_on_an_engines_message_is_undecided(loopcheck, program):
    path = program("require('assert').throws(() => undefined.x, /Cannot read properties/);")
    assert "wording" in loopcheck.json("oracle", path, "--node", 22, code=3)["reason"]


def test_updating_an_element_raises_no_doubt_while_its_key_is_no_object(loopcheck, program):
    path = program("const counts = { a: 0, toString() { return this.a; } };"
                   "for (const key of 'aa') counts[key]++, counts[0, key] += 2;"
                   "console.log(`${counts}`);")
    assert [loopcheck("judge", path, "--node", 22, stdin=f"{n}\n").code for n in (6, 7)] == [0, 1]


def test_for_await_rejects_when_a_promises_constructor_throws(loopcheck, program):
    path = program(JOBS + """
        const get = () => { throw 'caught'; };
        const promise = Object.defineProperty(Promise.resolve(), 'constructor', { get });
        (async () => { for await (const _ of [promise]); })().catch(console.log);
    """)
    answer = loopcheck.json("oracle", path, "--node", 22)
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == ["1\n2\ncaught\n3\n4\n"]


def test_a_cycle_of_re_exports_may_fail_to_link(loopcheck, program):
    program("export * from './b.mjs'; export * from './c.mjs'; export * from './d.mjs';", "a.mjs")
    program("export let x = 1;", "c.mjs")
    for name in ["b.mjs", "d.mjs"]:
        program("export { x } from './a.mjs';", name)
    path = program("import { x } from './a.mjs';", "app.mjs")
    answer = loopcheck.json("judge", path, "--node", 22, "--exit", 1, stdin="", code=3)
    assert "cycle of re-exports" in answer["reason"]
    for name in ["b.mjs", "d.mjs"]:
        program("const y = 1; export { y };", name)
    assert loopcheck("judge", path, "--node", 22, "--exit", 1, stdin="").code == 1


@pytest.mark.parametrize("release, shared, real, other", [
    ("node-18", "await gate;", "undecided", "allowed"),
    ("node-22", "await gate;", "undecided", "allowed"),
    ("node-26", "await gate;", "allowed", "forbidden"),
    ("node-22", "(async () => { await gate; })();", "allowed", "forbidden"),
])
def test_a_later_import_overtakes_a_waiting_one_on_old_releases(loopcheck, program, runtime,
                                                                release, shared, real, other):
    program(f"started(); {shared}", "shared.mjs")
    program("import './shared.mjs'; console.log('first');", "first.mjs")
    program("await 0;", "between.mjs")
    program("setImmediate(open);", "opens.mjs")
    program("import './opens.mjs'; import './shared.mjs'; console.log('last');", "last.mjs")
    path = program("""
        globalThis.gate = new Promise((resolve) => { globalThis.open = resolve; });
        import('./first.mjs');
        await new Promise((resolve) => { globalThis.started = () => setImmediate(resolve); });
        await import('./between.mjs');
        await import('./last.mjs');
    """, "app.mjs")
    profile = profile_options(loopcheck, runtime(release))
    output, _ = real_run(loopcheck, runtime(release), path)
    outputs = output, lines(*reversed(output.split()))
    assert [judge(loopcheck, path, each, *profile)["answer"] for each in outputs] == [real, other]


def test_two_imports_that_fail_together_may_do_so_in_either_order(loopcheck, program):
    program("import './awaits.mjs';", "parent.mjs")
    program("import('./parent.mjs').catch(() => console.log('parent'));"
            "await new Promise((_, reject) => setTimeout(reject, 50, 'failed'));", "awaits.mjs")
    path = program("import('./awaits.mjs').catch(() => console.log('child'));")
    for output in ["parent\nchild\n", "child\nparent\n"]:
        assert loopcheck("judge", path, "--node", 22, stdin=output).code in (0, 3)
    answer = loopcheck.json("judge", path, "--node", 22, stdin="child\n", code=3)
    assert "a failed import()" in answer["reason"]
