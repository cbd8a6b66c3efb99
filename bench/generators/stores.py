"""Places where silent callbacks leave a trace of their order.

Each store keeps the trace in one feature of the engine or of Node, so a search that overlooks that
feature when it compares two states loses an outcome. Some stores end the same in every order, and
so make the search merge histories.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Store:
    """JavaScript about a variable `$`. In `update`, `#` stands for the callback's number."""

    initial: str
    update: str
    result: str = "$"
    test: str = ""  # A condition for a callback to branch on


NUMBERS = [
    Store("0", "$ += #", test="$ > 2"),
    Store("0", "$ ^= 1 << #", test="$ & 2"),
    Store("0", "$ = $ * 2 + #", test="$ % 2"),
    Store("0", "$ = #", test="$ === 1"),
    Store("0", "$ ||= #", test="$ === 2"),
    Store("0", "$ = Math.abs($ - #)", test="$ === 1"),
    Store("0.1", "$ += # / 10"),
    Store("0.5", "$ = $ / 3 + #", test="$ > 2"),
    Store("0", "$ = # % 2 ? -0 : 0", "Object.is($, -0)"),
    Store("0", "$ = # * 2 ** 32"),
    Store("0", "$ = 1 + # * Number.EPSILON"),
    Store("0", "$ = [null, undefined, false, 0, '', NaN][# % 6]", "[$]", "$ == null"),
    Store("1n", "$ = $ * 3n + #n", test="$ % 2n"),
    Store("2n ** 200n", "$ = $ * 3n + #n", "$ % 1000003n"),
    Store("2n ** 70n", "$ += #n << 64n"),
    Store("new Date(0)", "$.setTime($.getTime() * 2 + #)", "$.getTime()"),
    Store("null", "$ = Object(#)", "Number($)"),
]

STRINGS = [
    Store("''", "$ = # + $", test="$ < '2'"),
    Store("''", "$ += '\\u20ac' + #"),
    Store("'x'.repeat(9000)", "$ += String(#).repeat(600)", "$.replace(/(.)\\1+/g, '$1')"),
    Store("''", "$ = 'a'.repeat(70) + #", "$.slice(68)"),
    Store("'abcdefghijkl'", "$ = $.slice(1, # + 1) + $[0] + $.slice(# + 1)"),
    Store("null", "$ = Symbol('s' + #)", "String($)"),
    Store("null", "$ = Symbol.for('s' + #)", "$ && Symbol.keyFor($)"),
    Store("null", "$ = (# % 2 ? Symbol : Symbol.for)('s')", "$ === Symbol.for('s')"),
    Store("null", "$ = new RegExp('a' + #)", "$?.source"),
    Store("/\\d/g", "$.lastIndex = $.lastIndex * 2 + #", "$.lastIndex"),
    Store("/[a-c]/y", "# % 2 ? $.test('abc') : $.test('a')", "$.lastIndex", "$.lastIndex"),
    Store("new (require('string_decoder').StringDecoder)()",
          "$.write(Buffer.from([[0xe2], [0x82], [0x41]][# % 3]))",
          "$.write(Buffer.of(0x82, 0xac))"),
]

OBJECTS = [
    Store("[]", "$[#] = # * 2", test="1 in $"),
    Store("Array(9).fill(0)", "$[#] = #", "$.join('')", "$[1]"),
    Store("[]", "$.unshift(#)", test="$[0] === 1"),
    Store("[7, 8, 9]", "# % 2 ? $.pop() : $.push(#)"),
    Store("[1, 2, 3, 4]", "$.length = #", "$.length"),
    Store("[0]", "# % 2 ? delete $[0] : $[0] = undefined", "0 in $"),
    Store("{}", "$.k# = 1", test="'k1' in $"),
    Store("{}", "$['made' + #] = 1", "Object.keys($)"),
    Store("{}", "$[# * 1000] = 1", "Object.keys($)"),
    Store("{}", "$ = { ['made' + #]: 1 }"),
    Store("{}", "$ = { ['made' + (Object.keys($)[0] ?? '').slice(4) + #]: 1 }"),
    Store("{}", "$[Symbol('s' + #)] = 1", "Object.getOwnPropertySymbols($).map(String)"),
    Store("{ k0: 1, k1: 1, k2: 1 }", "delete $['k' + # % 3]; $['k' + # % 3] = 1"),
    Store("{ k1: 1, k2: 1, k3: 1, k9: 1 }", "delete $.k#"),
    Store("{ a: 1 }", "Object.defineProperty($, 'a', { enumerable: # % 2 === 0 })"),
    Store("{}", "# % 2 ? Object.preventExtensions($) : Reflect.set($, 'a', 1)"),
    Store("{}", "Object.setPrototypeOf($, { n: # })", "$.n"),
    Store("[{}, {}, null]", "$[2] = $[# % 2]", "$.indexOf($[2])", "$[2] === $[0]"),
    Store("[{}, {}]", "$[1] = # % 2 ? $[0] : {}", "$[0] === $[1]"),
    Store("null", "$ = { n: #, next: $ }", "JSON.stringify($)"),
    Store("0", "globalThis['made' + # % 2] = #", "[globalThis.made0, globalThis.made1]"),
    Store("0", "Math.last = #", "Math.last"),
    Store("0", "module.exports = #", "module.exports"),
    Store("0", "process.env.LAST_CALLBACK = #", "process.env.LAST_CALLBACK"),
    Store("0", "process.exitCode = #", "'done'", "process.exitCode === 1"),
]

COLLECTIONS = [
    Store("new Set()", "$.add(#)", test="$.has(1)"),
    Store("new Set()", "$.add(# % 2)", "[...$]"),
    Store("new Set([1, 2, 3, 9])", "$.delete(#)", test="$.size < 3"),
    Store("new Map()", "$.set('made' + #, 0)", "[...$.keys()]"),
    Store("new Map()", "$.set(# % 2, #)"),
    Store("new Map()", "$.set({ n: # }, 0)", "[...$.keys()].map((key) => key.n)"),
    Store("{ keys: [{}, {}, {}], set: new Set() }", "$.set.add($.keys[# % 3])",
          "[...$.set].map((key) => $.keys.indexOf(key))"),
    Store("{ keys: [{}, {}], map: new WeakMap() }", "$.map.set($.keys[# % 2], #)",
          "$.keys.map((key) => $.map.get(key))", "$.map.has($.keys[0])"),
    Store("{ keys: [{}, {}], set: new WeakSet() }",
          "$.set.delete($.keys[1 - # % 2]); $.set.add($.keys[# % 2])", "$.set.has($.keys[0])"),
    Store("((set) => ({ set, at: set.values() }))(new Set([0, 1, 2, 3, 4, 5]))",
          "# % 2 ? $.at.next() : $.set.delete(# / 2 - 1)", "[...$.at]"),
    Store("new Uint8Array(9)", "$[#] = #", "$.join('')", "$[2]"),
    Store("new Uint8Array(3)", "$[2] = $[2] * 2 + #", "$.join()"),
    Store("new Float64Array(600)", "$[599] = $[599] / 2 + #", "$[599]"),
    Store("new Uint8Array(70000)", "$[69999] = #", "$[69999]"),
    Store("new Int32Array(new SharedArrayBuffer(8))", "Atomics.store($, 1, #)", "$[1]"),
    Store("new DataView(new ArrayBuffer(8))", "$.setUint16(# % 2, # * 257)", "$.getUint32(0)"),
    Store("Uint8Array.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)",
          "$ = new Uint8Array($.buffer, # % 9, 1)", "$[0]"),
    Store("Buffer.alloc(4)", "$.write(String(#), # % 2)", "$.toString('hex')"),
    Store("Buffer.alloc(0)", "$ = Buffer.concat([$, Buffer.of(#)])", "$.toString('hex')"),
]

FUNCTIONS = [
    Store("((x) => (n) => x = x * 2 + n)(0)", "$(#)", "$(0)"),
    Store("() => 0", "$ = () => #", "$()"),
    Store("() => 0", "$ = ((before) => () => before() * 2 + #)($)", "$()"),
    Store("() => 0", "$ = Math.abs.bind(null, #)", "$()"),
    Store("() => 0", "$ = new Function('return ' + #)", "$()"),
    Store("(function () { return arguments; })(0, 0)", "$[# % 2] = #", "[...$]"),
    Store("new (class { #x = 0; add(n) { return this.#x = this.#x * 2 + n; } })()",
          "$.add(#)", "$.add(0)"),
    Store("class { static x = 0; y = $.x; }", "$.x = #", "new $().y"),
    Store("new Proxy({ x: 0 }, { set: (to, key, n) => (to[key] = to[key] * 2 + n, true) })",
          "$.x = #", "$.x"),
    Store("(function* () { for (let x = 0; ;) x = x * 2 + (yield x); })()",
          "$.next(#)", "$.next(0).value"),
    Store("(function* () { yield [yield, yield, yield].join(); })()",
          "$.next(#)", "[0, 0, 0, 0].map(() => $.next(0).value).join('')"),
    Store("(function* () { for (;;) { if ((yield 'a') % 2) yield 'b'; } })()",
          "$.next(#)", "$.next(1).value"),
    Store("(() => { const it = { seen: 0 }; (async () => { for (;;) it.seen = it.seen * 2 + "
          "await new Promise((wake) => it.wake = wake); })(); return it; })()",
          "$.wake(#)", "$.seen"),
    Store("{ x: 0 }", "process.nextTick(() => $.x = $.x * 2 + #)", "$.x"),
    Store("{ x: 0 }", "queueMicrotask(() => $.x = #)", "$.x"),
    Store("new (require('events'))()", "$.on('e', (seen) => seen.push(#))",
          "((seen) => ($.emit('e', seen), seen))([])", "$.listenerCount('e') > 1"),
    Store("new (require('events'))()", "$.on('made' + #, Boolean)", "$.eventNames()"),
    Store("new (require('events'))()", "# % 2 ? $.once('e', Boolean) : $.off('e', Boolean)",
          "$.listenerCount('e')"),
    Store("new AbortController()", "$.abort(#)", "$.signal.reason", "$.signal.aborted"),
    Store("0", "process.on('exit', () => console.log('listener', #))"),
    Store("() => console.log('kept')", "process[# % 2 ? 'on' : 'off']('exit', $)", "'done'"),
]

VALUES = NUMBERS + STRINGS + OBJECTS + COLLECTIONS + FUNCTIONS

LIST_RESULTS = ["$", "$.join()", "$.join(' ')", "$.join('')", "$.join('\\n')", "JSON.stringify($)",
                "`order ${$}`", "$.length", "$.slice(1)", "[...$].sort().join()",
                "[...$].reverse().join()", "$[0]", "$.join().length", "$.join() + ' ' + $.join()"]
LIST_TESTS = ["$.length === 1", "$.includes(1)", "$[0] === 2", "$.at(-1) === 1", "$.join() < '2'",
              "$.indexOf(2) > 0"]
COUNT_RESULTS = ["$", "`turns ${$}`", "'n' + $", "$ * 2", "$ > 2", "JSON.stringify({ n: $ })"]
TEXT_RESULTS = ["$", "`<${$}>`", "$.length", "JSON.stringify($)", "[$]", "$.slice(-2)"]

# The usual ways to note an order and print it later.
ACCUMULATORS = [
    [Store("[]", update, result, test)
     for update in ["$.push(#)", "$.push(#)", "$.push('c' + #)", "$.push(# % 2)", "$.push(#, 0)",
                    "$.push($.length + #)", "$[$.length] = #", "$.push([#])", "$.push('1,' + #)"]
     for result in LIST_RESULTS for test in LIST_TESTS],
    [Store("0", update, result, test)
     for update in ["$++", "$ += #", "# % 2 ? $++ : $ *= 2"]
     for result in COUNT_RESULTS for test in ["$ === 1", "$ > 1", "$ % 2"]],
    [Store("''", update, result, test)
     for update in ["$ += #", "$ += 'c' + # + ' '", "$ = `${$}${#},`", "$ += # % 2"]
     for result in TEXT_RESULTS for test in ["$.includes('1')", "$.length > 1", "$ === '2'"]],
]
