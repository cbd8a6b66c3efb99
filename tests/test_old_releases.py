"""Where Node's library differed before Node 20, the oracle is exact or undecided."""

import pytest

from differential import answer, profile_options, real_run

pytestmark = pytest.mark.plain_build

CATCH = "try {{ {} }} catch (error) {{ console.log(error.{}); }}"
# The oracle's answers to the real outputs of Node 10, 14 and 18. All three run on one library.
ALLOWED = "allowed allowed allowed"
NOT_ON_10 = "undecided allowed allowed"
SOURCES = {
    "console.log('%cx', 'color: red')": NOT_ON_10,
    "console.log('%s', { a: 1 })": NOT_ON_10,
    "console.log('%s', BigInt(1))": NOT_ON_10,
    "console.log('%d', '-0')": NOT_ON_10,
    "console.log('%s %s %s %d %i %j', 'a', null, true, 1.5, '2.5', [1])": ALLOWED,
    CATCH.format("require('assert').equal(NaN, NaN)", "code"): NOT_ON_10,
    CATCH.format("require('assert').deepEqual([NaN], [NaN])", "code"): NOT_ON_10,
    CATCH.format("require('assert').fail()", "name"): NOT_ON_10,
    CATCH.format("require('path').join(1)", "code"): ALLOWED,
    CATCH.format("require('path').join(1)", "message"): NOT_ON_10,
    CATCH.format("setImmediate(1)", "code"): "undecided undecided allowed",
    CATCH.format("require('assert').equal(1)", "code"): NOT_ON_10,
    CATCH.format("require('assert').ok(0, 'mine')", "message"): ALLOWED,
    CATCH.format("new (require('events'))().setMaxListeners('a')", "code"): ALLOWED,
    CATCH.format("require('events').defaultMaxListeners = -1", "message"): ALLOWED,
    CATCH.format("require('assert').deepEqual(new Set([NaN]), new Set([NaN]))", "code"): ALLOWED,
    CATCH.format("require('assert').deepEqual(Float64Array.of(NaN), Float64Array.of(NaN))", "code"):
        ALLOWED,
    "try { require('path').join(1); } catch (e) { console.log(JSON.stringify(e)); }": NOT_ON_10,
    "console.log('a', -0, BigInt(1), Symbol('b'), null, undefined, () => {})": NOT_ON_10,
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
