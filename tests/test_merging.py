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
        setImmediate(function spin() { if ((first ??= 'immediate') === 'timer') setImmediate(spin); });
    """)
    listing = loopcheck.json("oracle", path, *NODE, code=3)
    assert len(listing["outcomes"]) == 1 and "immediates" in listing["reason"]


def test_a_listing_gives_the_least_duration_of_the_runs_that_merged(loopcheck, program):
    """The timer is set after 100 ms in the first order that the search tries, and at once in another."""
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
    (collecting("console.log(`<${order.join('\\n')}>`)"), lambda order: f"<{joined(order, chr(10))}>\n"),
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
    ("console.log('%d', order.join(''))", "1.3264975121081312e+16"),
    ("console.log(order.join() > '0,2' ? 'calm' : 'stalled')", "stalled"),
    ("order.forEach((n, i) => i === 1 && console.log('second', n))", "second 1"),
    ("if (order.length === 0) console.log(order.join()); else process.stdout.write('none\\n')", "none"),
    ("if (order.length === 0) console.log(order.join()); else console.log('none')", "none"),
    ("const log = console.log; console.log = (text) => log(text.slice(0, 3)); console.log(order.join())", "0,1"),
])
def test_a_list_that_is_also_read_forbids_no_legal_output(loopcheck, program, printing, stdout):
    result = loopcheck("judge", program(collecting(printing)), "--node", "20.20.2",
                       "--max-seconds", 1, stdin=stdout + "\n")
    assert result.code in (0, 3), result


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
    listing = loopcheck.json("oracle", program(requests(2, after=ending)), *NODE, "--max-lag", "none")
    assert outputs(listing) == {"done\n"}
    assert [(each["lag_ms"], each["calm"]) for each in listing["outcomes"]] == [(0, True)]


@pytest.mark.plain_build
@pytest.mark.parametrize("parts, stdout", [
    ({"first": "request.on('timeout', () => console.log('late'));"}, "late"),
    ({"first": "request.emit = function (name, ...rest) { if (name === 'timeout') console.log('late'); "
               "return http.ClientRequest.prototype.emit.call(this, name, ...rest); };"}, "late"),
    ({"first": "request.on('socket', (socket) => socket.on('close', () => left && console.log('early')));"},
     "early"),
    ({"server": "server.once('timeout', (socket) => { console.log('late'); socket.destroy(); });"}, "late"),
    ({"after": "console.log(first.socket.destroyed); server.close();",
      "first": "globalThis.first = request;"}, "true"),
    ({"after": "server.getConnections((error, count) => { console.log(count); server.close(); });"}, "1"),
    ({"after": "setImmediate(() => { const next = get(() => server.close()); "
               "console.log(next.reusedSocket); });"}, "false"),
])
def test_an_output_that_needs_a_keep_alive_timer_is_not_forbidden(loopcheck, program, parts, stdout):
    path = program(requests(2, **parts))
    result = loopcheck("judge", path, "--node", "20.20.2", "--max-seconds", 1, stdin=stdout + "\n")
    assert result.code in (0, 3), result
