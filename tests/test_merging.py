"""What the search decides by merging states, and what it must still keep apart."""

import pytest

NODE = ("--node", "20.20.2", "--max-seconds", 60)


def outputs(listing):
    assert listing["complete"], listing["reason"]
    return {each["stdout"] for each in listing["outcomes"]}


def reads(count, body, before=""):
    return f"""
        const fs = require('fs');
        let left = {count}, x = 0; {before}
        for (let i = 0; i < {count}; i++) fs.readFile(__filename, () => {{ {body} }});
    """


def test_callbacks_that_commute_take_a_step_for_each_subset(loopcheck, program):
    path = program(reads(7, "x += i; if (!--left) console.log(x);"))
    listing = loopcheck.json("oracle", path, *NODE)
    assert outputs(listing) == {"21\n"}
    assert listing["steps"] < 2 * 7 * 2 ** 6  # There are 7! = 5,040 orders.


def test_callbacks_that_do_not_commute_keep_every_outcome(loopcheck, program):
    path = program(reads(5, "x = x * 2 + i; if (!--left) console.log(x);"))
    assert len(outputs(loopcheck.json("oracle", path, *NODE))) == 65


def test_each_of_many_jobs_can_still_finish_first(loopcheck, program):
    path = program(reads(40, "console.log(i); process.exit();"))
    assert outputs(loopcheck.json("oracle", path, *NODE)) == {f"{i}\n" for i in range(40)}
    loopcheck.json("judge", path, *NODE, stdin="39\n")
    loopcheck.json("judge", path, *NODE, stdin="40\n", code=1)


def test_a_spin_that_repeats_its_state_is_listed(loopcheck, program):
    path = program("""
        let done = false;
        require('fs').readFile(__filename, () => (done = true));
        (function spin() { done ? console.log('done') : setImmediate(spin); })();
    """)
    assert outputs(loopcheck.json("oracle", path, *NODE, "--max-lag", "none")) == {"done\n"}
    loopcheck.json("judge", path, *NODE, stdin="other\n", code=1)


def test_a_run_that_can_spin_for_ever_leaves_the_listing_incomplete(loopcheck, program):
    path = program("""
        let first;
        setTimeout(() => (first ??= 'timer'));
        setImmediate(function spin() {
          if ((first ??= 'immediate') === 'timer') setImmediate(spin);
        });
    """)
    listing = loopcheck.json("oracle", path, *NODE, code=3)
    assert len(listing["outcomes"]) == 1 and "immediates" in listing["reason"]


def test_a_listing_gives_the_least_duration_of_the_runs_that_merged(loopcheck, program):
    """The second timer is set after 100 ms in one order, and at once in another."""
    path = program("""
        setTimeout(() => {}, 100);
        require('fs').stat(__filename, () => setTimeout(() => console.log('a'), 50));
        require('fs').stat(__filename, () => {});
    """)
    listing = loopcheck.json("oracle", path, *NODE)
    assert [each["duration_ms"] for each in listing["outcomes"]] == [100]


# Accumulators

def collecting(printing, declaration="const order = [];", update="order.push(n)"):
    return f"""
        {declaration}
        for (let n = 0; n < 14; n++) setTimeout(() => {{ {update}; }}, 1 + (n * 5) % 14);
        process.on('exit', () => {{ {printing} }});
    """


CALM = [0, 3, 6, 9, 12, 1, 4, 7, 10, 13, 2, 5, 8, 11]
STALLED = [0, 1, 3, 2, 6, 4, 9, 7, 5, 12, 10, 8, 13, 11]
TWICE = CALM[:-1] + [0]


def joined(numbers, separator=","):
    return separator.join(map(str, numbers))


@pytest.mark.plain_build
@pytest.mark.parametrize("source, output_of", [
    (collecting("console.log(order.join())"), lambda order: joined(order) + "\n"),
    (collecting("console.log('order', order.join(' '), order.length)"),
     lambda order: f"order {joined(order, ' ')} 14\n"),
    (collecting("console.log(`<${order.join('\\n')}>`)"),
     lambda order: f"<{joined(order, chr(10))}>\n"),
    (collecting("console.log(text)", "let text = '';", "text += n + ';'"),
     lambda order: joined(order, ";") + ";\n"),
])
def test_an_order_that_is_collected_and_printed_is_decided(loopcheck, program, source, output_of):
    path = program(source)
    assert loopcheck.json("judge", path, *NODE, stdin=output_of(STALLED))["lag_ms"] > 0
    loopcheck.json("judge", path, *NODE, stdin=output_of(TWICE), code=1)
    loopcheck.json("explain", path, *NODE, "--observed", "-", stdin=output_of(STALLED))


@pytest.mark.plain_build
@pytest.mark.parametrize("printing, stdout", [
    ("console.log(order.reverse().join())", joined(STALLED[::-1])),
    ("console.log(order.join().length)", "31"),
    ("console.log('%d', order.join(''))", "13264975121081312"),
    ("console.log(order.join() > '0,2' ? 'calm' : 'stalled')", "stalled"),
    ("order.forEach((n, i) => i === 1 && console.log('second', n))", "second 1"),
    ("if (order.length === 0) console.log(order.join()); else process.stdout.write('none\\n')",
     "none"),
    ("if (order.length === 0) console.log(order.join()); else console.log('none')", "none"),
    ("const log = console.log; console.log = (text) => log(text.slice(0, 3)); "
     "console.log(order.join())", "0,1"),
])
def test_a_list_that_is_also_read_forbids_no_legal_output(loopcheck, program, printing, stdout):
    loopcheck.json("judge", program(collecting(printing)), *NODE, stdin=stdout + "\n")


@pytest.mark.plain_build
@pytest.mark.parametrize("rest, stdout", [
    # `+=` reads its variable before it works out the right side.
    ("let text = ''; const add = async (ms, part) => { text += await sleep(ms, part); };"
     "add(10, 'a'); add(20, 'b'); setTimeout(() => console.log('=>', text, order.join()), 50);",
     "=> b {}"),
    ("let text = ''; const inner = () => { text += 'i'; return 'o'; };"
     "setTimeout(() => { text += inner(); console.log('=>', text, order.join()); }, 50);",
     "=> o {}"),
    # The list grows between its being joined and printed.
    ("setTimeout(() => console.log('got', order.join(), order.push('end')), 50);", "got {} 13"),
    ("setTimeout(async () => console.log(order.join(), await sleep(5).then(() => "
     "order.push('late'))), 50);", "{} 13"),
])
def test_an_accumulator_is_read_when_the_language_reads_it(loopcheck, program, rest, stdout):
    path = program("""
        const order = [], sleep = (ms, value) => new Promise((r) => setTimeout(r, ms, value));
        for (let n = 0; n < 12; n++) require('fs').stat('.', () => order.push(n));
        setTimeout(() => {}, 10);
        setTimeout(() => {}, 20);
    """ + rest)
    order = joined([0, 1, 2, 3, 4, 5, 6, 8, 7, 9, 10, 11])
    loopcheck.json("judge", path, *NODE, stdin=stdout.format(order) + "\n")


def falling(update, printed, ending=""):
    """No print has every accumulator, and the search does not try this order early."""
    return f"""
        const order = [];
        let n = 0, text = '', done;
        const all = new Promise((resolve) => (done = resolve));
        for (let i = 0; i < 14; i++) setTimeout(() => {{
          if (order.push(i) === 14) done('ok');
          {update}
        }}, 14 - i);
        process.on('exit', () => {{ console.log(order.join()); console.log({printed}); }});
        {ending}
    """


PAIRS = joined([12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1])


@pytest.mark.plain_build
@pytest.mark.parametrize("source, last_line", [
    (falling("n++;", "n"), "14"),
    (falling("n++\n[1].forEach(() => {})", "n"), "14"),
    (falling("if (i % 2); else++n", "n"), "7"),
    (falling("text += '.';", "text", "text += await (all);"), "ok"),
], ids=["plain", "no semicolon", "no space", "await as in a call"])
def test_a_program_is_followed_however_it_is_spelled(loopcheck, program, source, last_line):
    loopcheck.json("judge", program(source, "app.mjs"), *NODE, stdin=f"{PAIRS}\n{last_line}\n")


def spinning(ending, before="", turn="n++;"):
    return f"""
        {before}
        let n = 0, text = '', done = false;
        setTimeout(() => (done = true), 15);
        (function spin() {{
          {turn}
          if (!done) setImmediate(spin); else {{ {ending} }}
        }})();
    """


@pytest.mark.plain_build
@pytest.mark.parametrize("source, stdout", [
    (spinning("console.log('turns', n, { ok: true }); n++;"), "turns 500 {\n  ok: true,\n}"),
    (spinning("console.log(n);", "Math = { __proto__: Math, min: (a, b) => (a > b ? a : b) };"),
     "500"),
    (spinning("console.log(n);", "[{ max: Math }] = [{ max: { __proto__: Math, min: () => 0 } }];"),
     "500"),
    (spinning("writeSync(1, m > 500 ? 'many\\n' : 'few\\n');",
              "__proto__ = require('fs'); let m = 0;", "n++; m += 1;"), "many"),
    (spinning("console.log('turns', n, '__loopcheckAccumulate' in g);",
              "const g = (function () { return this; })();"), "turns 500 false"),
], ids=["another layout", "a global replaced", "by a pattern", "globals added", "a global sought"])
def test_a_count_of_turns_forbids_no_legal_output(loopcheck, program, source, stdout):
    loopcheck.json("judge", program(source), *NODE, stdin=stdout + "\n")


@pytest.mark.plain_build
@pytest.mark.parametrize("source, stdout, line, exits", [
    (spinning("console.log(n);"), "500\nextra\n", 2, [0]),
    (spinning("console.log(n); throw new Error();"), "1500\n", 2, [1]),
    (spinning("console.log(text);", turn="text += 'x\\n';"), "x\n" * 900 + "y\n\n", 901, []),
], ids=["a line more", "the exit code", "within a value"])
def test_the_line_that_is_blamed_may_follow_an_accumulator(loopcheck, program, source, stdout, line,
                                                           exits):
    judgement = loopcheck.json("judge", program(source), *NODE, stdin=stdout, code=1)
    assert (judgement["line"], judgement["allowed_exits"]) == (line, exits)


@pytest.mark.plain_build
def test_a_value_that_varies_is_not_lost_in_an_accumulator(loopcheck, program):
    path = program("""
        const order = [], timer = setTimeout(() => {});
        for (let i = 0; i < 12; i++)
          require('fs').stat('.', () => order.push(i === 0 && order.length ? `${timer}` : i));
        process.on('exit', () => console.log(order.join()));
    """)
    result = loopcheck("judge", path, "--node", "20.20.2", "--max-seconds", 1,
                       stdin=joined([2, 1, 3, 4, 777, *range(5, 12)]) + "\n")
    assert result.code == 3, result


# Numbers that are given out late, so that they do not tell histories apart

@pytest.mark.parametrize("source, stdout", [
    ("const a = fs.createReadStream(__filename).on('ready', () => {"
     "console.log(a.fd < fs.openSync(__filename)); a.destroy(); });", "true"),
    ("const a = fs.createReadStream(__filename);"
     "console.log('value' in Object.getOwnPropertyDescriptor(a, 'fd'));", "true"),
    ("const [a, b, c] = [1, 1, 1].map((ms) => setTimeout(() => {}, ms));"
     "const second = +b; console.log(+a < second === second < +c);", "true"),
])
def test_a_number_that_is_given_out_late_forbids_nothing_real(loopcheck, program, source, stdout):
    path = program("const fs = require('fs');" + source)
    loopcheck.json("judge", path, *NODE, stdin=stdout + "\n")


# Timers that always print the same

def crowd(callback, before=""):
    """Enough timers for the search to ask whether the program is stateless."""
    return f"""
        {before}
        for (let n = 0; n < 1100; n++) setTimeout({callback}, 1 + n % 2);
    """


# The clock ticks halfway through the script, and again within the first pass.
INTERLEAVED = [*range(0, 500, 2), *range(1, 500, 2), *range(500, 1100, 2), *range(501, 1100, 2)]


@pytest.mark.plain_build
@pytest.mark.parametrize("source, line", [
    (crowd("() => console.log(n)"), lambda turn, n: n),
    (crowd("() => console.log(n, turn++)", "let turn = 0;"), lambda turn, n: f"{n} {turn}"),
    (crowd("() => console.log(n, seen.push(n))", "const seen = [];"),
     lambda turn, n: f"{n} {turn + 1}"),
], ids=["stateless", "counter", "list"])
def test_many_timers_are_judged_with_or_without_state(loopcheck, program, source, line):
    def printed(order):
        return "".join(f"{line(turn, n)}\n" for turn, n in enumerate(order))

    path = program(source)
    assert loopcheck.json("judge", path, *NODE, stdin=printed(INTERLEAVED))["lag_ms"] > 0
    swapped = [*INTERLEAVED[:600], INTERLEAVED[601], INTERLEAVED[600], *INTERLEAVED[602:]]
    assert loopcheck.json("judge", path, *NODE, stdin=printed(swapped), code=1)["line"] == 601


@pytest.mark.parametrize("before, change, read, stdout", [
    ("g = 1;", "delete g", "typeof g", "undefined"),
    ("let go; const p = new Promise((r) => (go = r));", "go(1)", "p", "Promise { 1 }"),
    ("const { push } = [], list = [];", "[0].forEach(push, list)", "list.length", "3"),
    ("const o = {}; class A { constructor() { return o; } } class B extends A { length = 1; }",
     "new B()", "o.length", "1"),
    ("const pattern = /a/g;", "pattern.test('a')", "pattern.lastIndex", "1"),
    ("const list = [];", "list['push'](1)", "list.length", "1"),
    ("const list = [1];", "list.length = 0", "list.length", "0"),
    ("let n = 0;", "for (n of [1]);", "n", "1"),
    ("const it = Iterator.from([1, 2]);", "for (const each of it);", "[...it].length", "0"),
])
def test_a_timer_that_reads_what_another_changes_runs_again(loopcheck, program, before, change,
                                                            read, stdout):
    """The search tries the reader first, and must not rely on what it printed then."""
    path = program(f"""
        {before}
        setTimeout(() => {{ {change}; console.log('changed'); }}, 3);
        for (let n = 0; n < 1024; n++) setTimeout(() => {{}}, 1000);
        setTimeout(() => console.log({read}), 1);
    """)
    loopcheck.json("judge", path, "--node", 22, "--max-seconds", 60, stdin=f"changed\n{stdout}\n")


def test_a_module_is_not_read_as_a_script(loopcheck, program):
    path = program("""
        let n = 0;
        setTimeout(() => { bump(); console.log('changed'); }, 3);
        for (let i = 0; i < 1024; i++) setTimeout(() => {}, 1000);
        setTimeout(() => console.log(n), 1);
        await /'/; function bump() { n = 1; } //'
    """, "app.mjs")
    loopcheck.json("judge", path, "--node", 22, "--max-seconds", 60, stdin="changed\n1\n")


# Keep-alive timers

def requests(count, first="", server="", after=""):
    """`first` has the first request and its response. The rest only make the search large."""
    return f"""
        const http = require('http');
        let left = {count};
        const server = http.createServer((request, response) => response.end('body'));
        {server}
        const get = (onEnd) => http.get({{ host: '127.0.0.1', port: server.address().port }},
          (response) => response.resume().on('end', onEnd));
        const finish = () => {{ if (--left === 0) {{ {after or 'server.close();'} }} }};
        server.listen(0, '127.0.0.1', () => {{
          const request = get(finish);
          {first}
          for (let n = 1; n < {count}; n++) get(finish);
        }});
    """


@pytest.mark.plain_build
@pytest.mark.parametrize("wait", [0, 9000])
def test_requests_that_cannot_tell_about_keep_alive_are_listed_at_any_lag(loopcheck, program, wait):
    """After the longer wait, every calm run has had those timers fire."""
    ending = f"setTimeout(() => {{ console.log('done'); server.close(); }}, {wait});"
    path = program(requests(2, after=ending))
    listing = loopcheck.json("oracle", path, *NODE, "--max-lag", "none")
    assert outputs(listing) == {"done\n"}
    assert [(each["lag_ms"], each["calm"]) for each in listing["outcomes"]] == [(0, True)]


ASK_AGAIN = "() => console.log(get(() => server.close()).reusedSocket)"


@pytest.mark.plain_build
def test_a_connection_stays_free_until_timers_have_run(loopcheck, program):
    """No timer runs between the poll phase that frees it and the next immediate."""
    path = program(requests(2, after=f"setImmediate({ASK_AGAIN});"))
    loopcheck.json("judge", path, *NODE, stdin="false\n", code=1)


@pytest.mark.plain_build
@pytest.mark.parametrize("parts, stdout", [
    ({"first": "request.on('timeout', () => console.log('late'));"}, "late"),
    ({"first": "request.emit = function (name, ...rest) { "
               "if (name === 'timeout') console.log('late'); "
               "return http.ClientRequest.prototype.emit.call(this, name, ...rest); };"}, "late"),
    ({"first": "request.on('socket', (socket) => "
               "socket.on('close', () => left && console.log('early')));"}, "early"),
    ({"server": "server.once('timeout', (socket) => { console.log('late'); socket.destroy(); });"},
     "late"),
    ({"after": "console.log(first.socket.destroyed); server.close();",
      "first": "globalThis.first = request;"}, "true"),
    ({"after": "server.getConnections((error, count) => { console.log(count); server.close(); });"},
     "1"),
    # Node calls back within the tick only if no connection is left.
    ({"after": "setTimeout(() => { server.close(() => console.log('closed')); "
               "process.nextTick(() => { console.log('bye'); process.exit(); }); }, 50);"},
     "closed\nbye"),
    ({"after": f"setImmediate(() => setImmediate({ASK_AGAIN}));"}, "false"),
    ({"after": "console.log(first.res.client.destroyed); server.close();",
      "first": "globalThis.first = request;"}, "true"),
    ({"after": "console.log(http.globalAgent.totalSocketCount); server.close();"}, "1"),
    ({"server": "server.prependOnceListener('connection', (socket) => "
                "socket.on('close', () => left && console.log('early')));"}, "early"),
    ({"server": "require('diagnostics_channel').subscribe('net.server.socket', ({ socket }) => "
                "socket.on('close', () => left && console.log('early')));"}, "early"),
    ({"server": "const { prototype } = require('net').Socket, { _onTimeout } = prototype; "
                "prototype._onTimeout = function () { prototype._onTimeout = _onTimeout; "
                "if (left > 0 && !server.told) server.told = !console.log('late'); };"}, "late"),
])
@pytest.mark.parametrize("release", ["20.20.2", "26.10.0"])
def test_what_needs_a_keep_alive_timer_is_not_forbidden(loopcheck, program, parts, stdout, release):
    loopcheck.json("judge", program(requests(2, **parts)), "--node", release, "--max-seconds", 60,
                   stdin=stdout + "\n")
