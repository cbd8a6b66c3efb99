"""Every way to get loopcheck, each used after the checkout that made it has been moved away."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from samples import RACE

pytestmark = [pytest.mark.plain_build, pytest.mark.xdist_group("install")]

# A slice from every area keeps this quick. That no case is missing is checked file by file.
SLICE = ("--shard", "1/30", "--repeat", "1", "--format", "json")
NOTICES = {"quickjs": "Fabrice Bellard", "acorn": "Permission is hereby granted",
           "cjs-module-lexer": "Guy Bedford",
           "glib": "LGPL", "jansson": "Petri Lehtinen", "libuv": "Joyent", "xxhash": "Yann Collet",
           "LGPL-2.1": "GNU LESSER GENERAL PUBLIC LICENSE"}


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
    return done


def commit_working_tree(root, repository):
    """A repository with the files as they are now, committed or not."""
    git = ["git", "--git-dir", repository, "--work-tree", root]
    call("git", "init", "--quiet", "--bare", repository)
    call(*git, "add", "--all")
    call(*git, "-c", "user.name=test", "-c", "user.email=test@example.invalid",
         "-c", "commit.gpgsign=false", "commit", "--quiet", "--no-verify", "--message", "Test")


@pytest.fixture(scope="module")
def made(root, tmp_path_factory):
    base = tmp_path_factory.mktemp("install")
    clone = base / "a clone"
    commit_working_tree(root, base / "origin.git")
    call("git", "clone", "--quiet", (base / "origin.git").as_uri(), clone)
    runs = [call("scripts/run", *SLICE, cwd=clone) for _ in range(2)]
    call("cmake", "--build", clone / "build", "--target", "package", "npm-package")
    call("cmake", "--install", clone / "build", "--prefix", base / "prefix")
    return SimpleNamespace(runs=runs, prefix=(base / "prefix").rename(base / "moved prefix"),
                           build=clone.rename(base / "moved away") / "build")


def only_file(directory, pattern):
    [path] = directory.glob(pattern)
    return path


def files_under(directory):
    return {path.relative_to(directory): path.read_bytes()
            for path in directory.rglob("*") if path.is_file()}


def check_installation(prefix, root, directory, command=None):
    for part in "cases", "expected", "schemas":
        assert files_under(prefix / "share/loopcheck" / part) == files_under(root / part)
    for name, words in NOTICES.items():
        assert words in (prefix / f"share/doc/loopcheck/notices/{name}.txt").read_text()
    command = command or [prefix / "bin/loopcheck"]
    report = json.loads(call(*command, "run", *SLICE, cwd=directory).stdout)
    assert all(entry["path"].startswith(str(prefix)) for entry in report["cases"])
    (directory / "race.cjs").write_text(RACE)
    shaken = call(*command, "run", "race.cjs", "--shake", "--format", "json", cwd=directory)
    assert json.loads(shaken.stdout)["settings"]["shaken"] and shaken.stderr == ""


def test_a_clone_gets_to_a_verdict_and_installs_nothing_the_second_time(made):
    for run in made.runs:
        assert json.loads(run.stdout)["summary"]["pass"] > 0
    assert "Installing" not in made.runs[1].stderr and "Missing" not in made.runs[1].stderr


def test_a_moved_prefix(made, root, tmp_path):
    check_installation(made.prefix, root, tmp_path)


def test_the_deb(made, root, tmp_path):
    package = only_file(made.build, "*.deb")
    assert re.fullmatch(r"libc6 \(.*\)\n", call("dpkg-deb", "--field", package, "Depends").stdout)
    call("dpkg-deb", "--extract", package, tmp_path / "root")
    check_installation(tmp_path / "root/usr", root, tmp_path)
    documents = tmp_path / "root/usr/share/doc/loopcheck"
    for name in NOTICES.keys() - {"LGPL-2.1"}:
        notice = (documents / f"notices/{name}.txt").read_text()
        assert notice in (documents / "copyright").read_text(), name


def test_the_tarball_needs_only_glibc(made, root, tmp_path):
    call("tar", "--extract", "--file", only_file(made.build, "*.tar.gz"), "--directory", tmp_path)
    prefix = only_file(tmp_path, "loopcheck-*")
    check_installation(prefix, root, tmp_path)
    dynamic = call("readelf", "--dynamic", prefix / "bin/loopcheck", *prefix.rglob("*.so")).stdout
    needed = set(re.findall(r"\(NEEDED\).*\[(.*?)\.so", dynamic))
    assert {name for name in needed if not name.startswith("ld-linux")} == {"libc", "libm"}
    assert "PATH" not in dynamic


def test_the_npm_package(made, root, tmp_path):
    call("npm", "install", "--offline", "--no-audit", "--prefix", tmp_path,
         only_file(made.build, "*.tgz"))
    check_installation(tmp_path / "node_modules/loopcheck", root, tmp_path,
                       ["npx", "--offline", "loopcheck"])


def test_a_c_program_links_the_installed_oracle(made, tmp_path, program):
    example = shutil.copytree(made.prefix / "share/doc/loopcheck/examples/judge", tmp_path / "src")
    call("cmake", "-G", "Ninja", "-S", example, "-B", tmp_path,
         f"-DCMAKE_PREFIX_PATH={made.prefix}")
    call("cmake", "--build", tmp_path)
    for output, answer in ("timeout\nimmediate\n", "allowed\n"), ("timeout\n", "forbidden\n"):
        command = [tmp_path / "judge", program(RACE), output]
        assert subprocess.run(command, capture_output=True, text=True).stdout == answer


def test_the_library_exports_its_header_and_nothing_else(made):
    header = (made.prefix / "include/loopcheck/oracle.h").read_text()
    symbols = call("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                   made.prefix / "lib/libloopcheck-oracle.so").stdout
    assert set(symbols.split()) == set(re.findall(r"\b(lc_\w+)\(", header))


def test_the_installed_plugin_finds_its_own_program(made, tmp_path):
    environment = {**os.environ, "PYTHONPATH": str(made.prefix / "share/loopcheck/pytest"),
                   "LOOPCHECK": ""}
    result = call(sys.executable, "-m", "pytest", "-p", "pytest_loopcheck",
                  "-k", "main-timeout-vs-immediate.cjs", cwd=tmp_path, env=environment)
    assert "1 passed" in result.stdout


def test_the_man_page_has_every_command(made, root):
    page = call("man", "--warnings", "--local-file", made.prefix / "share/man/man1/loopcheck.1",
                env={**os.environ, "MANWIDTH": "120", "LC_ALL": "C.UTF-8"})
    assert page.stderr == ""
    table = (root / "harness/cli/commands.def").read_text()
    commands = re.findall(r"^COMMAND\((\w+)\)", table, re.M)
    assert re.findall(r"Usage: loopcheck (\w+)", page.stdout) == commands


@pytest.mark.parametrize("words, choices", [
    (["ba"], ["baseline"]),
    (["run", "--base"], ["--baseline"]),
    (["matrix", "--format", ""], ["text", "json", "html"]),
    (["run", "--format", "=", "j"], ["json", "junit"]),
    (["run", "app"], []),
])
def test_bash_completion(made, words, choices):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _loopcheck "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    completion = made.prefix / "share/bash-completion/completions/loopcheck"
    result = call("bash", "-c", script, completion, made.prefix / "bin/loopcheck", *words)
    assert result.stdout.split() == choices
