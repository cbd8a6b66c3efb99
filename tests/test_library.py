"""Node's library on the oracle's bindings, against real Node."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

from differential import profile_options

PROGRAMS = sorted((Path(__file__).parent / "programs" / "library").iterdir())


@pytest.mark.parametrize("release", ["node-18", "node-20", "node-22", "node-24", "node-26"])
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_the_only_outcome_is_what_node_prints(loopcheck, runtime, path, release):
    def node(*arguments):
        command = [*shlex.split(runtime(release)), *map(os.fspath, arguments)]
        done = subprocess.run(command, env=loopcheck.environment(), capture_output=True, check=True)
        return done.stdout.decode()

    answer = loopcheck.json("oracle", path, *profile_options(loopcheck, runtime(release))[:2])
    assert [outcome["stdout"] for outcome in answer["outcomes"]] == [node(path)]


@pytest.mark.parametrize("source, reason", [
    ("console.log(new Error('x'))", "stack"),
    ("console.log({ timer: setTimeout(() => {}) })", "printing"),
    ("console.log(new Event('x'))", "time stamp"),
    ("console.log('%o', function () {})", "function"),
    ("console.log(require('util').inspect(new WeakSet(), true))", "weak collection"),
    ("class A {}; console.log(Object.setPrototypeOf(new A(), null))", "which class"),
    ("console.time(); console.timeEnd()", "duration"),
    ("try { require('assert')(0) } catch (error) { console.log(error.message) }", "assert.ok"),
    ("console.log(Buffer.allocUnsafe(1)[0])", "unfilled buffer"),
    ("console.log(Buffer.from('a').buffer.byteLength)", "pool"),
    ("console.log(Buffer.from('abc').subarray(1).offset)", "pool"),
    ("console.log(structuredClone(Buffer.from('a')).byteOffset)", "pool"),
    ("new ReadableStream({ type: 'bytes', start: (c) => c.enqueue(Buffer.from('a')) })",
     "small Buffer"),
    ("Object.hasOwn(setTimeout(() => {}), '_onTimeout')", "its own"),
    ("setTimeout(() => {})._idleTimeout = 5", "delay of a timer"),
    ("new URL('http://0x7f.1/')", "four decimal numbers"),
    ("new URL('http://xn--9ca.example/')", "international"),
    ("new TextDecoder('shift_jis')", "shift_jis"),
])
def test_what_only_a_real_run_knows_is_undecided(loopcheck, program, source, reason):
    answer = loopcheck.json("judge", program(source), "--node", 22, stdin="anything\n", code=3)
    assert reason in answer["reason"]


@pytest.mark.parametrize("source, status", [
    ("console.error(new Error('x'), setTimeout(() => {}), new Event('x'))", 0),
    ("try { require('assert')(0) } catch (error) { if (!error.generatedMessage) throw 1 }", 0),
    ("Buffer.allocUnsafe(4).fill(0)", 0),
    ("require('assert').deepStrictEqual([1], [2])", 1),
])
def test_what_never_reaches_standard_output_is_harmless(loopcheck, program, source, status):
    answer = loopcheck.json("oracle", program(f"console.log('start'); {source}"), "--node", 22)
    assert [(o["stdout"], o["exit"]) for o in answer["outcomes"]] == [("start\n", status)]


def test_only_printed_objects_may_be_reformatted(loopcheck, program):
    def judge(source, output, code):
        return loopcheck.json("judge", program(source), "--node", 22, stdin=output, code=code)

    assert judge("console.log(['a'])", '[ "a" ]\n', 0)["reformatted"]
    assert judge("console.log('[ %s ]', \"'a'\")", '[ "a" ]\n', 1)["answer"] == "forbidden"


@pytest.mark.parametrize("name, release", [
    ("assert-message.cjs", "node-18"), ("detected-module.js", "node-22"), ("proxy.cjs", "node-22"),
    ("meta-paths.mjs", "node-18"), ("meta-paths.mjs", "node-22"),
    ("silent-write.cjs", "node-18"), ("silent-write.cjs", "node-22"),
])
def test_node_is_on_the_expected_side_of_a_switch(loopcheck, runtime, name, release):
    path = Path(__file__).parent / "programs" / "switches" / name
    report = loopcheck.json("run", path, "--runtime", runtime(release), "--repeat", 1)
    assert report["cases"][0]["verdict"] == "agreement"
