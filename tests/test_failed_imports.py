"""Modules that throw, beside others that await. The right answers come from real Node."""

import pytest

from differential import judge, profile_options, real_run

pytestmark = pytest.mark.plain_build

WATCH = """
    globalThis.shared = new Error('shared');
    process.on('unhandledRejection', (error) => console.log('unhandled', error.message));
    process.on('uncaughtException', (error) => console.log('uncaught', error.message));
    globalThis.report = (error) => console.log('caught', error.message);
    globalThis.gate = new Promise((resolve) => { globalThis.open = resolve; });
"""
IMPORT = "await import('./a.mjs').catch(report);"
LATE = "import './slow.mjs'; throw shared;"

# The entry, and the other modules by name. Every program also has `slow`, which awaits.
EXACT = {
    "a late throw is caught": (IMPORT, {"a": LATE}),
    "a late throw ends the entry once": ("import './a.mjs';", {"a": LATE}),
    "a late throw deep in the graph": (IMPORT, {"a": "import './b.mjs'; await 0;", "b": LATE}),
    "a late throw that nothing catches": ("import('./a.mjs');", {"a": LATE}),
    "a rejection with the reason that is thrown late":
        (IMPORT, {"a": "import './slow.mjs'; Promise.reject(shared); throw shared;"}),
    "a rejection with the reason that is thrown after an await":
        (IMPORT, {"a": "import './slow.mjs'; await 0; Promise.reject(shared); throw shared;"}),
    "a rejection before a failure is met again":
        (IMPORT + "Promise.reject(shared);" + IMPORT, {"a": "throw shared;"}),
    "a finished await is shared":
        ("import './slow.mjs'; await import('./a.mjs'); await import('./b.mjs');",
         {name: f"import './slow.mjs'; console.log('{name}');" for name in "ab"}),
}

DOUBTED = {
    "beside the modules of a failed import": (IMPORT, {
        "a": "import './b.mjs'; import './c.mjs';",
        "b": LATE,
        "c": "import './slow.mjs'; throw new Error('dropped');",
    }),
    "a failed import is not modelled": (IMPORT, {
        "a": "import './fails.mjs'; import './b.mjs';",
        "fails": "import './a.mjs'; await 0; throw shared;",
        "b": "import './later.mjs'; throw new Error('dropped');",
        "later": "await new Promise((resolve) => setImmediate(resolve));",
    }),
    "one and the same value": (IMPORT + "await import('./b.mjs').catch(report);", {
        "a": "throw shared;",
        "b": "import './c.mjs'; import './a.mjs';",
        "c": "Promise.reject(shared);",
    }),
    "share a top-level await": (IMPORT + "await import('./last.mjs');", {
        "a": "import './first.mjs'; import './fails.mjs';",
        "fails": "await 0; throw shared;",
        "first": "import './gated.mjs'; console.log('first');",
        "gated": "await gate;",
        "opens": "setImmediate(open);",
        "last": "import './opens.mjs'; import './gated.mjs'; console.log('last');",
    }),
}


def write(program, entry, modules):
    for name, source in {"watch": WATCH, "slow": "await 0;", **modules}.items():
        program(source, f"{name}.mjs")
    return program(f"import './watch.mjs'; {entry}", "app.mjs")


def answers_on(loopcheck, node, path, extra):
    """For a real output, and for the same with a line that it cannot have."""
    profile = profile_options(loopcheck, node)
    output, _ = real_run(loopcheck, node, path)
    return [judge(loopcheck, path, each, *profile) for each in (output, output + extra)]


@pytest.mark.parametrize("release", ["node-22", "node-26"])
@pytest.mark.parametrize("name", EXACT)
def test_outcome_is_exact(loopcheck, program, runtime, release, name):
    path = write(program, *EXACT[name])
    answers = answers_on(loopcheck, runtime(release), path, "unhandled shared\n")
    assert [each["answer"] for each in answers] == ["allowed", "forbidden"]


@pytest.mark.parametrize("reason", DOUBTED)
def test_what_cannot_be_told_apart_is_undecided(loopcheck, program, runtime, reason):
    path = write(program, *DOUBTED[reason])
    output, _ = real_run(loopcheck, runtime("node-22"), path)
    answer = judge(loopcheck, path, output, *profile_options(loopcheck, runtime("node-22")))
    assert answer["answer"] == "undecided"
    assert reason in answer["reason"]


@pytest.mark.parametrize("release", ["node-18", "node-22"])
@pytest.mark.parametrize("entry", [
    "import './bad.cjs';",
    IMPORT,
    IMPORT + IMPORT,
    "for (const _ of [1, 2]) import('./a.mjs').catch(report);",
    "await import('./bad.cjs').catch(report);",
    IMPORT + "await new Promise((resolve) => setImmediate(resolve));" + IMPORT,
])
def test_commonjs_that_throws_is_exact(loopcheck, program, runtime, release, entry):
    program("console.log('bad'); throw shared;", "bad.cjs")
    path = write(program, entry, {"a": "import './bad.cjs';"})
    answers = answers_on(loopcheck, runtime(release), path, "unhandled shared\n")
    assert [each["answer"] for each in answers] == ["allowed", "forbidden"]


@pytest.mark.parametrize("reason, entry", [
    ("a second import", "await import('./bad.cjs').catch(report);" + IMPORT),
    ("after a failed require()", "import './requires.cjs'; import './bad.cjs';"),
])
def test_commonjs_that_threw_before_is_undecided(loopcheck, program, runtime, reason, entry):
    program("console.log('bad'); throw shared;", "bad.cjs")
    program("try { require('./bad.cjs'); } catch (error) { report(error); }", "requires.cjs")
    path = write(program, entry, {"a": "import './bad.cjs'; console.log('a');"})
    real, _ = answers_on(loopcheck, runtime("node-26"), path, "")
    assert real["answer"] == "undecided" and reason in real["reason"]


def test_a_file_that_another_import_is_reading_is_not_taken_for_read(loopcheck, program, runtime):
    entry = "for (const name of 'ab') import(`./${name}.mjs`).then(() => console.log(name));"
    path = write(program, entry, {"a": "import './b.mjs'; console.log('runs');", "b": ""})
    for answer in answers_on(loopcheck, runtime("node-18"), path, "more\n"):
        assert answer["answer"] != "forbidden"
    assert "two import() calls" in answer["reason"]


def test_nor_is_one_that_a_preload_shares_with_the_entry(loopcheck, program):
    path = write(program, "import './b.mjs';", {"a": "import './b.mjs';", "b": ""})
    answer = judge(loopcheck, path, "more\n", "--node", 18, "--flags", "--import ./a.mjs")
    assert answer["answer"] == "undecided" and "being read for another" in answer["reason"]
