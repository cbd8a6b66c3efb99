"""The oracle's node:net, node:dgram and node:http."""

import socket
from pathlib import Path

import pytest

PROGRAMS = sorted((Path(__file__).parent / "programs" / "sockets").iterdir())
MODULES = "const net = require('net'), http = require('http'), dgram = require('dgram');\n"


def connected(on_server, on_client, tcp=True):
    """A program with one connection, which each end knows as `socket`."""
    where = ("0, '127.0.0.1'", "server.address().port, '127.0.0.1'") if tcp else ("'s'", "'s'")
    return f"""{MODULES}
        const server = net.createServer((socket) => {{ server.close(); {on_server} }});
        server.listen({where[0]}, () => {{ const socket = net.connect({where[1]}); {on_client} }});
    """


@pytest.fixture
def outputs(loopcheck, program):
    def oracle(source, *options):
        answer = loopcheck.json("oracle", program(source), "--node", 22, *options)
        return {" ".join(outcome["stdout"].split()) for outcome in answer["outcomes"]}

    return oracle


@pytest.mark.parametrize("release", ["node-18", "node-22", "node-26"])
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_node_gives_the_one_calm_outcome(loopcheck, runtime, path, release):
    report = loopcheck.json("run", path, "--runtime", runtime(release), "--repeat", 1)
    assert [case["verdict"] for case in report["cases"]] == ["agreement"]


@pytest.mark.parametrize("tcp, at_any_lag", [(True, {"ab", "a b"}), (False, {"ab"})])
def test_only_tcp_may_deliver_a_later_write_late(outputs, tcp, at_any_lag):
    source = connected("socket.write('a'); socket.end('b')",
                       "socket.on('data', (data) => console.log(`${data}`))", tcp)
    assert outputs(source) == {"ab"}
    assert outputs(source, "--max-lag", "none") == at_any_lag


def test_closing_on_unread_data_resets_unless_the_data_is_late(outputs):
    source = connected(
        "socket.write('x', () => client.destroy());"
        "for (const event of ['end', 'error']) socket.on(event, () => console.log(event))",
        "globalThis.client = socket")
    assert outputs(source) == {"error"}
    assert outputs(source, "--max-lag", "none") == {"error", "end"}


def test_a_named_port_may_be_taken_but_not_in_a_calm_run(outputs):
    source = f"""{MODULES}
        const server = net.createServer().on('error', (error) => console.log(error.code));
        server.listen(8123, '127.0.0.1', () => console.log(server.address().port)).unref();
    """
    assert outputs(source) == {"8123"}
    assert outputs(source, "--max-lag", "none") == {"8123", "EADDRINUSE"}


def test_localhost_has_one_address_or_two_in_either_order(outputs):
    source = """require('dns').lookup('localhost', { all: true },
                  (_, all) => console.log(...all.map((each) => each.address)))"""
    assert outputs(source) == {"127.0.0.1", "127.0.0.1 ::1", "::1 127.0.0.1"}
    only_ipv4 = source.replace("all: true", "all: true, family: 4")
    assert outputs(only_ipv4, "--max-lag", "none") == {"127.0.0.1", "127.0.0.1 127.0.0.1"}


def test_a_machine_may_lack_ipv6_but_not_in_a_calm_run(outputs):
    source = f"""{MODULES}
        const server = net.createServer().on('error', (error) => console.log(error.code));
        server.listen(0, '::1', () => console.log(server.address().family)).unref();
    """
    assert outputs(source) == {"IPv6"}
    assert outputs(source, "--max-lag", "none") == {"IPv6", "EADDRNOTAVAIL"}


@pytest.mark.parametrize("size, client, wrong", [
    (200000, "let n = 0; socket.on('data', (data) => n += data.length).on('end', () => log(n))", 3),
    (16 << 20, "socket.resume().on('end', () => log(socket.bytesRead))", 1),
])
def test_all_of_a_long_write_arrives(loopcheck, program, size, client, wrong):
    source = connected(f"socket.end(Buffer.alloc({size}))", "const { log } = console;" + client)
    loopcheck.json("judge", program(source), "--node", 22, stdin=f"{size}\n")
    loopcheck.json("judge", program(source), "--node", 22, stdin="0\n", code=wrong)


@pytest.mark.parametrize("source, reason", [
    (MODULES + "net.connect(80, 'example.invalid')", "a DNS look-up of example.invalid"),
    (MODULES + "http.get('http://example.invalid/')", "a DNS look-up of example.invalid"),
    (MODULES + "net.connect(80, '192.0.2.1')", "the host 192.0.2.1"),
    (MODULES + "net.createServer().listen(0, '2001:db8::1')", "the host 2001:db8::1"),
    (MODULES + "require('dns').resolve4('localhost', () => {})", "cares_wrap"),
    (MODULES + "net.createServer().listen(80)", "the privileged port 80"),
    (MODULES + "net.connect(5432, '127.0.0.1')", "port 5432, which is not the program's own"),
    (MODULES + "dgram.createSocket('udp4').send('x', 53)", "port 53"),
    (MODULES + "dgram.createSocket('udp4').setMulticastTTL(2)", "setMulticastTTL"),
    (MODULES + "new net.Socket({ fd: 3 })", "a socket on a number"),
    (MODULES + "new net.BlockList()", "BlockList"),
    (connected("socket.end()", "console.log(server.address().port)"), "a port chosen"),
    (connected("socket.end()", "Object.keys(socket._handle)"), "the handle of a socket"),
    (connected("socket.end(Buffer.alloc(100000))", "socket.resume()"), "overfill"),
    (connected("socket.end(Buffer.alloc(16 << 20))", "socket.on('data', () => {})"), "large write"),
], ids=lambda value: value if len(value) < 50 else "")
def test_what_is_not_modelled_is_named(loopcheck, program, source, reason):
    answer = loopcheck.json("oracle", program(source), "--node", 22, code=3)
    assert reason in answer["reason"]


def test_the_oracle_touches_no_real_socket(loopcheck, program, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        port = server.getsockname()[1]
        source = f"""{MODULES}
            net.createServer().listen('s', () => net.connect({port}, '127.0.0.1'));
        """
        loopcheck.json("oracle", program(source), "--node", 22, code=3)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not (tmp_path / "s").exists()
