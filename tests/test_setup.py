"""Flags, arguments and the environment with which a program is started, and the disk it left."""

import subprocess

import pytest
from differential import answer, judge, lines, profile_options, real_run
from samples import TICK_FIRST, only_case, outputs, verdicts

REJECTS = """
    Promise.reject(new Error('x'));
    Promise.resolve().then(() => process.nextTick(() => console.log('tick')));
    setImmediate(() => console.log('alive'));
    process.on('exit', (code) => console.log('exit', code));
    process.on('warning', (warning) => console.log(warning.name));
"""
ON_REJECTION = "process.on('unhandledRejection', () => console.log('rejection'));"
ON_EXCEPTION = "process.on('uncaughtException', (error, origin) => console.log(origin));"

QUEUES_OF_EACH_KIND = """
    console.log('NAME');
    process.nextTick(() => console.log('NAME tick'));
    Promise.resolve().then(() => console.log('NAME job'));
    setImmediate(() => console.log('NAME immediate'));
"""


@pytest.mark.parametrize("mode", ["throw", "strict", "warn", "warn-with-error-code", "none"])
@pytest.mark.parametrize("name", ["node-18", "node-26"])
def test_each_mode_of_unhandled_rejections(loopcheck, program, runtime, name, mode):
    listeners = ["", ON_REJECTION, ON_EXCEPTION, ON_REJECTION + ON_EXCEPTION]
    paths = [program(REJECTS + text, f"{i}.cjs") for i, text in enumerate(listeners)]
    command = f"{runtime(name)} --unhandled-rejections={mode}"
    report = loopcheck.json("run", *paths, "--runtime", command, "--repeat", 1)
    assert set(verdicts(report).values()) == {"agreement"}
    assert report["setup"] == {"flags": [f"--unhandled-rejections={mode}"]}


@pytest.mark.parametrize("release, expected", [("22.3.0", "undecided"), ("22.22.3", "forbidden")])
def test_some_releases_abort_after_a_strict_rejection(loopcheck, program, release, expected):
    """Node 22.3.0 and 24.3.0 print both lines, and then exit with 1."""
    path = program("""process.on('uncaughtException', () => console.log('survived'));
        setImmediate(() => Promise.reject(1)); setImmediate(() => console.log('next'));""")
    options = "--node", release, "--flags", "--unhandled-rejections=strict"
    assert answer(loopcheck, path, "survived\nnext\n", *options, code=1) == expected


def test_the_command_line_outranks_node_options(loopcheck, program):
    path = program("Promise.reject(1); setImmediate(() => console.log('alive'))")
    env = {"NODE_OPTIONS": ' "--unhandled_rejections"  warn'}
    assert answer(loopcheck, path, "alive\n") == "forbidden"
    assert answer(loopcheck, path, "alive\n", env=env) == "allowed"
    assert answer(loopcheck, path, "", code=1, env=env) == "forbidden"
    assert answer(loopcheck, path, "", "--flags", "--unhandled-rejections=throw", code=1,
                  env=env) == "allowed"


@pytest.mark.parametrize("flags", [
    "--import node:os", "--import ./first.mjs", "--import=./second.cjs --import ./first.mjs",
    "--import ./waits.mjs"])
@pytest.mark.parametrize("name", ["node-18", "node-22", "node-26"])
def test_import_runs_first_and_changes_how_the_program_starts(loopcheck, program, runtime, name,
                                                              flags):
    for file in "first.mjs", "second.cjs", "main.cjs", "main.mjs":
        program(QUEUES_OF_EACH_KIND.replace("NAME", file), file)
    program("await new Promise((resolve) => setTimeout(resolve, 1)); console.log('a')", "waits.mjs")
    program(ON_EXCEPTION + "throw new Error('x')", "throws.cjs")
    # Node 18 loads several preloads side by side, which is not modelled.
    gate = "undecided" if name == "node-18" and flags.count("--import") > 1 else "pass"
    report = loopcheck("run", "main.cjs", "main.mjs", "throws.cjs", "--repeat", 1,
                       "--runtime", f"{runtime(name)} {flags}", "--format", "json").json()
    assert report["summary"][gate] == 3, report["cases"]


@pytest.mark.parametrize("preload", ["throw new Error('x')", "await new Promise(() => {})"])
def test_a_preload_that_does_not_finish_keeps_the_program_from_starting(loopcheck, program, runtime,
                                                                        preload):
    program(preload, "first.mjs")
    path, flag = program("console.log('main')"), "--import=./first.mjs"
    output, code = real_run(loopcheck, runtime("node-22"), flag, path)
    [outcome] = loopcheck.json("oracle", path, "--node", 22, "--flags", flag)["outcomes"]
    assert (outcome["stdout"], outcome["exit"]) == (output, code) and output == ""


@pytest.mark.parametrize("name", ["node-18", "node-22"])
def test_only_the_first_import_of_commonjs_waits_and_it_need_not_end_in_poll(loopcheck, program,
                                                                             runtime, name):
    program("", "a.cjs"), program("", "b.cjs")
    race = """
        setTimeout(() => console.log('timeout'), 1);
        setImmediate(() => console.log('immediate'));
        for (const end = Date.now() + 3; Date.now() < end;);"""
    paths = program("import './a.cjs';" + race, "static.mjs"), program(
        f"import('./a.cjs').then(() => {{ import('./b.cjs').then(() => {{ {race} }}) }})")
    assert loopcheck("run", *paths, "--runtime", runtime(name), "--repeat", 2).code == 0


def test_under_import_a_script_no_longer_has_its_ticks_first(loopcheck, program):
    path, flags = program(TICK_FIRST), ("--flags", "--import node:os")
    assert answer(loopcheck, path, lines("promise", "tick"), *flags) == "allowed"
    assert answer(loopcheck, path, lines("tick", "promise"), *flags) == "forbidden"


def test_arguments_reach_the_program(loopcheck, program, runtime):
    path = program("console.log(process.argv.slice(2), process.execArgv, process.env.COLOUR)")
    wrapper = program(f'COLOUR=red exec {runtime("node-22")} --no-warnings "$1" "a b" -x', "w.sh")
    report = loopcheck.json("run", path, "--runtime", f"sh {wrapper}", "--repeat", 1)
    expected = "[ 'a b', '-x' ] [ '--no-warnings' ] red\n"
    assert outputs(only_case(report)["allowed"]) == [expected]
    assert report["setup"] == {"flags": ["--no-warnings"], "arguments": ["a b", "-x"]}
    listing = loopcheck.json("oracle", path, "--args", "'a b' -x", "--flags=--no-warnings",
                             env={"COLOUR": "red"})
    assert outputs(listing["outcomes"]) == [expected] and listing["setup"] == report["setup"]


@pytest.mark.parametrize("flag, touched, file", [
    ("--expose-gc", "console.log(typeof gc)", "a.cjs"),
    ("--experimental-default-type=module", "console.log(typeof require)", "a.js"),
    ("--abort-on-uncaught-exception", "throw new Error('x')", "a.cjs"),
    ("--no-deprecation", "process.on('warning', () => {})", "a.cjs"),
    ("--disable-proto=delete", "console.log(typeof {}.__proto__)", "a.cjs"),
    ("--disallow-code-generation-from-strings", "console.log(eval('1'))", "a.cjs"),
])
def test_another_flag_leaves_undecided_what_it_touches(loopcheck, program, runtime, flag, touched,
                                                       file):
    paths = program(touched, file), program("setImmediate(() => console.log(1))", "b.mjs")
    report = loopcheck.json("run", *paths, "--runtime", f"{runtime('node-22')} {flag}",
                            "--repeat", 1, code=3)
    assert list(verdicts(report).values()) == ["undecided", "agreement"]
    assert f"the flag {flag.split('=')[0]} " in report["cases"][0]["reason"]


def test_an_unknown_flag_leaves_a_listing_incomplete(loopcheck, program):
    listing = loopcheck.json("oracle", program("console.log(1)"), "--flags=--novel", code=3)
    assert "--novel" in listing["reason"]


def test_harmless_flags_hide_no_violation_and_the_report_carries_them(loopcheck, program, runtime):
    preload = program("process.nextTick = queueMicrotask", "break it.cjs")
    env = {"NODE_OPTIONS": f'--max-old-space-size=512 --expose-gc -r "{preload}"'}
    result = loopcheck("run", program(TICK_FIRST), "--repeat", 1, "--runtime",
                       runtime("node-22") + " --no-warnings --jitless", env=env)
    assert result.code == 1 and "flags --no-warnings --jitless, NODE_OPTIONS=" in result.stdout
    reproduce = result.stdout.split("reproduce: ")[1].splitlines()[0]
    again = subprocess.run(reproduce, shell=True, cwd=loopcheck.directory, capture_output=True,
                           env=loopcheck.environment())
    assert again.returncode == 1


def test_the_matrix_tells_columns_apart_by_their_setup(loopcheck, program, runtime):
    path = program("for (const n of [1, 2, 3]) require('fs').stat('.', () => console.log(n))")
    columns = "--runtime", runtime("node-22"), "--runtime", "env UV_THREADPOOL_SIZE=2 " + runtime(
        "node-22")
    assert loopcheck.json("matrix", path, *columns, "--repeat", 1)["differences"] == [str(path)]


def test_blessing_does_not_depend_on_the_environment(loopcheck):
    env = {"UV_THREADPOOL_SIZE": "1", "NODE_OPTIONS": "--import node:os"}
    assert loopcheck("bless", "--check", "pool/any-order.cjs", env=env).code == 0


def test_argv_keeps_the_links_of_the_path_as_given(loopcheck, program, runtime, tmp_path):
    program("console.log(process.argv[1], __filename)", "real/app.js")
    (tmp_path / "link").symlink_to("real")
    output, _ = real_run(loopcheck, runtime("node-22"), "./link/app.js")
    assert "/link/app.js" in output and answer(loopcheck, "./link/app.js", output) == "allowed"
    assert answer(loopcheck, "real/app.js", output) == "forbidden"


@pytest.mark.parametrize("path", ["real/../link/app.js", "../{folder}/link/app.js"])
def test_argv_keeps_a_link_after_a_step_up(loopcheck, program, runtime, tmp_path, path):
    program("console.log(process.argv[1])", "real/app.js")
    (tmp_path / "link").symlink_to("real")
    path = path.format(folder=tmp_path.name)
    output, _ = real_run(loopcheck, runtime("node-22"), path)
    assert "/link/app.js" in output and answer(loopcheck, path, output) == "allowed"


def test_colours_get_a_hint(loopcheck, program, runtime):
    path, env = program("console.log(1)"), {"FORCE_COLOR": "1"}
    output, _ = real_run(loopcheck, runtime("node-22"), path, env=env)
    assert "colour codes" in judge(loopcheck, path, output)["damage"]
    assert judge(loopcheck, path, output, env=env)["answer"] == "allowed"


CHANGES_WHAT_IT_FOUND = [
    "fs.mkdir('out', (error) => console.log(error ? error.code : 'made'))",
    "if (!fs.existsSync('out')) { fs.mkdirSync('out'); console.log('made'); }",
    "console.log(fs.mkdirSync('a/b', { recursive: true }) === undefined)",
    "if (fs.existsSync('data')) { fs.unlinkSync('data'); console.log('removed'); }",
    "fs.rename('data', 'moved', (error) => console.log(error?.code))",
    "console.log(fs.readFileSync('data', 'utf8')); setTimeout(fs.writeFileSync, 1, 'data', 'new')",
    "fs.appendFileSync('log', 'a'); console.log(fs.statSync('log').size)",
    "console.log(fs.readdirSync('.').length); fs.writeFileSync('new', '')",
    "const t = `${fs.readFileSync('data')}`; if (t === 'old') fs.writeFileSync('data', 'new'); "
    "console.log(t)",
    "console.log(require('./n.json')); fs.writeFileSync('n.json', '2')",
    "console.log(`${fs.readFileSync('data')}`); setTimeout(fs['write' + 'File'], 1, 'data', '', "
    "() => {})",
]


@pytest.mark.parametrize("source", CHANGES_WHAT_IT_FOUND)
def test_judge_does_not_trust_what_the_run_may_have_left(loopcheck, program, runtime, source):
    program("old", "data"), program("1", "n.json")
    path = program("const fs = require('fs');" + source)
    output, code = real_run(loopcheck, runtime("node-22"), path)
    assert "the run may have changed" in judge(loopcheck, path, output, code=code)["reason"]


@pytest.mark.parametrize("source", [
    "console.log(fs.readFileSync('data', 'utf8'), fs.existsSync('missing'))",
    "fs.writeFileSync('data', 'new'); console.log(fs.readFileSync('data', 'utf8'))",
    "fs.writeFileSync('new', ''); fs.unlink('new', (error) => console.log(error))",
    "console.log(fs.existsSync('missing')); fs.writeFileSync('new', '')",
    "const d = fs.mkdtempSync('t'); fs.mkdir(`${d}/out`, (error) => console.log(error))",
])
def test_judge_still_forbids_where_the_run_left_no_doubt(loopcheck, program, runtime, source):
    path = program("const fs = require('fs');" + source)
    program("old", "data")
    output, _ = real_run(loopcheck, runtime("node-22"), path)
    options = profile_options(loopcheck, runtime("node-22"))
    assert answer(loopcheck, path, output, *options) == "allowed"
    assert answer(loopcheck, path, "wrong\n", *options) == "forbidden"
