"""The built-ins of the language, as each release has them. Every right answer is real Node's."""

import shlex
import subprocess

import pytest

from differential import profile_options

RELEASES = ["node-10", "node-18", "node-22", "node-26"]


@pytest.fixture
def ask(loopcheck, runtime, program):
    """Runs a source on a release, and returns its output with the oracle's answer to that."""

    def answer(source, release="node-22", zone="UTC", ending=""):
        node = shlex.split(runtime(release))
        environment = {"TZ": zone}
        path = program(source)
        run = subprocess.run([*node, path], env=environment, capture_output=True, text=True)
        assert run.returncode == 0 and run.stdout, run.stderr
        version = profile_options(loopcheck, runtime(release))[1]
        return loopcheck("judge", path, "--node", version, "--format", "json", env=environment,
                         stdin=run.stdout + ending).json()

    return answer


@pytest.fixture
def assert_exact(ask):
    def check(source, *how):
        answer = ask(source, *how)
        assert answer["answer"] == "allowed", answer
        answer = ask(source, *how, ending="more\n")
        assert answer["answer"] == "forbidden", answer

    return check


@pytest.mark.parametrize("release", RELEASES)
def test_globals_and_members_are_those_of_the_release(assert_exact, root, release):
    assert_exact((root / "tests/programs/builtins/members.cjs").read_text(), release)


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("name", ["numbers", "dates"])
def test_many_values_are_those_of_node(assert_exact, root, name, release):
    assert_exact((root / f"tests/programs/builtins/{name}.cjs").read_text(), release)


def test_a_stack_disposes_in_the_jobs_that_v8_takes(assert_exact, root):
    assert_exact((root / "tests/programs/builtins/disposal.cjs").read_text(), "node-26")


@pytest.mark.parametrize("release", RELEASES[1:])
def test_messages_are_copied_and_delivered_as_in_node(assert_exact, root, release):
    assert_exact((root / "tests/programs/builtins/messages.cjs").read_text(), release)


@pytest.mark.parametrize("release", RELEASES[1:])
def test_a_short_list_is_sorted_by_the_comparisons_of_v8(assert_exact, release):
    assert_exact("""
        let seed = 1;
        const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
        const comparators = [(a, b) => a - b, (a, b) => +(a > b), () => random(3) - 1, () => -1];
        for (let length = 0; length < 64; length++) {
          for (const compare of comparators) {
            const pairs = [];
            const list = Array.from({ length }, () => random(40));
            list.sort((a, b) => (pairs.push(a, b), compare(a, b)));
            console.log(list.join(), pairs.join());
          }
        }""", release)


def test_the_library_still_has_what_an_old_release_lacks(ask, assert_exact):
    assert ask("console.log({ list: [1] })", "node-10")["answer"] == "allowed"
    assert_exact("""
        console.group();
        console.log('a\\nb', new Error('x', { cause: 1 }).cause);
        console.log(typeof ''.replaceAll, 'at' in [], Object.hasOwn, typeof globalThis);
        console.log([].__proto__.__proto__ === Object.prototype,
                    Object.getPrototypeOf(Object) === Function.prototype);
        Array.prototype.flat = () => 'polyfill';
        console.log([].flat());
        try { WeakRef; } catch (error) { console.log(error.name); }""", "node-10")


EXACT = {
    "keys of an error":
        "for (const error of [new Error('x', { cause: 1 }), new AggregateError([], 'x')])"
        "  console.log(Reflect.ownKeys(Object.assign(error, { code: 1 })).join())",
    "keys of an error that the engine made":
        "try { JSON.parse('{') } catch (error) { console.log(Reflect.ownKeys(error).join()) }",
    "keys of an error from Promise.any":
        "Promise.any([]).catch((error) => console.log(Reflect.ownKeys(error).join()))",
    "Promise.any of a subclass":
        "class Sub extends Promise { static resolve(x) { console.log(x); return super.resolve(x) }}"
        "Sub.any([Promise.reject()].slice(1).concat(1)).then(console.log);"
        "process.on('unhandledRejection', () => {})",
    "an error that passes through Promise.any":
        "Promise.any({ [Symbol.iterator]() { throw new AggregateError([], 'mine') } })"
        ".catch((error) => console.log(error.message))",
    "the shape of an intercepted method":
        "for (const f of [[].sort, Math.sin, Object.keys, Date.now, Promise.any])"
        "  console.log(f.name, f.length, 'prototype' in f)",
    "the descriptor of a global that is made late":
        "console.log(Object.keys(Object.getOwnPropertyDescriptor(globalThis, 'Date')).join())",
    "listing a proxy":
        "Object.keys(new Proxy({}, new Proxy({}, { get: (_, trap) => console.log(trap) })))",
    "a consistent order of a long list":
        "console.log(Array.from({ length: 200 }, (_, i) => i).sort((a, b) => a % 7 - b % 7) + '')",
    "holes in a sorted list":
        "console.log([3, , undefined, 10, { toString: () => 2 }].sort() + '')",
    "a reviver": "console.log(JSON.parse('[1]', (...args) => args.length))",
    "letter case": "console.log('Straße 😀'.toUpperCase(), 'é'.normalize('NFD').length)",
    "a Unicode property of ASCII": "console.log(/\\p{L}/u.test('a'))",
    "a method of async generators on another object":
        "(async function* () {})().return.call({}).catch((error) => console.log(error.name))",
    "Array.fromAsync with a bad callback":
        "Array.fromAsync([], null).catch((error) => console.log(error.name))",
    "a new method": "Array.prototype.last = () => 1; console.log([].last())",
    "a replaced global": "globalThis.Promise = globalThis.Date = class {};"
                         "setTimeout(() => console.log(structuredClone(1)))",
    "a method that is put back before anything uses it":
        "const { reverse } = []; Array.prototype.reverse = 0; Array.prototype.reverse = reverse;"
        "console.log(1)",
    "a pattern that only resembles a property": "console.log(/\\p{L}/.test('é'))",
    "a seeded Math.random": "Math.random = () => 0.5; console.log(Math.random())",
    "a time zone that is set but not used":
        "process.env.TZ = 'Asia/Tokyo'; console.log(new Date(0).toISOString())",
}


@pytest.mark.parametrize("name", EXACT)
def test_difference_is_made_exact(assert_exact, name):
    assert_exact(EXACT[name])


LONG_LIST = "Array.from({ length: 99 }, (_, i) => (i * 37) % 99)"


@pytest.mark.parametrize("release, source, reason", [
    ("node-22", f"let n = 0; {LONG_LIST}.sort((a, b) => (n++, a - b)); console.log(n)", "sort"),
    ("node-22", "let n = 0; Array(99).fill(1).toSorted(() => (n++, 0)); console.log(n)", "sort"),
    ("node-22", "let n = 0; Int8Array.of(3, 1, 2).sort((a, b) => (n++, a - b)); console.log(n)",
     "sort"),
    ("node-10", f"console.log({LONG_LIST}.sort((a, b) => a % 2 - b % 2).join())", "sort"),
    ("node-22", "console.log(Math.pow(10, -4))", "last digit"),
    ("node-22", "console.log(Math.ceil(Math.log(27) / Math.log(3)), Math.log(3))", "last digit"),
    ("node-22", "console.log((0.1).toString(36))", "radix 36"),
    ("node-22", "process.env.TZ = 'Asia/Tokyo'; console.log(new Date(0).getHours())", "TZ"),
    ("node-22", "const { env } = process; env['T' + 'Z'] = 'EST'; console.log(+new Date(2000, 1))",
     "TZ"),
    ("node-22", "console.log('\\ua7ce'.toLowerCase())", "Unicode"),
    ("node-22", "console.log('I'.toLocaleLowerCase('tr'))", "locale"),
    ("node-22", "console.log(JSON.parse('1.0', (key, value, { source }) => source))", "reviver"),
    ("node-22", "(function f() { console.log(typeof f.caller) })()", "caller"),
    ("node-22", "console.log(Object.hasOwn(function () {}, 'caller'))", "caller"),
    ("node-22", "console.log(function () {}.hasOwnProperty('arguments'))", "arguments"),
    ("node-22", "console.log(Date.parse('foo 1'))", "uncommon format"),
    ("node-22", "const e = new Error(); console.log(JSON.stringify(e, Reflect.ownKeys(e)))",
     "stack"),
    ("node-22", "console.log(Reflect.ownKeys(function () {}).join())", "keys of a function"),
    ("node-22", "console.log(Reflect.ownKeys(Math).map(String).join())", "keys of a built-in"),
    ("node-22", "const { keys } = Object; console.log(keys(setTimeout(() => {})).length)",
     "listing the keys"),
    ("node-22", "console.log(typeof Object.getOwnPropertyDescriptor(JSON, 'rawJSON').value)",
     "JSON.rawJSON"),
])
def test_difference_is_undecided(ask, release, source, reason):
    assert reason in ask(source, release).get("reason", "")


@pytest.mark.parametrize("source, reason", [
    ("console.log(Math.sin(1) > 0)", "last digit"),
    ("console.log(/\\p{L}/u.test('é'))", "Unicode"),
    ("console.log(new ArrayBuffer(1, { maxByteLength: 2 }).resizable)", "change their length"),
    ("console.log(new Date(0).setUTCHours({ valueOf: () => 1 }))", "when a date converts"),
    ("console.log('a'.replace(Object.assign(/a/, { exec: () => null }), ''))", "own members"),
    ("try { [].keys().take(-1) } catch (error) { console.log(error.name) }", "bad argument"),
    ("console.log(Int8Array.from([{}]).length)", "objects as the elements"),
    ("console.log(Reflect.set(new Int8Array(1), 0, 1, {}))", "for another object"),
    ("Number.prototype[Symbol.split] = null; console.log(1)", "Number.prototype.Symbol.split"),
    ("new FinalizationRegistry(() => {}).register({}); console.log(1)", "FinalizationRegistry"),
    ("Promise.prototype.then = () => {}; console.log(1)", "replacing Promise.prototype.then"),
    ("const owner = Map.prototype; owner.forEach = () => {}; console.log(1)",
     "replacing Map.prototype.forEach"),
    ("Math.max = () => 0; console.log(1)", "replacing Math.max"),
    ("const owner = Math; owner.floor = () => 0; console.log(1)", "replacing Math.floor"),
    ("Number.isNaN = () => true; console.log(1)", "replacing Number.isNaN"),
    ("Date.prototype.toISOString = () => ''; console.log(1)", "replacing Date.prototype"),
    ("console.log(1); delete Array.prototype[Symbol.iterator]", "replacing Array.prototype"),
    ("delete Object.assign; console.log(1)", "replacing Object."),
    ("const { has } = Map.prototype; Map.prototype.has = () => false; structuredClone({});"
     "Map.prototype.has = has; console.log(1)", "replacing Map.prototype.has"),
    ("console.log(RegExp('\\\\' + 'P{L}', 'v').test('é'))", "Unicode"),
    ("Object.defineProperty(Object.prototype, 'x', {}); console.log(1)", "Object.prototype.x"),
])
def test_where_node_may_also_do_otherwise_nothing_is_forbidden(ask, source, reason):
    assert ask(source)["answer"] == "allowed"
    assert reason in ask(source, ending="more\n").get("reason", "")


def test_a_program_may_fix_its_random_numbers(ask):
    source = "Math.random = () => 0.5; console.log(Math.random())"
    assert ask(source)["answer"] == "allowed"
    assert ask(source, ending="more\n")["answer"] == "forbidden"


def test_json_is_written_as_node_writes_it_with_each_kind_of_replacer(ask):
    assert ask("""
        const value = { a: [1, { b: new Date(0) }], c: undefined, d: new Number(2) }, seen = [];
        function note(key, each) { return seen.push([key, this === value]), each; }
        for (const replacer of [undefined, null, {}, ['a'], note, (key, each) => key ? 0 : each])
          console.log(JSON.stringify(value, replacer, 1));
        console.log(seen.join(' '), JSON.stringify({ timer: setTimeout(() => {}) },
          (key, each) => (key ? 'left out' : each)));""")["answer"] == "allowed"


def test_the_library_calling_a_replaced_method_is_no_verdict(ask):
    answer = ask("""
        const owner = Array.prototype, { push } = owner;
        let calls = 0;
        owner.push = function (...items) { calls++; return push.apply(this, items); };
        process.nextTick(() => console.log(calls));""")
    assert answer["answer"] != "forbidden", answer


@pytest.mark.parametrize("zone", ["Europe/Amsterdam", "America/New_York", "JST-9", "Nowhere/Land"])
@pytest.mark.parametrize("value", ["new Date(-3e12).getSeconds()",
                                   "new Date(0).getHours(), +new Date(2021, 2, 14, 2, 30)"])
def test_local_time_outside_utc_is_never_forbidden(ask, zone, value):
    answer = ask(f"console.log({value})", "node-22", zone)
    assert answer["answer"] == "allowed" or "time zone" in answer.get("reason", ""), answer


@pytest.mark.parametrize("source, without, having", [
    ("typeof Temporal", "undefined", "object"),
    ("typeof globalThis['Temp' + 'oral']", "undefined", "object"),
    ("'Temporal' in globalThis", "false", "true"),
    ("Object.hasOwn(globalThis, 'Temporal')", "false", "true"),
])
def test_a_build_may_lack_temporal(loopcheck, program, source, without, having):
    path = program(f"console.log({source})")
    for output, node, code in (without, 26, 0), (having, 26, 3), (having, 22, 1):
        assert loopcheck("judge", path, "--node", node, stdin=output + "\n").code == code


def test_the_word_temporal_alone_raises_no_doubt(loopcheck, program):
    path = program("console.log('Temporal')")
    assert loopcheck("judge", path, "--node", 26, stdin="other\n").code == 1


@pytest.mark.parametrize("name", ["node-10", "node-18"])
def test_strings_after_a_first_argument_that_is_none(loopcheck, program, runtime, name):
    path = program("console.log(false, 'a'); console.log('b', 1, 'c')")
    assert loopcheck("run", path, "--runtime", runtime(name), "--repeat", 1).code == 0
