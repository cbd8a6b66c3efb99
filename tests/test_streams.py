"""Node's streams on the oracle, against real Node."""

from pathlib import Path

import pytest

PROGRAMS = sorted((Path(__file__).parent / "programs" / "streams").iterdir())


@pytest.mark.parametrize("release", ["node-18", "node-22", "node-26"])
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_node_gives_the_one_calm_outcome(loopcheck, runtime, path, release):
    report = loopcheck.json("run", path, "--runtime", runtime(release), "--repeat", 1)
    assert [case["verdict"] for case in report["cases"]] == ["agreement"]


@pytest.mark.parametrize("source", [
    "new stream.Readable()._readableState",
    "stream.Readable.from([1]).map(String).toArray()",
    "stream.compose(new stream.PassThrough(), async function* (all) { yield* all })"
    ".end('a').toArray()",
    "stream.Duplex.from([1, 2]).toArray()",
    "new stream.PassThrough()",
    "stream.promises.pipeline(['a'], process.stdout)",
    "stream.promises.pipeline(['a'], new stream.Writable().destroy()).catch((error) => error.code)",
    "stream.Readable.toWeb(stream.Readable.from(['a']))"
    ".pipeTo(new WritableStream({ write: (a) => console.log(a) }))",
])
@pytest.mark.parametrize("release", ["node-22", "node-26"])
def test_the_whole_of_the_module_is_decided(loopcheck, runtime, program, source, release):
    path = program(f"const stream = require('stream'); Promise.resolve({source}).then(console.log)")
    report = loopcheck.json("run", path, "--runtime", runtime(release), "--repeat", 1)
    assert [case["verdict"] for case in report["cases"]] == ["agreement"]


@pytest.mark.parametrize("release", ["node-22", "node-26"])
@pytest.mark.parametrize("name", ["port.cjs", "web-streams.cjs"])
def test_what_structured_clone_transfers_goes_on_working(loopcheck, runtime, name, release):
    path = Path(__file__).parent / "programs" / "transfers" / name
    report = loopcheck.json("run", path, "--runtime", runtime(release), "--repeat", 1)
    assert [case["verdict"] for case in report["cases"]] == ["agreement"]


def test_early_releases_are_undecided_only_where_they_differ(loopcheck, program):
    def oracle(options, code):
        source = f"new (require('stream').Writable)({options}).end(() => console.log('end'))"
        return loopcheck.json("oracle", program(source), "--node", "18.12.1", code=code)

    assert [outcome["stdout"] for outcome in oracle("{}", 0)["outcomes"]] == ["end\n"]
    assert "construct is not modelled" in oracle("{ construct() {} }", 3)["reason"]


@pytest.mark.parametrize("delay, printed", [(1, "a\nb\n"), (300, "a\n\nb\n")])
def test_readline_joins_cr_and_lf_only_if_they_come_together(loopcheck, program, delay, printed):
    path = program(f"""
        const input = new (require('stream').PassThrough)();
        require('readline').createInterface({{ input }}).on('line', console.log);
        input.write('a\\r');
        setTimeout(() => input.end('\\nb\\n'), {delay});""")
    listing = loopcheck.json("oracle", path, "--node", 22, code=3)
    assert [outcome["stdout"] for outcome in listing["outcomes"]] == [printed]
    assert "between a CR and a LF" in listing["reason"]
