"""Programs that look at, or replace, the parts of Node that the oracle has written itself."""

from pathlib import Path

import pytest

from differential import judge, profile_options, real_run

pytestmark = pytest.mark.plain_build

PROGRAMS = sorted((Path(__file__).parent / "programs" / "reflection").iterdir())

# A part of the reason, for each program that is undecided. The others are allowed.
REASONS = {
    "bytes-written": "bytesWritten of a standard stream",
    "cached-built-in": "a built-in module in require.cache",
    "emitter-patched-before-http": "changing EventEmitter before http",
    "loader-reads-file": "while fs.readFileSync is replaced",
    "loader-resolves-path": "while path.resolve is replaced",
    "replaced-fatal-exception": "replacing process._fatalException",
    "replaced-load": "changing a member of Module",
    "set-ppid": "setting process.ppid",
    "timer-prototype": "the keys of Timeout.prototype",
    "timers-patched-before-abort": "replacing timers.setTimeout",
    "traced-import": "tracing the loading of modules",
    "traced-require": "tracing the loading of modules",
    "warning-through-channel": "depends on process.pid",
    "warning-through-console-error": "depends on process.pid",
}


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_real_output_is_not_forbidden(loopcheck, runtime, path):
    command = runtime("node-22")
    output, code = real_run(loopcheck, command, path)
    assert output
    verdict = judge(loopcheck, path, output, *profile_options(loopcheck, command), code=code)
    assert verdict["answer"] == ("undecided" if path.stem in REASONS else "allowed")
    if path.stem in REASONS:
        assert REASONS[path.stem] in verdict["reason"]
