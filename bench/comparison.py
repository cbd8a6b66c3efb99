"""Compares the oracle's answers about one program with those of a reference search."""

import json
import os
import random
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

from gate import Json
from generators import ANY_LAG, Program

Outcome = tuple[str, int]  # Standard output and exit code

ITEM = re.compile(r"(\d|[^\W\d]+)")  # A digit or a word
SAMPLES = 3
# For the search under test, which should need a small part of it.
MAX_SECONDS = "20"


@dataclass(frozen=True)
class Reference:
    binary: Path
    is_plain: bool = True
    seconds: float = 0.5


@dataclass
class Comparison:
    program: Program
    unfinished: bool = False  # The reference reached a limit, so nothing was compared
    undecided: str = ""  # Or why the program is beyond the model, which is the generator's fault
    outcomes: int = 0
    refuted: int = 0  # Wrong outputs that `judge` had to forbid
    differences: list[str] = field(default_factory=list)

    @property
    def compared(self) -> bool:
        return not self.unfinished and not self.undecided


def ask(binary: Path, verb: str, path: Path, *options: str, stdin: str = "") -> Json:
    """The command's JSON. A crash gives only a `reason`."""
    done = subprocess.run([str(binary), verb, path.name, *options, "--format", "json"], input=stdin,
                          capture_output=True, text=True, cwd=path.parent,
                          env={"PATH": os.environ["PATH"]})
    if done.returncode not in (0, 1, 3) or done.stderr:
        return {"reason": f"exit {done.returncode}: {done.stderr}"}
    answer: Json = json.loads(done.stdout)
    return answer


def by_outcome(listing: Json) -> dict[Outcome, Json]:
    return {(each["stdout"], each["exit"]): each for each in listing["outcomes"]}


def timing(answer: Json) -> Json:
    return {name: answer.get(name) for name in ("lag_ms", "calm")}


def listing_differences(listing: Json, expected: dict[Outcome, Json]) -> Iterator[str]:
    if not listing.get("complete"):
        yield f"the listing is incomplete: {listing['reason']}"
        return
    found = by_outcome(listing)
    for outcome in sorted(found.keys() | expected.keys()):
        if outcome not in found:
            yield f"the listing LOSES {outcome}"
        elif outcome not in expected:
            yield f"the listing adds {outcome}"
        elif timing(found[outcome]) != timing(expected[outcome]):
            yield f"{outcome} has {timing(found[outcome])}, not {timing(expected[outcome])}"
        elif found[outcome]["duration_ms"] > expected[outcome]["duration_ms"]:
            # The gate would take a quick and legal run for one whose timers fired early.
            yield f"{outcome} has too long a least duration, {found[outcome]['duration_ms']} ms"


def mutations(outcome: Outcome, chance: random.Random) -> list[Outcome]:
    """Outcomes close to this one: a line moved, two items swapped, a number or the code changed."""
    stdout, code = outcome
    lines = stdout.splitlines(keepends=True) or ["extra\n"]
    lines.insert(chance.randrange(len(lines)), lines.pop(chance.randrange(len(lines))))
    outputs = ["".join(lines)]

    lines = stdout.splitlines(keepends=True)
    crowded = [index for index, line in enumerate(lines) if len(ITEM.findall(line)) > 1]
    if crowded:
        index = chance.choice(crowded)
        parts = ITEM.split(lines[index])
        first, second = chance.sample(range(1, len(parts), 2), 2)
        parts[first], parts[second] = parts[second], parts[first]
        outputs.append("".join([*lines[:index], *parts, *lines[index + 1:]]))

    if numbers := list(re.finditer(r"\d+", stdout)):
        number = chance.choice(numbers)
        changed = abs(int(number[0]) + chance.choice([-1, 1]))
        outputs.append(f"{stdout[:number.start()]}{changed}{stdout[number.end():]}")
    return [(each, code) for each in outputs] + [(stdout, chance.choice([0, 1, 2]))]


def questions(expected: dict[Outcome, Json], chance: random.Random) -> list[Outcome]:
    """Some listed outcomes, and as many mutations of them that are not listed."""
    listed = chance.sample(sorted(expected), min(SAMPLES, len(expected)))
    near = {each for outcome in listed for each in mutations(outcome, chance)}
    unlisted = sorted(near - expected.keys())
    return listed + chance.sample(unlisted, min(SAMPLES, len(unlisted)))


def fits(answer: Json, listed: Json | None, scope: tuple[str, str]) -> bool:
    """Whether `judge` agrees with a complete listing, in which the output is `listed` or absent."""
    is_allowed = answer.get("answer") == "allowed"
    is_bounded = scope[0] == "--max-lag" and scope != ANY_LAG
    if listed:
        # Such a listing does not know of a calm run that needs more lag than its bound.
        may_be_calmer = is_bounded and not listed["calm"]
        return is_allowed and (may_be_calmer or timing(answer) == timing(listed))
    if not is_allowed or scope == ANY_LAG:
        return answer.get("answer") == "forbidden"
    return bool(answer["lag_ms"] > int(scope[1]) if is_bounded else not answer["calm"])


def compare(binary: Path, program: Program, reference: Reference) -> Comparison:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "program.cjs"
        path.write_text(program.source)
        return compare_file(binary, program, reference, path)


def compare_file(binary: Path, program: Program, reference: Reference, path: Path) -> Comparison:
    profile = ["--node", program.release]
    wanted = ask(reference.binary, "oracle", path, *profile, *program.scope, "--max-seconds",
                 str(reference.seconds), *(["--plain-search"] if reference.is_plain else []))
    if not wanted.get("complete"):
        if "--max-" in wanted["reason"]:
            return Comparison(program, unfinished=True)
        return Comparison(program, undecided=wanted["reason"])

    expected = by_outcome(wanted)
    options = [*profile, "--max-seconds", MAX_SECONDS]
    listing = ask(binary, "oracle", path, *options, *program.scope)
    result = Comparison(program, outcomes=len(expected))
    result.differences += listing_differences(listing, expected)

    if program.scope[0] == "--calm-lag":
        options += program.scope
    for stdout, code in questions(expected, random.Random(program.seed)):
        question = [*options, "--exit", str(code)]
        answer = ask(binary, "judge", path, *question, stdin=stdout)
        listed = expected.get((stdout, code))
        result.refuted += answer.get("answer") == "forbidden"
        if fits(answer, listed, program.scope):
            continue
        # On a larger program `judge` may give up, or settle for a bound on the lag. That is no
        # difference if the other binary does so too.
        is_loose = answer.get("answer") in (["undecided", "allowed"] if listed else ["undecided"])
        if is_loose and reference.binary != binary:
            other = ask(reference.binary, "judge", path, *question, stdin=stdout)
            if not fits(other, listed, program.scope):
                continue
        said = {name: answer[name] for name in ("answer", "lag_ms", "calm", "reason")
                if name in answer}
        result.differences.append(f"judge says {said} of {(stdout, code)}, which the reference " +
                                  (f"lists with {timing(listed)}" if listed else "does not list"))
    return result
