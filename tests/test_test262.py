"""bench/test262, on a few tests that are written in test262's format."""

import subprocess

import pytest

HARNESS = {
    "assert.js": "function assert(value) { if (!value) throw new Test262Error('failed'); }",
    "sta.js": "function Test262Error(message) { this.message = message; }",
    "doneprintHandle.js": "function $DONE() { print('done'); }",
    "two.js": "function two() { return 2; }",
}
TESTS = {
    "built-ins/passes.js": "/*---\nincludes: [two.js]\n---*/ assert(two() === 2 && this.Array)",
    "built-ins/fails.js": "assert(false)",
    "built-ins/unmodelled.js": "Intl",
    "language/async.js": "/*---\nflags: [async]\n---*/ Promise.resolve().then($DONE)",
    "language/module.js": "/*---\nflags: [module]\n---*/"
                          "import { one } from './one_FIXTURE.js'; assert(one)",
    "language/one_FIXTURE.js": "export const one = 1;",
    "language/invalid.js":
        "/*---\nflags: [onlyStrict]\nnegative:\n  phase: parse\n---*/ var eval;",
}


@pytest.fixture
def bench(loopcheck, program, root, tmp_path):
    for name, source in HARNESS.items():
        program(source, f"checkout/harness/{name}")
    for name, source in TESTS.items():
        program(source, f"checkout/test/{name}")

    def run(*arguments, binary=loopcheck.binary):
        command = [root / "bench/test262", tmp_path / "checkout", *arguments, "--runtime",
                   "node-22", "--cache", tmp_path / "cache"]
        result = subprocess.run(command, env=loopcheck.environment({"LOOPCHECK": str(binary)}),
                                capture_output=True, text=True)
        return result.returncode, " ".join(result.stdout.split())

    return run


def test_each_test_is_counted_and_too_few_allowed_fail(bench):
    code, report = bench()
    assert code == 1
    assert "allowed 4 undecided 1 forbidden 0 rejected 0 fault 0 invalid 1 80.00%" in report
    assert "1 undecided: the global Intl" in report
    assert bench("--without", "built-ins/unmodelled")[0] == 0


def test_refusing_a_source_that_node_accepts_fails(bench, program):
    refuser = program("#!/bin/sh\nexit 2\n", "refuser")
    refuser.chmod(0o755)
    code, report = bench("language/", binary=refuser)
    assert code == 1 and "rejected 2 fault 0 invalid 1" in report
