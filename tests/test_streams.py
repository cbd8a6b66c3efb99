"""The oracle's node:stream, against real Node."""

from pathlib import Path

import pytest

PROGRAMS = sorted((Path(__file__).parent / "programs" / "streams").iterdir())


@pytest.mark.parametrize("release", ["node-18", "node-22", "node-26"])
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_node_gives_the_one_calm_outcome(loopcheck, runtime, path, release):
    report = loopcheck.json("run", path, "--runtime", runtime(release), "--repeat", 1)
    assert [case["verdict"] for case in report["cases"]] == ["agreement"]


@pytest.mark.parametrize("source, reason", [
    ("new stream.Readable()._readableState", "stream._readableState"),
    ("stream.Readable.from([1]).map(String)", "stream.Readable.map()"),
    ("typeof stream.compose", "stream.compose"),
    ("try { stream.Duplex.from([]) } catch {}", "stream.Duplex.from"),
    ("console.log(new stream.PassThrough())", "a stream"),
    ("stream.pipeline(['a'], process.stdout, () => {})", "a standard stream"),
    ("stream.finished({ on() {}, write() {} }, () => {})", "a foreign kind of stream"),
    ("stream.pipeline(['a'], new stream.Writable().destroy(), () => {})", "releases differ"),
])
def test_what_is_not_modelled_is_named(loopcheck, program, source, reason):
    path = program(f"const stream = require('stream'); {source}")
    assert reason in loopcheck.json("judge", path, "--node", 22, stdin="x\n", code=3)["reason"]


def test_early_releases_are_undecided_only_where_they_differ(loopcheck, program):
    def oracle(options, code):
        source = f"new (require('stream').Writable)({options}).end(() => console.log('end'))"
        return loopcheck.json("oracle", program(source), "--node", "18.12.1", code=code)

    assert [outcome["stdout"] for outcome in oracle("{}", 0)["outcomes"]] == ["end\n"]
    assert "_construct on this release" in oracle("{ construct() {} }", 3)["reason"]
