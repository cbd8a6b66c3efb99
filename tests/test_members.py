"""In the oracle, each release has only the members and options that it really has."""

import json
import shlex
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs" / "members"
USAGES = PROGRAMS / "usages.cjs"
# For each release, the lines of the surveys that were false when conda-forge's build ran them.
RECORDED = json.loads((PROGRAMS / "recorded.json").read_text())


def surveys(version):
    major = int(version.split(".")[0])
    return [PROGRAMS / f"from-{first}.cjs" for first in (10, 16, 18) if first <= major]


@pytest.fixture
def node(loopcheck, runtime):
    def run(release, *arguments, env=None):
        command = [*shlex.split(runtime(release)), *arguments]
        return subprocess.run(command, env=loopcheck.environment(env), cwd=loopcheck.directory,
                              capture_output=True, check=True, text=True, timeout=60).stdout

    return run


@pytest.fixture
def only_output(loopcheck):
    def oracle(path, version):
        [outcome] = loopcheck.json("oracle", path, "--node", version)["outcomes"]
        return outcome["stdout"]

    return oracle


@pytest.fixture
def lacking(only_output):
    def oracle(version):
        lines = "".join(only_output(path, version) for path in surveys(version)).splitlines()
        return {line.rsplit(" ", 1)[0] for line in lines if not line.endswith(" true")}

    return oracle


@pytest.mark.parametrize("release", ["node-10", "node-18", "node-22", "node-26"])
def test_the_members_are_those_of_real_node(node, only_output, release):
    version = node(release, "-p", "process.versions.node").strip()
    for path in surveys(version):
        assert only_output(path, version) == node(release, path)


@pytest.mark.parametrize("version", RECORDED)
def test_the_members_are_those_of_recorded_releases(lacking, version):
    assert lacking(version) == set(RECORDED[version])


@pytest.mark.parametrize("member, before, first", [
    ("a port.hasRef", "18.0.0", "18.1.0"),
    ("an HTTP server.closeAllConnections", "18.1.0", "18.2.0"),
    ("a socket.resetAndDestroy", "18.2.0", "18.3.0"),
    ("a response.appendHeader", "18.2.0", "18.3.0"),
    ("fs.promises.constants", "18.3.0", "18.4.0"),
    ("{ cleanup }", "19.0.1", "19.1.0"),
    ("a query.size", "19.7.0", "19.8.0"),
    ("stream.getDefaultHighWaterMark", "19.8.0", "19.9.0"),
    ("a server.highWaterMark", "20.0.0", "20.1.0"),
])
def test_a_member_arrives_when_nodes_documentation_says(loopcheck, member, before, first):
    def answers(version):
        return {line.rsplit(" ", 1)[1]
                for path in surveys(version)
                for outcome in loopcheck.json("oracle", path, "--node", version)["outcomes"]
                for line in outcome["stdout"].splitlines() if line.startswith(f"{member} ")}

    assert (answers(before), answers(first)) == ({"false"}, {"true"})


@pytest.mark.parametrize("release", ["node-18", "node-22", "node-26"])
def test_newer_calls_do_what_they_do_on_real_node(node, only_output, release):
    version = node(release, "-p", "process.versions.node").strip()
    assert only_output(USAGES, version) == node(release, USAGES)


@pytest.mark.parametrize("usage, version", [
    ("read-view", "10.4.1"), ("file-types", "10.4.1"), ("open-alone", "10.22.0"),
    ("promisify-symbol", "12.1.0"), ("inspect-options", "12.1.0"), ("read-alone", "12.1.0"),
    ("mkdir-recursive", "12.1.0"), ("mkdir-promised", "12.1.0"), ("watcher-unref", "14.2.0"),
    ("stat-missing", "14.2.0"), ("close-alone", "14.2.0"), ("handle-listener", "14.20.1"),
    ("rm-url", "16.13.2"),
    ("read-options", "18.1.0"), ("handle-read-options", "18.1.0"), ("write-options", "18.2.0"),
    ("dom-exception-options", "18.9.1"), ("mkdtemp-buffer", "20.5.1"),
])
def test_a_call_that_is_newer_than_the_release_is_undecided(loopcheck, usage, version):
    answer = loopcheck.json("oracle", USAGES, "--node", version, env={"USAGE": usage}, code=3)
    assert "not modelled for this Node release" in answer["reason"]


def test_the_newer_members_of_standard_output_are_undecided(loopcheck, program):
    path = program("console.log(process.stdout.closed)")
    loopcheck.json("judge", path, "--node", 16, stdin="undefined\n", code=3)
    loopcheck.json("judge", path, "--node", 18, stdin="false\n")


def test_importing_an_absent_member_is_not_taken_for_undefined(loopcheck, program):
    path = program("import { aborted } from 'util'; console.log(typeof aborted)", "app.mjs")
    loopcheck.json("judge", path, "--node", "18.15.0", stdin="undefined\n", code=3)
    loopcheck.json("judge", path, "--node", "18.16.0", stdin="function\n")


def test_an_old_release_still_notices_a_replaced_function(loopcheck, program):
    path = program("const fs = require('fs'); fs.mkdir = () => {};")
    assert "replacing fs.mkdir" in loopcheck.json("oracle", path, "--node", 10, code=3)["reason"]
