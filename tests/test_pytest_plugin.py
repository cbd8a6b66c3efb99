"""The plugin that makes each case a pytest test."""

import subprocess
import sys

import pytest

from report_samples import mixed_run

pytestmark = pytest.mark.plain_build


@pytest.fixture
def options(suite, fake_runtime):
    return mixed_run(suite, fake_runtime)


@pytest.fixture
def run_pytest(loopcheck, root, suite, options):
    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "-q", "-p", "pytest_loopcheck", "-ra",
                   f"--loopcheck-suite={suite.root}", f"--loopcheck-runtime={options[-1]}",
                   f"--loopcheck-program={loopcheck.binary}", "--loopcheck-args=--node 22"]
        environment = loopcheck.environment({"PYTHONPATH": str(root / "integrations/pytest")})
        return subprocess.run([*command, *arguments], cwd=loopcheck.directory, env=environment,
                              capture_output=True, text=True)

    return run


def test_xdist_spreads_the_cases(run_pytest):
    result = run_pytest("-n", "2")
    assert "3 failed, 2 passed, 1 skipped" in result.stdout, result
    assert "FAILED loopcheck::b/wrong.cjs" in result.stdout
    assert 'line 1 is "promise"; allowed there: "tick"' in result.stdout


def test_a_known_failure_is_xfailed_and_rules_are_keywords(run_pytest, loopcheck, options):
    loopcheck("baseline", *options, "--repeat", 1, "--output", "known.json")
    result = run_pytest("--loopcheck-baseline=known.json", "-k", "tick-before-microtask")
    assert "1 skipped, 4 deselected, 1 xfailed" in result.stdout, result
    assert result.returncode == 0


@pytest.mark.parametrize("selection, summary", [
    ("--level ecmascript --filter=*/r*", "1 passed"),
    ("--filter right.cjs --repeat 1 --filter old.cjs", "1 passed, 1 skipped"),
    ("--shard 2/3", "1 passed, 1 skipped"),
])
def test_cases_that_an_option_leaves_out_are_not_collected(run_pytest, selection, summary):
    result = run_pytest(f"--loopcheck-args=--node 22 {selection}")
    assert result.returncode == 0 and f"\n{summary} in " in result.stdout, result


@pytest.mark.parametrize("argument, message", [
    ("--loopcheck-args=--filter nothing", "no case matches"),
    ("-kold.cjs", "nothing was judged"),
    ("--loopcheck-runtime=no-such-runtime", "no-such-runtime"),
    ("--loopcheck-program=no-such-program", "cannot start loopcheck"),
])
def test_nothing_passes_by_accident(run_pytest, argument, message):
    result = run_pytest(argument)
    assert result.returncode in (1, 2) and message in result.stdout, result
