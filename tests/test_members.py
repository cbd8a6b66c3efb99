"""In the oracle, each release has only the members that it really has."""

import json
import shlex
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.plain_build

PROGRAMS = Path(__file__).parent / "programs" / "members"
USAGES = PROGRAMS / "usages.cjs"
# For each release, the lines of the surveys that were false when conda-forge's build ran them.
RECORDED = json.loads((PROGRAMS / "recorded.json").read_text())
# What cannot be taken away. A release may differ in these, if the oracle says that it is inexact.
BEHAVIOURS = {"base64url", "listenerCount(listener)", "{ captureRejections }", "a default reason",
              "{ cleanup }", "a server.highWaterMark", "a debuglog.enabled",
              "events.captureRejections"}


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
def listing(loopcheck):
    def oracle(path, version):
        found = loopcheck("oracle", path, "--node", version, "--format", "json").json()
        assert found["complete"] or found.get("inexact"), found["reason"]
        return found

    return oracle


def lacking(output):
    return {line.rsplit(" ", 1)[0] for line in output.splitlines() if not line.endswith(" true")}


@pytest.mark.parametrize("release", ["node-18", "node-20", "node-22", "node-24", "node-26"])
def test_the_members_are_those_of_real_node(node, listing, release):
    version = node(release, "-p", "process.versions.node").strip()
    for path in [*surveys(version), USAGES]:
        found = listing(path, version)
        assert found["complete"]
        assert [outcome["stdout"] for outcome in found["outcomes"]] == [node(release, path)]


@pytest.mark.parametrize("version", RECORDED)
def test_the_members_are_those_of_recorded_releases(listing, version):
    for path in surveys(version):
        found = listing(path, version)
        outputs = [outcome["stdout"] for outcome in found["outcomes"]]
        asked = {line.rsplit(" ", 1)[0] for line in outputs[0].splitlines()}
        # Where the libraries around a release differ, only what they agree on is known.
        wrong = set.intersection(*[lacking(each) ^ asked & set(RECORDED[version])
                                   for each in outputs])
        assert wrong <= (set() if found["complete"] else BEHAVIOURS)


@pytest.mark.parametrize("member, before, first", [
    ("a port.hasRef", "18.0.0", "18.1.0"),
    ("an HTTP server.closeAllConnections", "18.1.0", "18.2.0"),
    ("a socket.resetAndDestroy", "18.2.0", "18.3.0"),
    ("a response.appendHeader", "18.2.0", "18.3.0"),
    ("fs.promises.constants", "18.3.0", "18.4.0"),
    ("a query.size", "19.7.0", "19.8.0"),
    ("stream.getDefaultHighWaterMark", "19.8.0", "19.9.0"),
])
def test_a_member_arrives_when_nodes_documentation_says(listing, member, before, first):
    def answers(version):
        return {line.rsplit(" ", 1)[1]
                for path in surveys(version)
                for outcome in listing(path, version)["outcomes"]
                for line in outcome["stdout"].splitlines() if line.startswith(f"{member} ")}

    assert (answers(before), answers(first)) == ({"false"}, {"true"})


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
