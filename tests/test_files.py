"""Files, pool jobs, ports, signals and children in the oracle, against real Node."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from differential import profile_options

PROGRAMS = sorted((Path(__file__).parent / "programs" / "files").iterdir())
MODULES = """
const children = require('child_process'), crypto = require('crypto'), fs = require('fs');
const zlib = require('zlib'), log = console.log;
"""


def outputs(loopcheck, path, node=22):
    answer = loopcheck.json("oracle", path, "--node", node)
    return {outcome["stdout"].strip() for outcome in answer["outcomes"]}


@pytest.mark.parametrize("release", ["node-18", "node-22", "node-26"])
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_the_only_calm_outcome_is_what_node_prints(loopcheck, runtime, tmp_path_factory, path,
                                                   release):
    def node(*arguments):
        return subprocess.check_output([*shlex.split(runtime(release)), *arguments], text=True,
                                       env=loopcheck.environment(),
                                       cwd=tmp_path_factory.mktemp("real")).strip()

    version = profile_options(loopcheck, runtime(release))[1]
    assert outputs(loopcheck, path, version) == {node(path)}


# Counts the polls that a call needs, and gives the pool time to finish a trip before each.
COUNT_TRIPS = MODULES + """
fs.mkdirSync('tree/branch', { recursive: true });
fs.writeFileSync('tree/branch/leaf', '');
fs.writeFileSync('file', 'text');
let polls = 0;
const done = () => { log(polls); process.exit(); };
function turn() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
  if (++polls < 1000) setImmediate(turn);
}
setImmediate(() => { %s; turn(); });
"""


@pytest.mark.parametrize("call, trips", [
    ("fs.readFile('missing', done)", 1),
    ("fs.readFile('tree', done)", 4),
    ("fs.promises.readFile('tree/branch/leaf').then(done)", 4),
    ("fs.appendFile('file', '', done)", 3),
    ("fs.promises.writeFile('file', Buffer.alloc(600000)).then(done)", 4),
    ("fs.truncate('file', done)", 3),
    ("fs.rm('missing', { force: true }, done)", 2),
    ("fs.promises.rm('tree', { recursive: true }).then(done)", 11),
    ("fs.mkdir('a/b/c', { recursive: true }, done)", 5),
    ("fs.copyFile('file', 'copy', done)", 1),
    ("zlib.inflate(zlib.deflateSync(Buffer.alloc(16384)), done)", 3),
])
def test_a_call_takes_its_trips_and_no_fewer(loopcheck, runtime, program, tmp_path_factory, call,
                                             trips):
    path = program(COUNT_TRIPS % call)
    real = subprocess.check_output([*shlex.split(runtime("node-22")), path],
                                   env=loopcheck.environment(), cwd=tmp_path_factory.mktemp("real"))
    assert int(real) >= trips
    loopcheck.json("judge", path, "--node", 22, stdin=f"{trips}\n")
    # The spin is cut short here, since each of its turns would have to be ruled out.
    short = program((COUNT_TRIPS % call).replace("< 1000", "< 15"), "short.cjs")
    loopcheck.json("judge", short, "--node", 22, stdin=f"{trips - 1}\n", code=1)


@pytest.mark.parametrize("source, node, expected", [
    ("fs.writeFile('f', 'new', () => {}); log(`[${fs.readFileSync('f')}]`)", 22, {"[old]", "[]"}),
    ("fs.writeFile('f', 'new', () => {}); log(`[${fs.readFileSync('f')}]`)", 26,
     {"[old]", "[]", "[new]"}),
    ("fs.writeFile('f', 'new', () => {}); fs.readFile('f', (e, text) => log(`[${text}]`))", 22,
     {"[old]", "[]", "[new]"}),
    ("for (const text of 'ab') fs.appendFile('f', text, () => {});"
     "process.on('exit', () => log(`${fs.readFileSync('f')}`))", 22, {"oldab", "oldba"}),
    ("fs.writeFile('g', 'new', () => {}); log(`${fs.readFileSync('f')}`)", 22, {"old"}),
    ("fs.open('f', (e, fd) => { fs.close(fd); fs.fstat(fd, (error) => log(error?.code)) })", 22,
     {"EBADF", "undefined"}),
])
def test_a_race_gives_every_interleaving_and_no_more(loopcheck, program, source, node, expected):
    program("old", "f")
    assert outputs(loopcheck, program(MODULES + source), node) == expected


@pytest.mark.parametrize("source, reason", [
    ("log(crypto.pbkdf2Sync('a', 'b', 1, 4, 'sha1').toString('hex') === '00')", "derived key"),
    ("log(crypto.randomBytes(4).equals(crypto.randomBytes(4)))", "random value"),
    ("log(crypto.randomInt(3) % 2)", "random value"),
    ("log(fs.openSync(__filename))", "file descriptor"),
    ("log(fs.mkdtempSync('x'))", "temporary directory"),
    ("log(fs.statSync('.').mtimeMs > 0)", "mtimeMs"),
    ("log(fs.readFileSync('/proc/self/stat').length)", "/proc/self"),
    ("const b = Buffer.alloc(1); fs.read(fs.openSync(__filename), b, () => {}); log(b[0])",
     "a read is filling"),
    ("const b = Buffer.alloc(1); fs.writeFile('f', b, () => {}); b[0] = 1", "being written"),
    ("fs.readFile('app.cjs', () => log('read')); fs.unlinkSync('app.cjs')", "cuts a file call"),
    ("fs.watch('.'); fs.writeFileSync('f', '')", "watched file"),
    ("fs.writeFileSync('made.cjs', ''); try { require('./made.cjs') } catch {}", "has changed"),
    ("log(fs.statSync('.', { bigint: true }).ino)", "fs.Stats.ino"),
    ("log(fs.statSync('.').size)", "fs.Stats.size"),
    ("log(fs.statSync(__filename))", "a description of a file"),
    ("log(fs.opendirSync('.').readSync().name)", "order of a directory's entries"),
    ("const a = fs.openSync('.'); fs.closeSync(a); log(a === fs.openSync('.'))", "file descriptor"),
    ("fs.open('.', (e, a) => log(a < b)); const b = fs.openSync('.')", "file descriptor"),
    ("const { close } = fs; fs.writeFile('f', '', () => {}); fs.close = log;"
     "setImmediate(() => { fs.close = close; })", "in flight"),
    ("children.spawn(process.execPath)", "really starts"),
    ("children.fork('child.js')", "really starts"),
    ("try { new (require('worker_threads').Worker)('x') } catch {}", "worker thread"),
    ("children.spawn('sh')", "really starts"),
    ("process.on('SIGCHLD', log); children.spawn('./missing')", "SIGCHLD"),
    ("process.kill(process.pid, 'SIGTERM')", "without a listener"),
])
def test_what_is_not_modelled_is_undecided(loopcheck, program, source, reason):
    answer = loopcheck.json("judge", program(MODULES + source), "--node", 22, stdin="?\n", code=3)
    assert reason in answer["reason"]


# Each replaces something that the library calls between trips, by a function that does the same.
SAME_BUT_SEEN = """
const emitter = require('events').prototype;
for (const [owner, name] of [[Buffer, 'allocUnsafeSlow'], [fs, 'lstat'], [emitter, 'emit']]) {
  const real = owner[name];
  owner[name] = function (...args) { return real.apply(this, args); };
}
"""


def with_and_without_shortcuts(loopcheck, program, source, node):
    source += ";(function turn(n) { log(n); if (n < 9) setImmediate(turn, n + 1); })(1)"
    return [outputs(loopcheck, program(MODULES + before + source), node)
            for before in ("", SAME_BUT_SEEN)]


@pytest.mark.parametrize("node", [18, 22, 26])
@pytest.mark.parametrize("source", [
    "fs.readFile('f', 'utf8', (e, text) => log(text))",
    "fs.readFile('.', (error) => log(error.message))",
    "fs.promises.readFile('f', 'hex').then(log)",
    "fs.promises.writeFile('f', 'x', { flag: 'r' }).catch((error) => log(error.message))",
    "fs.promises.appendFile('f', 'new'); fs.readFile('f', (e, text) => log(`[${text}]`))",
    "fs.mkdirSync('d/e', { recursive: true }); fs.writeFileSync('d/f', '');"
    "fs.rm('d', { recursive: true }, log)",
])
def test_trips_booked_together_give_the_outcomes_of_single_ones(loopcheck, program, source, node):
    program("old", "f")
    together, single = with_and_without_shortcuts(loopcheck, program, source, node)
    assert together == single


@pytest.mark.parametrize("node", [18, 22, 26])
def test_trips_booked_together_lose_no_outcome_of_a_race(loopcheck, program, node):
    # They gain some, since a call may then be made before the poll in which its trip would begin.
    program("old", "f")
    source = "fs.writeFile('f', 'new', log); fs.promises.readFile('f', 'utf8').then(log)"
    together, single = with_and_without_shortcuts(loopcheck, program, source, node)
    assert together >= single


@pytest.mark.parametrize("source", [
    "log(Buffer.from(zlib.gzipSync('a'))[0])",
    "const b = new ArrayBuffer(1); new MessageChannel().port1.postMessage(0, [b]);"
    "log(b.byteLength)",
    "log(fs.statSync(__filename, { bigint: true }).size > 0n, typeof fs.symlink)",
])
def test_a_value_is_the_one_that_node_prints(loopcheck, program, runtime, source):
    path = program(MODULES + source)
    real = subprocess.check_output([*shlex.split(runtime("node-22")), path], text=True,
                                   env=loopcheck.environment())
    assert outputs(loopcheck, path) == {real.strip()}


def test_the_order_in_which_files_are_made_does_not_multiply_states(loopcheck, program):
    source = "let n = 11; for (let i = 0; i < 11; i++) fs.mkdir(`d${i}`, () => --n || log('done'))"
    assert outputs(loopcheck, program(MODULES + source)) == {"done"}


def test_the_removal_of_a_link_races_with_a_listing(loopcheck, program):
    source = """
    fs.mkdirSync('d'); fs.symlinkSync(__filename, 'd/link');
    fs.unlink('d/link', () => {}); log(fs.readdirSync('d').length);
    """
    assert outputs(loopcheck, program(MODULES + source)) == {"0", "1"}


def test_links_and_names_in_any_script_are_read_from_the_real_disk(loopcheck, program, tmp_path):
    program("text", "données/файл один")
    (tmp_path / "link").symlink_to("données")
    source = """
    fs.appendFileSync('link/файл один', '!');
    log(fs.lstatSync('link').isSymbolicLink(), `${fs.readFileSync('données/файл один')}`);
    """
    assert outputs(loopcheck, program(MODULES + source)) == {"true text!"}


MEDDLERS = [
    ("""fs.writeFileSync('new', 'x'); fs.appendFile('kept/file', 'x', () => {
          fs.renameSync('kept', 'moved'); fs.mkdtempSync('made');
          fs.rm('moved', { recursive: true }, () => fs.createWriteStream('log').end('x'));
        });""", 0),
    ("""const net = require('net');
        for (const place of [{ path: 'socket' }, { host: '127.0.0.1', port: 0 }]) {
          const server = net.createServer((socket) => { socket.end(); server.close(); });
          server.listen(place, () => net.connect({ ...place, port: server.address().port }));
        }
        const udp = require('dgram').createSocket('udp4').bind(0, '127.0.0.1', () => udp.close());
     """, 0),
    ("process.on('SIGUSR2', () => {}); process.kill(process.pid, 'SIGUSR2')", 0),
    ("children.execSync('touch touched')", 3),
    ("children.spawn('touch', ['touched'])", 3),
]

# The system calls by which a process could reach a socket, another process or a file's contents.
TRACED = "%network,%file,kill,ftruncate,fchmod"
HARMLESS = {"access", "faccessat", "faccessat2", "getcwd", "lstat", "newfstatat", "readlink",
            "readlinkat", "stat", "statx"}


@pytest.mark.parametrize("source, code", MEDDLERS,
                         ids=["files", "sockets", "signal", "shell", "child"])
def test_the_oracle_is_inert(loopcheck, program, tmp_path, tmp_path_factory, source, code):
    def snapshot():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    program("contents", "kept/file")
    path = program(MODULES + source)
    before = snapshot()
    assert shutil.which("strace"), "strace is missing; scripts/test installs it"
    traces = tmp_path_factory.mktemp("traces")
    command = ["strace", "-qq", "-ff", "-e", f"trace={TRACED}", "-e", "signal=none", "-o",
               traces / "process", loopcheck.binary, "oracle", path, "--node", "22"]
    # LeakSanitizer cannot work under a tracer.
    environment = loopcheck.environment({"ASAN_OPTIONS": "detect_leaks=0"})
    assert subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True,
                          check=False).returncode == code
    assert snapshot() == before

    # The command line starts the oracle as a child of its own, which is all that may be started.
    logs = [trace.read_text().splitlines() for trace in traces.iterdir()]
    parents = [log for log in logs if log and log[0].startswith("execve")]
    below = [line for log in logs if log not in parents for line in log]
    assert len(parents) == 1
    assert any(str(path) in line for line in below)
    for line in below:
        call = line.split("(")[0]
        reads = call in ("open", "openat") and "O_RDONLY" in line and "O_CREAT" not in line
        assert reads or call in HARMLESS or '"/dev/null"' in line, line


WAIT = "for (const end = Date.now() + 20; Date.now() < end;);"
SERVER = "require('net').createServer().on('error', (error) => log(error.code))"


@pytest.mark.parametrize("source, expected", [
    (f"fs.mkdir('d', () => {{}}); const server = {SERVER};"
     "server.listen('d/s', () => (log('up'), server.close()));", {"up", "EACCES"}),
    (f"fs.writeFileSync('s', ''); fs.unlink('s', () => {{}}); const server = {SERVER};"
     "server.listen('s', () => (log('up'), server.close()));", {"up", "EADDRINUSE"}),
    (f"const server = {SERVER}.listen('s'); fs.stat('s', (error) => log(`${{error?.code}}`));"
     "server.close();", {"undefined", "ENOENT"}),
])
def test_the_path_of_a_socket_races_with_jobs(loopcheck, program, source, expected):
    assert outputs(loopcheck, program(MODULES + source)) == expected


@pytest.mark.parametrize("change", [
    "fs.symlinkSync('two', 'new'); fs.renameSync('new', 'current');",
    f"fs.writeFile('one/part.js', 'module.exports = 2', () => {{}}); {WAIT}",
    f"fs.unlink('one/part.js', () => {{}}); {WAIT}",
])
def test_loading_what_may_have_changed_is_undecided(loopcheck, program, tmp_path, change):
    program("module.exports = 1", "one/part.js")
    program("module.exports = 2", "two/part.js")
    (tmp_path / "current").symlink_to("one")
    path = program(f"{MODULES} {change} log(require('./current/part'));")
    answer = loopcheck.json("judge", path, "--node", 22, stdin="2\n", code=3)
    assert "which the program has changed" in answer["reason"]


@pytest.mark.parametrize("source, node, reason", [
    ("fs.promises.open(__filename).then((file) => file.readableWebStream())", 20,
     "FileHandle.onread"),
    (f"{SERVER}.listen('new/')", 22, 'ends in "/"'),
    ("fs.realpathSync.native('./'.repeat(2100))", 22, "so long a path"),
])
def test_a_rare_call_is_undecided_rather_than_an_error(loopcheck, program, source, node, reason):
    answer = loopcheck.json("oracle", program(MODULES + source), "--node", node, code=3)
    assert reason in answer["reason"]
