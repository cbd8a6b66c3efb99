"""A release whose library the oracle lacks is judged by the libraries around it."""

import pytest

from differential import answer, judge

pytestmark = pytest.mark.plain_build

# Node 18 and 20 buffer 16 KiB, and later releases 64.
MARK = "console.log(new (require('stream').Writable)().writableHighWaterMark);"
# Node 18's agent closes each connection, and later ones keep it.
AGENT = "console.log(require('http').globalAgent.keepAlive);"
PLAIN = "setImmediate(() => console.log('b')); console.log('a');"


@pytest.mark.parametrize("source, release, output, expected", [
    (MARK, "20.20.2", "65536\n", "forbidden"),
    (MARK, "22.22.3", "16384\n", "forbidden"),
    (MARK, "22.12.0", "16384\n", "allowed"),
    (MARK, "22.12.0", "65536\n", "allowed"),
    (MARK, "22.12.0", "32768\n", "undecided"),
    (MARK, "26.1.0", "16384\n", "forbidden"),
    (MARK, "any", "16384\n", "allowed"),
    (MARK, "any", "32768\n", "forbidden"),
    (AGENT, "22.22.3", "false\n", "forbidden"),
    (AGENT, "22.3.0", "false\n", "undecided"),
    (AGENT, "22.3.0", "true\n", "allowed"),
    (PLAIN, "22.3.0", "b\na\n", "forbidden"),
    (PLAIN, "19.9.0", "b\na\n", "forbidden"),
    (PLAIN, "14.20.1", "b\na\n", "forbidden"),
])
def test_an_output_is_forbidden_only_if_all_forbid_it_alike(loopcheck, program, source, release,
                                                            output, expected):
    assert answer(loopcheck, program(source), output, "--node", release) == expected


def test_a_listing_says_what_is_uncertain(loopcheck, program):
    listing = loopcheck.json("oracle", program(MARK), "--node", "22.12.0", code=3)
    assert listing["inexact"]
    assert [(each["stdout"], each["uncertain"]) for each in listing["outcomes"]] == [
        ("16384\n", True), ("65536\n", True)]
    assert loopcheck.json("oracle", program(PLAIN), "--node", "22.12.0")["complete"]


@pytest.mark.parametrize("old, new, code", [
    ("20.20.2", "22.22.3", 1), ("20.9.0", "26.1.0", 1), ("22.3.0", "22.12.0", 3),
    ("22.12.0", "26.10.0", 3), ("20.20.2", "22.3.0", 3), ("24.17.0", "26.1.0", 0),
])
def test_diff_reports_only_what_is_certain(loopcheck, program, old, new, code):
    result = loopcheck.json("diff", program(MARK), "--node", old, "--node", new, code=code)
    assert bool(result["added"] or result["removed"]) == (code == 1)


def test_a_known_deviation_forbids_nothing(loopcheck, program):
    path = program("new (require('stream').Writable)({ construct: () => console.log('made') });")
    assert answer(loopcheck, path, "made\n", "--node", "20.9.0") == "allowed"
    assert "construct" in judge(loopcheck, path, "other\n", "--node", "20.9.0")["reason"]
    assert answer(loopcheck, path, "other\n", "--node", "20.20.2") == "forbidden"
    assert answer(loopcheck, path, "other\n", "--node", "any") == "forbidden"


def test_a_patch_that_a_preloaded_module_would_have_met_is_in_doubt(loopcheck, program):
    path = program("require('timers').setTimeout = () => {}; require('net');")
    assert "timers.setTimeout before net" in judge(loopcheck, path, "other\n")["reason"]


# What conda-forge's Node 18.3.0 printed, and then what 18.20.5 did.
@pytest.mark.parametrize("source, early, late", [
    ("console.log(typeof require('util').MIMEType)", "undefined", "function"),
    ("console.log('statfs' in require('fs/promises'))", "false", "true"),
    ("""const controller = new AbortController(), { signal } = controller;
        new ReadableStream().pipeTo(new WritableStream(), { signal })
          .catch((error) => console.log(error === 'why'));
        controller.abort('why');""", "false", "true"),
])
def test_what_came_within_node_18_is_not_demanded_early(loopcheck, program, source, early, late):
    path = program(source)
    loopcheck.json("judge", path, "--node", "18.3.0", stdin=f"{early}\n", code=3)
    loopcheck.json("judge", path, "--node", "18.20.5", stdin=f"{early}\n", code=1)
    loopcheck.json("judge", path, "--node", "18.20.5", stdin=f"{late}\n")


# What conda-forge's Node 24.3.0 printed, and then what 24.16.0 did.
@pytest.mark.parametrize("expression, early, late", [
    ("require('util').inspect(-0.12, { numericSeparator: true })", "0..12", "-0.12"),
    ("require('path').win32.normalize('CON:')", ".\\CON:", ".\\CON:."),
])
def test_a_fix_that_every_library_has_is_not_demanded_early(loopcheck, program, expression, early,
                                                            late):
    path = program(f"console.log({expression});")
    loopcheck.json("judge", path, "--node", "24.3.0", stdin=f"{early}\n", code=3)
    loopcheck.json("judge", path, "--node", "24.16.0", stdin=f"{early}\n", code=1)
    loopcheck.json("judge", path, "--node", "24.16.0", stdin=f"{late}\n")


# What conda-forge's build of each release printed.
@pytest.mark.parametrize("release, source, output", [
    ("24.3.0", """fs.symlinkSync('nowhere', 'link'); fs.rmSync('link');
        console.log(fs.readdirSync('.').includes('link'));""", "true"),
    ("18.3.0", """fs.mkdirSync('d/e/f', { recursive: true });
        console.log(fs.readdirSync('d', { recursive: true }).length);""", "1"),
    ("18.3.0", "console.log(require('zlib').constants.ZLIB_VERNUM);", "4800"),
])
def test_what_only_an_early_release_does_is_undecided(loopcheck, program, release, source, output):
    path = program(f"const fs = require('fs'); {source}")
    assert answer(loopcheck, path, f"{output}\n", "--node", release) == "undecided"
