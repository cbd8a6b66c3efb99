"""The oracle's node:http: its parser, and the timers that Node's library keeps for it."""

import pytest

MODULES = "const net = require('net'), http = require('http');\n"
RELEASES = ["node-18", "node-22", "node-26"]


@pytest.fixture
def verdict(loopcheck, runtime, program):
    def run(source, release):
        report = loopcheck("run", program(MODULES + source), "--runtime", runtime(release),
                           "--repeat", 1, "--format", "json")
        return report.json()["cases"][0]["verdict"]

    return run


def served(sent, options="{}"):
    """A server that is sent these bytes, and tells what it makes of them."""
    return f"""
        const server = http.createServer({options}, (request, response) => {{
          console.log(request.method, request.url, request.rawHeaders.join());
          request.on('data', (data) => console.log(`${{data}}`));
          request.on('end', () => console.log(request.rawTrailers.join()));
          queueMicrotask(() => console.log('job'));
        }});
        server.on('clientError', ({{ code, reason, bytesParsed }}, socket) => {{
          console.log(code, reason, bytesParsed);
          socket.destroy();
        }});
        server.on('upgrade', (_, socket, rest) => socket.destroy(console.log(`${{rest}}`)));
        server.on('connection', (socket) => socket.on('close', () => server.close()));
        server.listen('s', () => net.connect('s').on('error', () => {{}}).end({sent!r}, 'latin1'));
    """


POST = "POST / HTTP/1.1\r\nHost: a\r\n"
CHUNKED = f"{POST}Transfer-Encoding: chunked\r\n\r\n"


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("sent", [
    f"{CHUNKED}1;a=b\r\nx\r\n2\r\nyz\r\n0\r\nSum: 1 \r\n\r\n",
    f"{POST}Empty:\r\nLatin: \xe9\r\nContent-Length: 2\r\n\r\nab{POST}\r\n",
    POST + "".join(f"F{n}: {n}\r\n" for n in range(70)) + "\r\n",
    f"{POST}Connection: close\r\n\r\n{POST}\r\n",
    f"{POST}Connection: upgrade\r\nUpgrade: x\r\n\r\nrest",
    f"{POST}Long: {'x' * 17000}\r\n\r\n",
    f"{POST}Cut",
    "hello\r\n",
], ids=["chunks", "pipelined", "many fields", "after close", "upgrade", "overflow", "cut", "junk"])
def test_a_server_parses_as_node_does(verdict, sent, release):
    assert verdict(served(sent), release) == "agreement"


def test_the_method_query_is_known_to_later_releases(verdict):
    assert verdict(served("QUERY / HTTP/1.1\r\nHost: a\r\n\r\n"), "node-22") == "agreement"


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("response", [
    "204 No Content\r\nContent-Length: 2\r\n\r\n",
    "100 Continue\r\n\r\nHTTP/1.1 200\r\n\r\nuntil the end",
], ids=["no content", "continue"])
def test_a_client_parses_as_node_does(verdict, response, release):
    source = f"""
        const server = net.createServer((socket) => {{
          server.close();
          socket.once('data', () => socket.end({'HTTP/1.1 ' + response!r}));
        }});
        server.listen('s', () => http.get({{ socketPath: 's' }}, (response) => {{
          for (const event of ['data', 'end', 'error'])
            response.on(event, (value) => console.log(event, `${{value}}`));
        }}).on('continue', () => console.log('continue')));
    """
    assert verdict(source, release) == "agreement"


@pytest.mark.parametrize("sent, options", [
    ("GET / HTTP/1.1\nHost: a\n\n", "{}"),
    ("GET /\xe9 HTTP/1.1\r\nHost: a\r\n\r\n", "{}"),
    (f"{POST}Transfer-Encoding:\r\n\r\n", "{}"),
    (f"{POST}Content-Length: 1\r\nTransfer-Encoding: chu", "{}"),
    (f"{POST}Connection: close\t\r\n\r\n", "{}"),
    (f"{CHUNKED}1 \r\nx\r\n0\r\n\r\n", "{}"),
    (f"{CHUNKED}1\r\nxyz0\r\n\r\n", "{}"),
    (f"{POST}\r\n", "{ insecureHTTPParser: true }"),
])
def test_what_versions_of_llhttp_read_differently_is_never_forbidden(loopcheck, program, sent,
                                                                     options):
    path = program(MODULES + served(sent, options))
    answer = loopcheck.json("oracle", path, "--node", "26.10.0", code=3)
    assert "malformed" in answer["reason"]


def asked(handler, on_response, options="{}"):
    return f"""{MODULES}
        const server = http.createServer({options}, (request, response) => {{ {handler} }});
        server.listen('s', () => http.get({{ socketPath: 's' }}, (response) => {{
          {on_response};
          response.resume().on('end', () => server.close());
        }}));
    """


def test_only_a_program_that_shows_the_date_header_is_undecided(loopcheck, program):
    def judge(shown, code):
        path = program(asked("response.end()", f"console.log({shown})"))
        return loopcheck.json("judge", path, "--node", "22.22.3", stdin="28\n", code=code)

    assert judge("response.headers.date.length", 1)["answer"] == "forbidden"
    assert "is not modelled" in judge("response.headers.date", 3)["reason"]


def test_a_server_with_short_limits_drops_a_request(loopcheck, program):
    source = slow_client(HEAD, "client.on('close', leave)").replace(
        "createServer(", "createServer({ requestTimeout: 50, connectionsCheckingInterval: 20 }, ")
    loopcheck.json("judge", program(source), "--node", "22.22.3", stdin=DROPPED)
    loopcheck.json("judge", program(source), "--node", "22.22.3", stdin="end\n", code=3)


def test_the_hidden_timer_of_an_http_server_reads_the_clock(loopcheck, program):
    source = f"""{MODULES}
        setTimeout(() => {{
          setTimeout(() => console.log('timeout'), 1);
          setImmediate(() => console.log('immediate'));
          process.nextTick(() => %s.createServer().emit('listening'));
        }}, 1);
    """

    def judge(module, code):
        path = program(source % module)
        return loopcheck.json("judge", path, "--node", "20.20.2", stdin="timeout\nimmediate\n",
                              code=code)["answer"]

    assert (judge("http", 0), judge("net", 1)) == ("allowed", "forbidden")


def slow_client(sent, wait, then=""):
    """A client that sends `sent` to an HTTP server, and leaves after `wait`."""
    return f"""{MODULES}
        const server = http.createServer(() => {{}}).listen(0, '127.0.0.1', () => {{
          const client = net.connect(server.address().port, '127.0.0.1');
          client.on('data', (data) => console.log(String(data).split('\\r')[0])).write({sent!r});
          const leave = () => {{ console.log('end'); client.destroy(); server.close(); }};
          {wait}
        }});
        {then}
    """


HEAD = "POST / HTTP/1.1\r\nHost: a\r\n"
WHOLE = f"{HEAD}Content-Length: 0\r\n\r\n"
DROPPED = "HTTP/1.1 408 Request Timeout\nend\n"


@pytest.mark.parametrize("sent, wait, limit", [
    ("", "setTimeout(leave, 95000)", "headersTimeout"),
    (HEAD, "setTimeout(leave, 95000)", "headersTimeout"),
    (WHOLE + HEAD, "setTimeout(leave, 95000)", "headersTimeout"),
    ("", "let n = 0; const i = setInterval(() => ++n > 4 && leave(clearInterval(i)), 20000)",
     "headersTimeout"),
    (WHOLE, "server.on('connection', () => setTimeout(leave, 50, Atomics.wait("
     "new Int32Array(new SharedArrayBuffer(4)), 0, 0, 95000)))", "headersTimeout"),
    (f"{HEAD}Content-Length: 1\r\n\r\n", "setTimeout(leave, 335000)", "requestTimeout"),
])
def test_a_request_that_the_server_may_drop_is_undecided(loopcheck, program, sent, wait, limit):
    answer = loopcheck.json("judge", program(slow_client(sent, wait)), "--node", "22.22.3",
                            stdin=DROPPED, code=3)
    assert limit in answer["reason"]


@pytest.mark.parametrize("sent, wait, then", [
    ("", "setTimeout(leave, 5000)", ""),
    (WHOLE, "setTimeout(leave, 400000)", ""),
    (f"{HEAD}Content-Length: 1\r\n\r\n", "setTimeout(leave, 95000)", ""),
    ("", "setTimeout(leave, 95000)", "server.on('connection', () => server.close())"),
], ids=["brief", "complete", "only the head is due", "closed server"])
def test_a_request_that_the_server_keeps_is_decided(loopcheck, program, sent, wait, then):
    path = program(slow_client(sent, wait, then))
    assert loopcheck.json("judge", path, "--node", "18.20.5", stdin="end\n")["calm"]
    loopcheck.json("judge", path, "--node", "18.20.5", stdin=DROPPED, code=1)


def test_a_program_that_waits_to_be_dropped_is_undecided(loopcheck, program):
    # A named port may be taken, so this program has a run that ends.
    source = slow_client("", "client.on('close', leave)").replace("listen(0", "listen(8123")
    answer = loopcheck.json("judge", program(source), "--node", "22.22.3", stdin=DROPPED, code=3)
    assert "drops a slow request" in answer["reason"]


def test_a_long_time_out_leaves_an_ordinary_request_decided(loopcheck, program):
    source = f"""{MODULES}
        const server = http.createServer((_, response) => response.end()).setTimeout(120000);
        server.listen(0, '127.0.0.1', () => {{
          const where = {{ host: '127.0.0.1', port: server.address().port, timeout: 90000 }};
          const request = http.get(where, (response) => console.log(response.resume().statusCode));
          request.on('error', () => {{}}).on('close', () => server.close());
        }});
    """
    loopcheck.json("judge", program(source), "--node", "22.22.3", stdin="404\n", code=1)
