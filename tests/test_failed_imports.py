"""Modules that throw, beside others that await. The right answers come from real Node."""

import pytest

from differential import judge, profile_options, real_run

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


@pytest.mark.parametrize("release", ["node-22", "node-26"])
@pytest.mark.parametrize("name", EXACT)
def test_outcome_is_exact(loopcheck, program, runtime, release, name):
    path = write(program, *EXACT[name])
    profile = profile_options(loopcheck, runtime(release))
    output, _ = real_run(loopcheck, runtime(release), path)
    outputs = output, output + "unhandled shared\n"
    answers = [judge(loopcheck, path, each, *profile)["answer"] for each in outputs]
    assert answers == ["allowed", "forbidden"]


@pytest.mark.parametrize("reason", DOUBTED)
def test_what_cannot_be_told_apart_is_undecided(loopcheck, program, runtime, reason):
    path = write(program, *DOUBTED[reason])
    output, _ = real_run(loopcheck, runtime("node-22"), path)
    answer = judge(loopcheck, path, output, *profile_options(loopcheck, runtime("node-22")))
    assert answer["answer"] == "undecided"
    assert reason in answer["reason"]
