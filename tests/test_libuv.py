"""Judging a build of libuv, by preloading it into a Node that links libuv dynamically."""

import subprocess

import pytest
from samples import DEPENDS_ON_LIBUV, only_case

# Check handles run where prepare handles do: before poll, not after it.
CHECK_BEFORE_POLL = """
    #include <uv.h>
    int uv_check_start(uv_check_t *handle, uv_check_cb callback) {
      return uv_prepare_start((uv_prepare_t *)handle, (uv_prepare_cb)callback);
    }
"""

IMMEDIATE_FOLLOWS_IO = """
    require('fs').stat(__filename, () => {
      setTimeout(() => console.log('timeout'), 1);
      setImmediate(() => console.log('immediate'));
      for (const end = Date.now() + 5; Date.now() < end;);
    });
"""


@pytest.fixture
def system_libuv():
    directory = subprocess.check_output(["pkg-config", "--variable=libdir", "libuv"], text=True)
    return f"{directory.strip()}/libuv.so.1"


def test_each_libuv_passes_as_itself_and_fails_as_the_other(loopcheck, program, runtime,
                                                            system_libuv):
    run = "run", program(DEPENDS_ON_LIBUV), "--repeat", 1, "--runtime"
    commands = runtime("node-18"), f"env LD_PRELOAD={system_libuv} {runtime('node-18')}"
    versions = [loopcheck.json(*run, command)["profile"]["libuv"] for command in commands]
    assert versions[0] != versions[1] == "1.44.2"
    for command, other in zip(commands, reversed(versions)):
        report = loopcheck.json(*run, command, "--libuv", other, code=1)
        assert only_case(report)["verdict"] == "violation"


def test_a_libuv_with_one_function_broken_fails(loopcheck, program, runtime):
    subprocess.run(["cc", "-shared", "-fPIC", "-o", "broken.so", program(CHECK_BEFORE_POLL, "b.c")],
                   cwd=loopcheck.directory, check=True)
    run = "run", program(IMMEDIATE_FOLLOWS_IO), "--repeat", 1, "--runtime"
    assert loopcheck(*run, runtime("node-18")).code == 0
    report = loopcheck.json(*run, f"env LD_PRELOAD=./broken.so {runtime('node-18')}", code=1)
    assert only_case(report)["observed"][0]["allowed_next"] == ["immediate"]
