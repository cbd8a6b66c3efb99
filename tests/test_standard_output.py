"""What a full pipe does to a program's output, and how far a printed object may differ."""

import shlex

import pytest
from differential import answer, judge, lines
from samples import only_case

MANY_LINES = "for (let i = 0; i < 5000; i++) console.log('line', i, 'of the report');"
REPORT = lines(*(f"line {i} of the report" for i in range(5000)))
FILL = "process.stdout.write('x'.repeat(200000) + '\\n'%s);"
FILLING = "x" * 200000 + "\n"


@pytest.fixture
def slow_reader(program, runtime):
    """A runtime whose output is read only once the program has ended, or a second has passed."""

    def command(name):
        script = f"""
            case "$1" in */probe.cjs) {runtime(name)} "$1" | cat; exit ;; esac
            set -o pipefail
            {runtime(name)} "$1" | (sleep 1; cat)"""
        return shlex.join(["bash", str(program(script, "slow.sh"))])

    return command


@pytest.mark.parametrize("ending, code", [
    ("process.exit(0)", 0), ("throw new Error('x')", 1), ("setImmediate(process.exit, 3)", 3)])
def test_a_sudden_end_may_cut_what_the_pipe_has_no_room_for(loopcheck, program, ending, code):
    path = program(MANY_LINES + ending)
    cut = judge(loopcheck, path, REPORT[:65346], code=code)
    assert (cut["answer"], cut["cut_short"], cut["calm"]) == ("allowed", True, False)
    assert judge(loopcheck, path, REPORT, code=code)["calm"]
    for wrong in REPORT[:50000], REPORT[:70000] + "x", REPORT.replace("line 4000", "line 4001"):
        assert answer(loopcheck, path, wrong, code=code) == "forbidden"
    assert answer(loopcheck, path, REPORT[:65346], code=9) == "forbidden"


def test_nothing_is_cut_that_the_loop_waited_for(loopcheck, program):
    assert answer(loopcheck, program(MANY_LINES), REPORT[:65346]) == "forbidden"
    path = program(FILL % ", () => process.exit()")
    assert answer(loopcheck, path, FILLING[:65536]) == "forbidden"
    path = program(MANY_LINES + "process.on('exit', () => console.log('last'))")
    assert answer(loopcheck, path, REPORT) == "allowed"
    assert answer(loopcheck, path, REPORT[:-5]) == "forbidden"


def test_a_listing_at_any_lag_says_that_it_lacks_the_cut_outputs(loopcheck, program):
    path = program(MANY_LINES + "process.exit()")
    assert len(loopcheck.json("oracle", path)["outcomes"]) == 1
    assert "slow reader" in loopcheck.json("oracle", path, "--max-lag", "none", code=3)["reason"]


def test_a_full_pipe_delays_the_callback_of_a_write(loopcheck, program):
    rest = "process.stdout.write('', () => console.log('flushed')); setImmediate(console.log, 'a')"
    path = program(FILL % "" + rest)
    assert judge(loopcheck, path, FILLING + lines("flushed", "a"))["calm"]
    assert judge(loopcheck, path, FILLING + lines("a", "flushed"))["calm"] is False
    assert answer(loopcheck, path, FILLING + lines("a")) == "forbidden"
    assert answer(loopcheck, program(rest), lines("a", "flushed")) == "forbidden"


def test_real_node_is_not_blamed_for_a_slow_reader(loopcheck, program, slow_reader):
    sources = {
        "exit": (MANY_LINES + "process.exit()", 0),
        "large": ("console.log('x'.repeat(1 << 20)); process.exit()", 0),
        "callback": (FILL % ", () => console.log('done')" + "setImmediate(console.log, 'a')", 0),
        "result": (MANY_LINES + "console.log(process.stdout.write('a'))", 3),
        "drain": (MANY_LINES + "process.stdout.on('drain', () => console.log('drain'))", 3),
        "length": (MANY_LINES + "console.log(process.stdout.writableLength > 0)", 3),
        "whole": ("console.log(process.stdout.write('x'.repeat(70000)))", 3),
        "corked": ("const { stdout } = process;" + MANY_LINES + "stdout.cork();"
                   "console.log(stdout.write('a')); stdout.uncork()", 3),
        "end": (MANY_LINES + "process.stdout.end(() => process.exitCode = 7);"
                "setImmediate(() => process.exitCode = 8)", 3),
        "blocking": ("process.stdout._handle.setBlocking(true);" + MANY_LINES +
                     "console.log(process.stdout.write('a')); process.exit()", 0),
        "unref": (MANY_LINES + "setTimeout(console.log, 200, 'late').unref()", 3),
        "buffer": (MANY_LINES + "const b = Buffer.from('a'); process.stdout.write(b); b[0]++", 3),
        "sync": (MANY_LINES + "try { require('fs').writeSync(1, 'x'.repeat(999)) } catch {}", 3),
    }
    paths = [program(source, f"{name}.cjs") for name, (source, _) in sources.items()]
    report = loopcheck.json("run", *paths, "--runtime", slow_reader("node-22"), "--repeat", 1,
                            "--jobs", 8, code=3)
    gates = {case["name"].split("/")[-1]: case["gate"] for case in report["cases"]}
    for name, (_, worst) in sources.items():
        assert gates[f"{name}.cjs"] in ("pass", "undecided" if worst else "pass"), name


def test_the_runners_own_pipe_is_large_enough_to_blame_a_cut(loopcheck, program, runtime):
    preload = program("const { log } = console; let n = 0; "
                      "console.log = (...all) => n++ < 4000 && log(...all)", "drops.cjs")
    report = loopcheck.json("run", program(MANY_LINES + "process.exit()"), "--repeat", 1,
                            "--runtime", f"{runtime('node-22')} -r {preload}", code=1)
    assert only_case(report)["verdict"] == "violation"


@pytest.mark.parametrize("name", ["node-10", "node-18", "node-26"])
def test_a_large_write_that_fits(loopcheck, program, runtime, name):
    path = program("""
        process.stdout.on('drain', () => console.log('drain'));
        const result = process.stdout.write('x'.repeat(20000), () => console.log('written'));
        process.nextTick(() => console.log('tick', result));
    """)
    assert loopcheck("run", path, "--runtime", runtime(name), "--repeat", 1).code == 0


@pytest.mark.parametrize("name", ["node-18", "node-22", "node-26"])
@pytest.mark.parametrize("source", [
    "stdout.on('error', ({ code }) => process.exitCode = code.length).end('a');"
    "stdout.once('close', () => stdout.write('b'))",
    "stdout.cork(); stdout.write('610a', 'hex', () => console.log('written'));"
    "console.log(stdout.writableLength); setImmediate(() => stdout.uncork())",
    "require('stream').Readable.from(['a', 'b']).on('end', () => console.log('c')).pipe(stdout)",
], ids=["end", "cork", "pipe"])
def test_standard_output_is_a_socket(loopcheck, program, runtime, name, source):
    path = program("console.log('first');"
                   f"setImmediate(() => {{ const {{ stdout }} = process; {source} }})")
    report = loopcheck.json("run", path, "--runtime", runtime(name), "--repeat", 1)
    assert only_case(report)["verdict"] == "agreement"


def test_only_the_objects_of_a_line_may_be_laid_out_differently(loopcheck, program):
    path = program("console.log('a, b: %O', ['c,', '1'], '\"d\"', { e: '' })")
    assert judge(loopcheck, path, 'a, b: ["c,", "1"] "d" {\n  e: "",\n}\n')["reformatted"]
    for wrong in ("a b [ 'c,', '1' ] \"d\" { e: '' }", "a, b: [ 'c,', '1' ] 'd' { e: '' }",
                  "a, b: [ 'c,1' ] \"d\" { e: '' }", "a, b: [ 'c,', 1 ] \"d\" { e: '' }",
                  "a, b: [ 'c,', '1' ] \"d\" { e: }"):
        assert answer(loopcheck, path, wrong + "\n") == "forbidden", wrong
