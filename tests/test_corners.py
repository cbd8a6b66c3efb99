"""Corners of loading and of files, in which the oracle must be exact or say that it is not.
A program's first line may give a shell command that makes the files it needs. One that has
a p.mjs is run with that as a preload."""

import shutil
import subprocess
from pathlib import Path

import pytest

from differential import answer, judge, profile_options, real_run

pytestmark = pytest.mark.plain_build

PROGRAMS = sorted((Path(__file__).parent / "programs" / "corners").iterdir())
PREPARATION = "// First: "

# A part of the reason, for each program that may be undecided. The others are allowed.
REASONS = {
    "bom-shebang": "a byte order mark before its #!",
    "cache-after-import": "enters in require.cache",
    "cache-dev-prod": "enters in require.cache",
    "cache-json-deleted": "enters in require.cache",
    "cache-key-order": "enters in require.cache",
    "changed-after-preload": "which the program has changed",
    "changed-cjs-entry": "which the program has changed",
    "existing-hard-link": "a file with two names",
    "fd-reuse-after-async-close": "the number of a file descriptor",
    "import-then-remove": "which the program has changed",
    "import-then-write": "which the program has changed",
    "mock-promises-readfile": "fs/promises.readFile is replaced",
    "module-own-parent": "which properties of a module are its own",
    "names-added-during-import": "the members of node:process during its import",
    "namespace-is-proxy": "reflection on the namespace",
    "package-name-number": "releases differ on",
    "package-null": "releases differ on",
    "parent-import-then-require": "during an import, module.parent",
    "require-copy": "require.extensions",
    "spy-path-isabsolute": "path.isAbsolute is replaced",
    "throw-deprecation-import": "an import of node:punycode",
    "warn-buffer-under-package": "a deprecated call near a package",
    "warn-static-punycode": "an import of node:punycode",
    "warn-static-sys": "an import of node:sys",
}


def prepare(directory, path):
    for old in directory.iterdir():
        shutil.rmtree(old) if old.is_dir() else old.unlink()
    first = path.read_text().splitlines()[0]
    if first.startswith(PREPARATION):
        subprocess.run(first.removeprefix(PREPARATION), shell=True, cwd=directory, check=True)
    return shutil.copy(path, directory)


@pytest.mark.parametrize("release", ["node-20", "node-26"])
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_real_output_is_not_forbidden(loopcheck, runtime, path, release):
    command = runtime(release)
    copy = prepare(loopcheck.directory, path)
    flags = ["--import=./p.mjs"] if (loopcheck.directory / "p.mjs").exists() else []
    output, code = real_run(loopcheck, command, *flags, copy)
    verdict = judge(loopcheck, prepare(loopcheck.directory, path), output,
                    *profile_options(loopcheck, command), *(f"--flags={each}" for each in flags),
                    code=code)
    if verdict["answer"] != "allowed":
        assert verdict["answer"] == "undecided" and REASONS[path.stem] in verdict["reason"]


# With a pause in each turn, Node 18 and 20 have loaded the chain by the thirteenth, and no sooner.
@pytest.mark.parametrize("turns, expected", [(12, "forbidden"), (13, "allowed")])
def test_a_chain_of_imports_is_read_one_file_after_another(loopcheck, program, turns, expected):
    program("import './b.mjs'; import './c.mjs';", "a.mjs")
    program("import './d.mjs';", "b.mjs")
    program("import './b.mjs';", "c.mjs")
    program("", "d.mjs")
    path = program(f"""let loaded = false, turns = 0;
        import('./a.mjs').then(() => (loaded = true));
        (function turn() {{ ++turns < {turns} ? setImmediate(turn) : console.log(loaded); }})();""")
    assert answer(loopcheck, path, "true\n", "--node", "20.20.2") == expected


def test_a_mark_before_a_shebang_is_named_where_node_refuses_it(loopcheck, program):
    source = "\ufeff#!/usr/bin/env node\nconsole.log(1);".encode()
    assert answer(loopcheck, program(source, "app.mjs"), "1\n") == "allowed"
    refused = loopcheck("oracle", program(source, "app.cjs"), "--node", 22)
    assert refused.code == 2 and "app.cjs:1: Node refuses" in refused.stderr
