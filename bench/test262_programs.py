"""Turns the tests of test262 into programs that Node runs as it would a user's.

A test is written as a global script, and Node runs no file as one. The nearest thing is a CommonJS
file whose `this` is the global object. A test that needs its variables to be global then fails on
Node. It is judged all the same, since the oracle must fail in the same way."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

FOLDERS = ("built-ins", "language")

# An exit code alone would let any failure pass for any other, so each says what it was.
HOST = """\
globalThis.print = (text) => console.log(text);
Object.assign(globalThis, { assert, Test262Error });
process.on('uncaughtException', (error) => {
  console.log('Uncaught', error instanceof Test262Error ? error.message : error?.name);
  process.exitCode = 1;
});
"""

# Without `agent` and `gc`, which Node does not offer. Their tests fail.
HOST_OBJECT = """\
globalThis.$262 = {
  global: globalThis,
  detachArrayBuffer(buffer) { if (!buffer.detached) buffer.transfer(); },
  evalScript: (source) => require('node:vm').runInThisContext(source),
  createRealm() {
    const global = require('node:vm').runInNewContext('globalThis');
    return { global, evalScript: global.eval };
  },
};
"""


@dataclass(frozen=True)
class Program:
    path: Path
    digest: str


def find_tests(checkout: Path) -> list[str]:
    root = checkout / "test"
    return sorted(str(path.relative_to(root)) for folder in FOLDERS
                  for path in (root / folder).rglob("*.js") if "_FIXTURE" not in path.name)


def read(path: Path) -> str:
    """Keeps line ends and stray bytes, which some tests are about."""
    return path.read_bytes().decode(errors="surrogateescape")


def listed(source: str, key: str) -> list[str]:
    match = re.search(rf"(?:^|(?<=\r)) *{key}: *\[(.*?)\]", source, re.MULTILINE | re.DOTALL)
    return re.findall(r"[^\s,]+", match[1]) if match else []


def harness_for(checkout: Path, source: str) -> str:
    flags = listed(source, "flags")
    names = ["assert.js", "sta.js", *["doneprintHandle.js"] * ("async" in flags),
             *listed(source, "includes")]
    files = [read(checkout / "harness" / name) for name in names]
    text = "\n".join(files) + "\n"
    text += HOST_OBJECT * ("$262" in text + source) + HOST
    if "module" in flags:
        shared = {name for file in files for name in re.findall(r"^function ([\w$]+)", file, re.M)}
        return text + f"Object.assign(globalThis, {{ {', '.join(sorted(shared))} }});\n"
    return text + "globalThis.$DONE = $DONE;\n" * ("async" in flags)


def files_of(checkout: Path, test: Path) -> dict[str, str]:
    """The text of each file of the program, by name. The first is the one to run."""
    source = read(test)
    flags = listed(source, "flags")
    script = test.with_suffix(".cjs").name
    strict = "'use strict';\n" * ("onlyStrict" in flags)
    if "raw" in flags:
        files = {test.name if "module" in flags else script: source}
    elif "module" in flags:
        harness = test.with_suffix(".harness.cjs").name
        files = {test.name: f"import './{harness}';\n{source}",
                 harness: harness_for(checkout, source)}
    elif re.search(r"^\s*phase: parse", source, re.MULTILINE):
        files = {script: strict + harness_for(checkout, source) + source}
    else:
        body = harness_for(checkout, source) + source
        files = {script: f"{strict}(function () {{\n{body}\n}}).call(globalThis);\n"}

    unsearched = [source]
    while unsearched:
        for name in re.findall(r"""['"]\./([\w.-]+)['"]""", unsearched.pop()):
            if name not in files and (test.parent / name).is_file():
                files[name] = read(test.parent / name)
                unsearched.append(files[name])
    return files


def write_program(checkout: Path, name: str, cache: Path) -> Program:
    files = {file: text.encode(errors="surrogateescape")
             for file, text in files_of(checkout, checkout / "test" / name).items()}
    if any(file.endswith(".js") for file in files):
        files["package.json"] = b'{"type": "module"}\n'
    digest = hashlib.sha256(repr(files).encode()).hexdigest()[:20]
    folder = cache / "programs" / digest
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        if not (folder / file).exists():
            # Another run that shares the cache must never see half a file.
            draft = folder.with_suffix(f".{os.getpid()}")
            draft.write_bytes(content)
            draft.replace(folder / file)
    return Program(folder / next(iter(files)), digest)
