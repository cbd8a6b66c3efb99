"""What ES modules see of a CommonJS file. The right answers come from real Node."""

import pytest

from differential import judge, profile_options, real_run

pytestmark = pytest.mark.plain_build

LIBRARIES = {
    "a renamed value": "const start = 1; module.exports = { run: start, start };",
    "a method": "module.exports = { run() {}, missed: 1 };",
    "a defined property": "Object.defineProperty(exports, 'run', { enumerable: true, value: 1 });",
    "a name in a comment": "// exports.a = 1\nObject.assign(exports, { a: 1 }); exports['b'] = 2;",
    "any name": "exports.café = 1; exports['a \"b\"'] = 2; exports['try'] = 3;",
    "an inherited name": "if (false) exports.toString = 1;",
    "a getter that throws":
        "Object.defineProperty(exports, 'a', { enumerable: true, get() { return missing.a; } });",
    "another file": "module.exports = require('./other.cjs');",
    "JSON": "module.exports = require('./data.json');",
    "one of Node's modules": "module.exports = require('path');",
    "nothing": "",
}
DESCRIBE = "for (const [name, value] of Object.entries(lib)) console.log(name, typeof value);"


@pytest.mark.parametrize("release", ["node-18", "node-22", "node-26"])
@pytest.mark.parametrize("name", LIBRARIES)
def test_namespace_is_exact(loopcheck, program, runtime, release, name):
    program(LIBRARIES[name], "lib.cjs")
    program("exports.one = 1; if (false) module.exports = require('./lib.cjs');", "other.cjs")
    program('{ "exports.a = 1": 1 }', "data.json")
    path = program(f"const lib = await import('./lib.cjs'); {DESCRIBE}", "app.mjs")
    output, _ = real_run(loopcheck, runtime(release), path)
    answer = loopcheck.json("oracle", path, *profile_options(loopcheck, runtime(release)))
    assert "default" in output
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == [output]


@pytest.mark.parametrize("release, expected", [("node-22", "allowed"), ("node-26", "undecided")])
@pytest.mark.parametrize("library", [
    "exports.a = 1; Object.defineProperty(exports, 'a', { get() { throw 1; } });",
    "module.exports = { other: require('./other.cjs') };",
    "Object.defineProperty(exports, 'a', { value: 1 }); Object.defineProperty(exports, 'a', {});",
    "module.exports = { get a() { return 1; } };",
])
def test_what_the_lexers_differ_on(loopcheck, program, runtime, release, expected, library):
    program(library, "lib.cjs")
    program("exports.one = 1;", "other.cjs")
    path = program(f"import * as lib from './lib.cjs'; {DESCRIBE}", "app.mjs")
    output, _ = real_run(loopcheck, runtime(release), path)
    answer = judge(loopcheck, path, output, *profile_options(loopcheck, runtime(release)))
    assert answer["answer"] == expected


@pytest.mark.parametrize("release, expected", [("node-18", "undecided"), ("node-22", "allowed")])
def test_an_export_named_then(loopcheck, program, runtime, release, expected):
    program("exports.then = (resolve) => resolve(1);", "lib.cjs")
    path = program("import('./lib.cjs').then(console.log, (error) => console.log(error.code));")
    output, _ = real_run(loopcheck, runtime(release), path)
    answer = judge(loopcheck, path, output, *profile_options(loopcheck, runtime(release)))
    assert answer["answer"] == expected
