"""Makes each case of loopcheck's suite a pytest test, so that pytest-xdist can spread them.

    PYTHONPATH=<this directory> pytest -p pytest_loopcheck -n auto --loopcheck-runtime bun
"""

from __future__ import annotations

import itertools
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any, Iterator

import pytest

SUITE_ID = "loopcheck"
EXITS_WITH_A_REPORT = (0, 1, 3)
SELECTING_OPTIONS = ("--filter", "--level", "--shard")


class LoopcheckError(Exception):
    """loopcheck could not do its job. The message is its own."""


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("loopcheck")
    for name, metavar, description in [
        ("runtime", "CMD", "the runtime to judge (node)"),
        ("baseline", "FILE", "known failures, which are reported as xfailed"),
        ("suite", "DIR", "use DIR/cases as the suite"),
        ("args", "'OPTION...'", "more options for `loopcheck run`"),
        ("program", "FILE", "loopcheck itself ($LOOPCHECK, the one installed here, or on PATH)"),
    ]:
        group.addoption(f"--loopcheck-{name}", metavar=metavar, help=description)


def find_program(config: pytest.Config) -> str:
    installed = Path(__file__).resolve().parent / "../../../bin/loopcheck"
    chosen = config.getoption("--loopcheck-program") or os.environ.get("LOOPCHECK")
    return str(chosen or shutil.which(installed) or "loopcheck")


def call(config: pytest.Config, *arguments: str, stdin: str = "") -> str:
    command = [find_program(config), *arguments]
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8",
                              cwd=config.invocation_params.dir, check=False)
    except OSError as error:
        raise LoopcheckError(f"cannot start loopcheck: {error}; see --loopcheck-program") from None
    if done.returncode not in EXITS_WITH_A_REPORT:
        raise LoopcheckError(done.stderr.strip() or f"loopcheck ended with {done.returncode}")
    return done.stdout


def passed_on(config: pytest.Config, *names: str) -> list[str]:
    values = {name: config.getoption(f"--loopcheck-{name}") for name in names}
    return [f"--{name}={value}" for name, value in values.items() if value is not None]


def split_args(config: pytest.Config) -> tuple[list[str], list[str]]:
    """Divides --loopcheck-args into the options for listing the cases, and for running one."""
    for_list: list[str] = []
    for_run: list[str] = []
    words = iter(shlex.split(config.getoption("--loopcheck-args") or ""))
    for word in words:
        name, has_value, _ = word.partition("=")
        option = [word]
        if name in (*SELECTING_OPTIONS, "--suite"):
            option += [] if has_value else itertools.islice(words, 1)
            for_list += option
        if name not in SELECTING_OPTIONS:
            for_run += option
    return for_list, for_run


class Case(pytest.Item):
    def __init__(self, *, case: dict[str, Any], **arguments: Any) -> None:
        super().__init__(path=Path(case["path"]), **arguments)
        self.extra_keyword_matches.update([case["level"], *case["rules"]])

    def runtest(self) -> None:
        config = self.config
        _, options = split_args(config)
        try:
            report = call(config, "run", str(self.path), "--format=json", "--jobs=1",
                          *passed_on(config, "runtime", "baseline", "suite"), *options)
        except LoopcheckError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        [entry] = json.loads(report)["cases"]
        if entry["gate"] == "skip":
            pytest.skip(entry["reason"])
        if entry["gate"] != "pass":
            pytest.fail(call(config, "report", "/dev/stdin", stdin=report), pytrace=False)
        if "baseline" in entry:
            pytest.xfail(entry["baseline"]["message"])

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


class Suite(pytest.Collector):
    def collect(self) -> Iterator[Case]:
        options, _ = split_args(self.config)
        try:
            listing = call(self.config, "list", "--format=json", *passed_on(self.config, "suite"),
                           *options)
        except LoopcheckError as error:
            raise self.CollectError(str(error)) from None
        for case in json.loads(listing)["cases"]:
            yield Case.from_parent(self, name=case["name"], case=case)


class SomethingJudged:
    """Fails a session whose cases were all skipped, as `loopcheck run` does."""

    def __init__(self) -> None:
        self.skips: list[bool] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.nodeid.startswith(f"{SUITE_ID}::"):
            self.skips.append(report.skipped and not hasattr(report, "wasxfail"))

    def judged_nothing(self) -> bool:
        return bool(self.skips) and all(self.skips)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.judged_nothing() and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.judged_nothing():
            terminalreporter.write_line("loopcheck: FAILED, because nothing was judged", red=True)


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(SomethingJudged())


# First, so that -k and --deselect see the cases.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    items.extend(session.genitems(Suite.from_parent(session, name=SUITE_ID, nodeid=SUITE_ID)))
