"""Packages, JSON and the ways between the two loaders. The right answers come from real Node."""

import json

import pytest

from differential import judge, profile_options, real_run

pytestmark = pytest.mark.plain_build

RELEASES = ["node-18", "node-20", "node-22", "node-24", "node-26"]

MANIFESTS = {
    ".": {
        "name": "app",
        "exports": {"./own": "./own.cjs"},
        "imports": {"#own": "./own.cjs", "#lib/*": "./lib/*.cjs", "#plain": "plain",
                    "#hooks": {"browser": "./own.cjs", "node": "events"}, "#none": None},
    },
    "node_modules/dual": {"exports": {
        ".": {"types": "./x.d.ts", "node": {"import": "./a.mjs", "require": "./a.cjs"}},
        "./sync": {"module-sync": "./a.mjs", "default": "./a.cjs"},
        "./list": [{"browser": "./a.mjs"}, "./a.cjs"],
        "./later": {"node": {"browser": "./a.mjs"}, "default": "./a.cjs"},
        "./parts/*": "./lib/*.cjs",
        "./parts/*.js": "./lib/*.cjs",
        "./parts/deep/*": "./*.cjs",
        "./parts/private/*": None,
    }},
    "node_modules/sugar": {"exports": "./a.cjs", "main": "b.cjs"},
    "node_modules/@scope/name": {"main": "lib/start"},
    "node_modules/folder": {"main": "./lib"},
    "node_modules/typed": {"type": "module", "main": "index.js"},
    "store/linked": {"main": "a.cjs"},
}
COMMONJS = """own.cjs lib/a.cjs lib/index.js node_modules/plain/index.js node_modules/plain/more.js
    node_modules/dual/a.cjs node_modules/dual/lib/b.cjs node_modules/sugar/a.cjs
    node_modules/@scope/name/lib/start.js node_modules/folder/lib/index.js store/linked/a.cjs
    node_modules/outer/node_modules/plain/index.js node_modules/events/index.js""".split()
MODULES = ["node_modules/dual/a.mjs", "node_modules/typed/index.js"]

SPECIFIERS = """plain plain/more plain/more.js plain/none.js dual dual/sync dual/list dual/later
    dual/parts/b dual/parts/b.js dual/parts/deep/a dual/parts/private/b dual/a.cjs sugar sugar/a.cjs
    @scope/name folder folder/lib typed linked outer app/own app/other app #own #lib/a #plain #none
    #other absent @scope/absent ./absent.js ./lib ./lib/ ./lib/a.cjs ./absent/../own.cjs""".split()

# The wording of these is not known to the oracle.
REPORT = """
    const hinted = ['plain/more', 'folder/lib', './lib', './lib/', 'typed'];
    const report = (name, error) =>
      console.log(name, error.code, error.name, hinted.includes(name) || error.message);
"""
LOOPS = {
    "require.cjs": "console.log(name, require.resolve(name), require(name).file);",
    "import.mjs": "console.log(name, (await import(name)).file);",
    "resolve.mjs": "console.log(name, import.meta.resolve(name));",
}


@pytest.fixture
def packages(program, tmp_path):
    for directory, manifest in MANIFESTS.items():
        program(json.dumps(manifest), f"{directory}/package.json")
    for name in COMMONJS:
        program(f"exports.file = '{name}';", name)
    for name in MODULES:
        program(f"export const file = '{name}';", name)
    program("module.exports = require('plain');", "node_modules/outer/index.js")
    (tmp_path / "node_modules" / "linked").symlink_to("../store/linked")


def answers(loopcheck, node, path):
    """For the real output, and for the same with a line that it cannot have."""
    output, code = real_run(loopcheck, node, path)
    profile = profile_options(loopcheck, node)
    found = [judge(loopcheck, path, each, *profile, code=code) for each in (output, output + "x\n")]
    return [each["answer"] for each in found], f"{found}\n{output}"


def assert_exact(loopcheck, node, path):
    found, details = answers(loopcheck, node, path)
    assert found == ["allowed", "forbidden"], details


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("name", LOOPS)
def test_resolution_is_exact(loopcheck, program, runtime, packages, release, name):
    loop = f"try {{ {LOOPS[name]} }} catch (error) {{ report(name, error); }}"
    path = program(f"{REPORT} for (const name of {json.dumps(SPECIFIERS)}) {loop}", name)
    assert_exact(loopcheck, runtime(release), path)


FILES = {
    "data.json": '{ "list": [1] }',
    "named.mjs": "console.log('runs'); export const one = 1;",
    "default.mjs": "export default 1; export let two = 2; export const bump = () => two++;",
    "whole.mjs": "const whole = () => 3; export { whole as 'module.exports' };",
    "awaits.mjs": "console.log('awaits'); await 0;",
    "above.mjs": "import './named.mjs'; import './awaits.mjs';",
    "throws.mjs": "throw new Error('thrown');",
    "incomplete.mjs": "import './named.mjs'; import 'absent';",
    "jobs.mjs": "Promise.resolve().then(() => console.log('job')); import 'plain';",
    "asks.cjs": "require('absent');",
    "cycle.cjs": "console.log(require('./app.cjs').absent);",
    "patches.cjs": "require('path').sep = 'patched';",
    "passes.mjs": "export { argv } from 'node:process'; export * from 'node:path';",
}
ATTEMPT = """
    process.on('unhandledRejection', (error) => console.log('unhandled', error.code));
    const attempt = (name) => {
      try { return require(name); } catch (error) { return error.code ?? error.name; }
    };
"""
SCRIPTS = {
    "JSON": "console.log(require('./data'));",
    "namespaces": """for (const name of ['named', 'named', 'default', 'whole'])
        console.log(attempt(`./${name}.mjs`));""",
    "live bindings": "const it = attempt('./default.mjs'); it.bump?.(); console.log(it.two);",
    "top-level await": "console.log(attempt('./above.mjs'));",
    "a module that throws": "console.log(attempt('./throws.mjs'), attempt('./throws.mjs'));",
    "a module that lacks an import": "console.log(attempt('./incomplete.mjs'));",
    "no drain": "process.nextTick(console.log, 'tick'); attempt('./jobs.mjs'); console.log('end');",
    "require, then import": """const found = attempt('./named.mjs');
        import('./named.mjs').then((again) => console.log(found === again));""",
    "the stack of requires": """try { require('./asks.cjs'); }
        catch (error) { console.log(error.message, error.requireStack, Object.keys(error)); }""",
    "a cycle": "process.on('warning', (w) => console.log(w.message)); require('./cycle.cjs');",
    "getBuiltinModule": """for (const name of ['fs', 'node:fs', 'plain', 'test', 'node:absent'])
        console.log(process.getBuiltinModule?.(name)?.readFile === require('fs').readFile);""",
    "an import that is missing": """setImmediate(console.log, 'immediate');
        for (const name of ['absent']) import(name).catch((error) => console.log(error.code));""",
    "an import that lacks one": "import('./incomplete.mjs').catch((e) => console.log(e.message));",
    "a missing import that nothing catches": "import('absent');",
}
ENTRIES = {
    "JSON": """import data from './data.json' with { type: 'json' };
        import { createRequire } from 'module';
        const again = await import('./data.json', { with: { type: 'json' } });
        console.log(again, data === createRequire(import.meta.url)('./data.json'));""",
    "a missing import": "import './named.mjs'; import './absent.mjs';",
    "a built-in through imports": "import { once } from '#hooks'; console.log(typeof once);",
    "a real namespace": """/* */ import * as path from 'path'; import * as fs from 'fs';
        console.log(Object.keys(path), Object.keys(fs).length, typeof fs.promises, fs.absent);
        console.log(path === await import('node:path'));""",
    "a guarded namespace": """import * as all from 'process'; import * as os from 'os';
        console.log(all.argv.length, all.on, typeof all.default.on, os.EOL, 'EOL' in os);""",
    "re-exports": "import { argv, sep } from './passes.mjs'; console.log(argv.length, sep);",
    "bindings are copies": """import './patches.cjs'; import path, { sep } from 'path';
        import { syncBuiltinESMExports } from 'module';
        console.log(sep, path.sep); syncBuiltinESMExports(); console.log(sep);""",
    "import.meta": "console.log(import.meta.main, import.meta.dirname, import.meta.url);",
    "require within a module": """import { createRequire } from 'module'; import './named.mjs';
        try { console.log(createRequire(import.meta.url)('./named.mjs').one); }
        catch (error) { console.log(error.code); }""",
}
PROGRAMS = {f"{name} ({kind})": (start + source, f"app.{kind}")
            for kind, start, table in [("cjs", ATTEMPT, SCRIPTS), ("mjs", "", ENTRIES)]
            for name, source in table.items()}


@pytest.fixture
def files(program, packages):
    for name, source in FILES.items():
        program(source, name)


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("name", PROGRAMS)
def test_loading_is_exact(loopcheck, program, runtime, files, release, name):
    assert_exact(loopcheck, runtime(release), program(*PROGRAMS[name]))


@pytest.mark.parametrize("reason, source, name", [
    ("AsyncLocalStorage", "import { AsyncLocalStorage } from 'async_hooks';", "app.mjs"),
    ("os.release", "import * as os from 'os'; os.release;", "app.mjs"),
    ("wrong attributes", "import './data.json';", "app.mjs"),
    ("wrong attributes", "import './named.mjs'; import './named.mjs' with { type: 'json' };",
     "app.mjs"),
    ("being loaded", """import { createRequire } from 'module';
        createRequire(import.meta.url)('./app.mjs');""", "app.mjs"),
    ("just after an import()", "import('./named.mjs'); require('./named.mjs');", "app.cjs"),
    ("without a type", "export {}; process.on('warning', console.log);", "app.js"),
    ("the message", "try { require('./above.mjs'); } catch (e) { e.message; }", "app.cjs"),
])
def test_what_is_not_known_is_undecided(loopcheck, program, files, reason, source, name):
    answer = judge(loopcheck, program(source, name), "x\n", "--node", "26.10.0")
    assert answer["answer"] == "undecided" and reason in answer["reason"], answer


@pytest.mark.parametrize("options, env", [
    (["--flags", "--conditions browser"], {}),
    (["--flags", "--no-experimental-require-module"], {}),
    ([], {"NODE_PATH": "store/linked"}),
])
def test_a_setup_that_changes_resolution_is_undecided(loopcheck, program, packages, options, env):
    path = program("require('dual/list'); require('a.cjs');")
    answer = judge(loopcheck, path, "", "--node", "26.10.0", *options, env=env)
    assert answer["answer"] == "undecided"


@pytest.mark.parametrize("load", ["require('./own.cjs');", "await import('./own.cjs');"])
def test_a_file_that_the_run_removed_is_not_taken_for_missing(loopcheck, program, runtime, packages,
                                                              load):
    path = program(f"(async () => {{ {load} require('fs').unlinkSync('own.cjs'); }})();")
    found, details = answers(loopcheck, runtime("node-26"), path)
    assert "forbidden" not in found, details
