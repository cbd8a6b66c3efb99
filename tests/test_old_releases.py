"""Where Node's library differed before Node 18, the oracle is exact or undecided."""

import pytest

from differential import answer, profile_options, real_run

CATCH = "try {{ {} }} catch (error) {{ console.log(error.{}); }}"
# A source, and the oracle's answers to the real outputs of Node 10, 14 and 18.
SOURCES = {
    "console.log('%cx', 'color: red')": "undecided allowed allowed",
    "console.log('%s', { a: 1 })": "undecided allowed allowed",
    "console.log('%s', BigInt(1))": "undecided allowed allowed",
    "console.log('%d', '-0')": "undecided allowed allowed",
    "console.log('%s %s %s %d %i %j', 'a', null, true, 1.5, '2.5', [1])": "allowed allowed allowed",
    CATCH.format("require('assert').equal(NaN, NaN)", "code"): "allowed allowed allowed",
    CATCH.format("require('assert').deepEqual([NaN], [NaN])", "code"): "allowed allowed allowed",
    CATCH.format("require('assert').fail()", "name"): "undecided allowed allowed",
    CATCH.format("require('path').join(1)", "code"): "allowed allowed allowed",
    CATCH.format("require('path').join(1)", "message"): "undecided allowed allowed",
    CATCH.format("setImmediate(1)", "code"): "undecided undecided allowed",
}


@pytest.mark.parametrize("source", SOURCES)
def test_real_output_is_never_forbidden(loopcheck, program, runtime, source):
    path = program(source)
    answers = []
    for command in map(runtime, ["node-10", "node-14", "node-18"]):
        output, code = real_run(loopcheck, command, path)
        answers.append(answer(loopcheck, path, output, *profile_options(loopcheck, command),
                              code=code))
    assert " ".join(answers) == SOURCES[source]
