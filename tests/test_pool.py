"""The size and the queue of the thread pool, io_uring, and the batches in which libuv polls."""

import pytest
from differential import answer, lines, profile_options, real_run
from samples import outputs

FIVE_STATS = "for (let i = 1; i <= 5; i++) require('fs').stat('.', () => console.log(i));"

EVERY_KIND_OF_JOB = """
    const fs = require('fs'), crypto = require('crypto'), zlib = require('zlib');
    const say = (name) => () => console.log(name);
    fs.mkdtemp('scratch', (error, directory) => {
      fs.readFile(__filename, say('readFile'));
      fs.promises.readFile(__filename).then(say('promised readFile'));
      fs.writeFile(`${directory}/a`, 'a', say('writeFile'));
      fs.promises.writeFile(`${directory}/b`, 'b').then(say('promised writeFile'));
      zlib.gzip('text', say('gzip'));
      crypto.subtle.digest('SHA-256', new Uint8Array(1)).then(say('digest'));
      crypto.pbkdf2('', '', 1, 8, 'sha1', say('pbkdf2'));
      fs.promises.stat('/usr').then(say('promised stat'));
      crypto.randomBytes(1, say('randomBytes'));
      fs.copyFile(__filename, `${directory}/c`, say('copyFile'));
      fs.readdir('/usr', say('readdir'));
      fs.promises.open(__filename).then((file) => file.close()).then(say('open and close'));
    });
"""

MESSAGE_FROM_STAT = """
    const { port1, port2 } = new MessageChannel();
    port2.once('message', () => console.log('message'));
    require('fs').%s('.', () => {
      setImmediate(() => console.log('immediate'));
      port1.postMessage(0);
    });
"""


@pytest.mark.parametrize("size, count", [
    (None, 96), ("1", 1), ("2", 16), ("5", 120), ("0", 1), ("many", 1), (" 3 ", 54), ("-1", 120)])
def test_a_job_overtakes_only_those_that_have_a_thread(loopcheck, program, size, count):
    env = {"UV_THREADPOOL_SIZE": size} if size else {}
    listing = loopcheck.json("oracle", program(FIVE_STATS), "--node", 22, "--max-lag", "none",
                             env=env)
    assert len(listing["outcomes"]) == count


def test_the_program_can_set_the_size_until_the_pool_starts(loopcheck, program):
    def allows_reverse(prefix):
        return answer(loopcheck, program(prefix + FIVE_STATS), lines(5, 4, 3, 2, 1)) == "allowed"

    grow = "process.env.UV_THREADPOOL_SIZE = 5;"
    assert allows_reverse(grow) and not allows_reverse("")
    assert not allows_reverse("require('fs').stat('.', () => {});" + grow)


def test_a_job_that_jumps_the_queue_is_blamed_on_the_pools_size(loopcheck, program, fake_runtime):
    report = loopcheck.json("run", program(FIVE_STATS), "--runtime", fake_runtime("seq 5 -1 1"),
                            "--node", 22, "--repeat", 1, code=1)
    assert report["cases"][0]["observed"][0]["explanation"]["rules"][0]["id"] == "pool-size"


def test_the_size_is_taken_from_the_runtimes_own_environment(loopcheck, program, runtime):
    command = "env UV_THREADPOOL_SIZE=1 " + runtime("node-22")
    report = loopcheck.json("run", program(FIVE_STATS), "--runtime", command)
    assert report["cases"][0]["verdict"] == "agreement"
    assert report["setup"] == {"environment": {"UV_THREADPOOL_SIZE": "1"}}


def test_a_chain_of_trips_waits_behind_busy_threads(loopcheck, program):
    path = program("""
        for (let i = 0; i < 4; i++) require('crypto').randomBytes(1, () => console.log('single'));
        require('fs').readFile(__filename, () => console.log('chain'));
    """)
    first_lines = {output.split()[0] for output in outputs(
        loopcheck.json("oracle", path, "--node", 22)["outcomes"])}
    assert first_lines == {"single"}
    assert answer(loopcheck, path, lines("single", "chain", *["single"] * 3)) == "allowed"


@pytest.mark.parametrize("name", ["node-18", "node-22", "node-26"])
def test_one_thread_gives_the_one_order_of_real_node(loopcheck, program, runtime, name):
    path, env = program(EVERY_KIND_OF_JOB), {"UV_THREADPOOL_SIZE": "1"}
    listing = loopcheck.json("oracle", path, *profile_options(loopcheck, runtime(name)), env=env)
    assert outputs(listing["outcomes"]) == [real_run(loopcheck, runtime(name), path, env=env)[0]]


@pytest.mark.parametrize("options, variable, has_ring", [
    (("--node", "20.2.0"), "1", False),
    (("--node", "20.3.0"), None, True),
    (("--node", "20.11.0"), None, True),
    (("--node", "20.11.0"), "0", False),
    (("--node", "20.11.1"), None, False),
    (("--node", "20.20.2"), "1", True),
    (("--node", "20.12.2", "--libuv", "1.48.0"), None, True),
    (("--node", "22.3.0"), "1", True),
    (("--node", "22"), "1", False),
    (("--node", "any"), None, True),
])
def test_a_file_call_on_the_ring_has_a_descriptor_of_its_own(loopcheck, program, options, variable,
                                                             has_ring):
    def answer_for(call, *output):
        env = {"UV_USE_IO_URING": variable} if variable else {}
        return answer(loopcheck, program(MESSAGE_FROM_STAT % call), lines(*output), *options,
                      env=env)

    assert answer_for("stat", "immediate", "message") == ("allowed" if has_ring else "forbidden")
    assert answer_for("stat", "message", "immediate") == "allowed"
    assert answer_for("readdir", "immediate", "message") == "forbidden"


def test_real_node_with_a_ring_passes(loopcheck, runtime):
    report = loopcheck.json("run", "poll/message-from-job.cjs", "fs/rm-trips.cjs", "pool",
                            "--runtime", runtime("node-20.9.0"), "--repeat", 2)
    assert "io_uring" in report["setup"]
    report = loopcheck.json("run", "poll/message-from-job.cjs", "--repeat", 1,
                            "--runtime", "env UV_USE_IO_URING=0 " + runtime("node-20.9.0"))
    assert report["setup"]["io_uring"] is False and len(report["cases"][0]["allowed"]) == 1


@pytest.mark.parametrize("count, same_poll", [(31, False), (32, True), (33, True)])
def test_signals_are_read_in_batches_of_32(loopcheck, program, runtime, count, same_poll):
    path = program(f"""
        let first = true;
        process.on('SIGHUP', () => console.log('SIGHUP')).on('SIGUSR2', () => {{
          if (first) process.kill(process.pid, 'SIGHUP');
          if (first) setImmediate(() => setImmediate(() => {{}}) && console.log('immediate'));
          first = false;
        }});
        for (let i = 0; i < {count}; i++) process.kill(process.pid, 'SIGUSR2');
        setImmediate(() => {{}});
    """)
    order = lines("SIGHUP", "immediate") if same_poll else lines("immediate", "SIGHUP")
    assert outputs(loopcheck.json("oracle", path, "--node", 22)["outcomes"]) == [order]
    assert real_run(loopcheck, runtime("node-22"), path) == (order, 0)


@pytest.mark.plain_build
@pytest.mark.parametrize("count, same_poll", [(1000, False), (1024, True)])
def test_a_full_snapshot_of_descriptors_is_followed_by_another(loopcheck, program, count,
                                                               same_poll):
    path = program(f"""
        const open = (heard) =>
          require('dgram').createSocket('udp4').on('message', heard).bind(0, '127.0.0.1');
        const send = (to) => last.send('a', to.address().port, '127.0.0.1');
        let first = true;
        const last = open(() => console.log('late datagram'));
        const all = Array.from({{ length: {count} }}, () => open(() => {{
          if (first) send(last);
          if (first) setImmediate(() => setImmediate(process.exit) && console.log('immediate'));
          first = false;
        }}));
        setImmediate(() => all.forEach(send));
    """)
    order = ["late datagram", "immediate"] if same_poll else ["immediate", "late datagram"]
    assert outputs(loopcheck.json("oracle", path, "--node", 22)["outcomes"]) == [lines(*order)]
