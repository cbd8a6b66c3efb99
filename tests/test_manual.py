"""The manual's examples.

A `console` block is run, and what it shows must occur in the real output. A block whose fence
names a file, as in "js app.cjs", is saved first. In an `sh` block, only names are checked.
"""

import os
import re
import shutil
import subprocess

import pytest

from conftest import ROOT, write

pytestmark = pytest.mark.plain_build

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

ALWAYS_IN_THE_SUITE = ["timers/main-timeout-vs-immediate.cjs", "phases/check-follows-poll.cjs"]
END_OF_COMMAND = "\x1e"


def blocks(page):
    return re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```$", page.read_text(), re.M | re.S)


def install_with_small_suite(binary, page, prefix):
    """Commands then run as they are written, and quickly."""
    suite = prefix / "share/loopcheck"
    named = re.findall(r"\b[a-z]+/[\w-]+\.[cm]js", page.read_text())
    for name in ["rules.json", *ALWAYS_IN_THE_SUITE, *named]:
        if (ROOT / "cases" / name).exists():
            write(suite / "cases" / name, (ROOT / "cases" / name).read_bytes())
    for fixtures in ROOT.glob("cases/*/fixtures"):
        shutil.copytree(fixtures, suite / fixtures.relative_to(ROOT))
    shutil.copytree(ROOT / "expected/baselines", suite / "expected/baselines")
    (prefix / "bin").mkdir()
    shutil.copy(binary, prefix / "bin")
    (prefix / "lib").mkdir()
    (prefix / "lib/loopcheck").symlink_to(binary.parent)
    return suite


def transcript(page):
    """One script for the whole page, and for each command the lines that the page shows."""
    script, examples = [], []
    for language, name, text in blocks(page):
        if name:
            script.append(f"mkdir -p \"$(dirname {name})\"; cat >{name} <<'END'\n{text}END")
        if language == "console":
            pattern = r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)"
            for command, shown in re.findall(pattern, text, re.M):
                script.append(f"{command}\nprintf '{END_OF_COMMAND}%s{END_OF_COMMAND}' $?")
                examples.append((command, shown))
    return "\n".join(script), examples


def check_example(command, shown, output, status):
    refused = shown.startswith("loopcheck:")
    assert int(status) in ((2,) if refused else (0, 1, 3)), f"$ {command}\n{output}"
    rest = iter(output.splitlines())
    for line in filter(None, map(str.strip, shown.splitlines())):
        # Versions, counts and times differ from machine to machine.
        pattern = re.sub(r"\d+", r"\\d+", re.escape(line)).replace(re.escape("..."), ".*")
        assert line == "..." or any(re.search(pattern, real) for real in rest), \
            f"$ {command}\n{output}\nlacks: {line}"


@each_page
def test_console_examples(page, loopcheck, tmp_path_factory):
    script, examples = transcript(page)
    prefix = tmp_path_factory.mktemp("prefix")
    suite = install_with_small_suite(loopcheck.binary, page, prefix)
    for name, target in [(".runtimes", ROOT / ".runtimes"), ("build", prefix / "bin"),
                         ("cases", suite / "cases"), ("expected", suite / "expected")]:
        (loopcheck.directory / name).symlink_to(target)
    path = [prefix / "bin", *(ROOT / f".runtimes/{name}/bin" for name in ("bun", "deno", "qjs"))]
    environment = loopcheck.environment({"PATH": ":".join([*map(str, path), os.environ["PATH"]])})
    output = subprocess.run(["bash", "-c", script], cwd=loopcheck.directory, env=environment,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True).stdout.split(END_OF_COMMAND)
    assert len(output) == 2 * len(examples) + 1, output
    for (command, shown), printed, status in zip(examples, output[::2], output[1::2]):
        check_example(command, shown, printed, status)


@each_page
def test_names_exist(page, loopcheck):
    for target in re.findall(r"\]\((?!\w+:|#)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target
    for language, name, text in blocks(page):
        if name and (ROOT / name).exists():
            assert text == (ROOT / name).read_text()
        if language != "sh":
            continue
        for script in re.findall(r"\b(?:scripts|bench)/[\w.-]+", text):
            assert (ROOT / script).exists()
        for command, rest in re.findall(r"\bloopcheck ([a-z]+)((?:\\\n|[^\n|#])*)", text):
            options = re.findall(r"--[a-z-]+", loopcheck(command, "--help").stdout)
            assert options and set(re.findall(r" (--[a-z-]+)", rest)) <= set(options), command


def test_the_workflow_passes_actionlint(root, program):
    [workflow] = [text for language, _, text in blocks(root / "docs/reports.md")
                  if language == "yaml"]
    actionlint = root / ".deps/actionlint/bin/actionlint"
    assert subprocess.run([actionlint, program(workflow, "good.yml")]).returncode == 0
    misspelt = program(workflow.replace("matrix.shard", "matrix.shrad"), "bad.yml")
    assert subprocess.run([actionlint, misspelt], capture_output=True).returncode == 1
