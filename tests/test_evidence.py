"""Outputs that official builds of Node gave, idle and shaken, must be allowed for their release.

Each line of evidence/*/observed.jsonl is one output of a program, with the releases that gave it.
"""

import json
from collections import defaultdict
from pathlib import Path

import pytest

EVIDENCE = Path(__file__).parent / "evidence"

# What these do is not modelled, and the reason must say so.
UNDECIDED = {
    "io/child-execfile.cjs": "child process",
    "io/child-exit-order.cjs": "child process",
    "io/child-no-pipes.cjs": "child process",
    "io/child-pipes-held.cjs": "child process",
    "io/child-pipes-race.cjs": "child process",
    "io/net-under-immediates.cjs": "clock",
}


def load_observations():
    observations = defaultdict(list)
    for path in sorted(EVIDENCE.glob("*/observed.jsonl")):
        for seen in map(json.loads, path.read_text().splitlines()):
            observations[f"{path.parent.name}/{seen['program']}"].append(seen)
    return observations


OBSERVATIONS = load_observations()


@pytest.mark.plain_build
@pytest.mark.parametrize("name", OBSERVATIONS)
def test_what_node_did_is_allowed(loopcheck, name):
    for seen in OBSERVATIONS[name]:
        for release in seen["node"]:
            answer = loopcheck("judge", EVIDENCE / name, "--node", release, "--exit", seen["exit"],
                               "--format", "json", stdin=seen["stdout"]).json()
            context = (release, seen["stdout"], answer)
            if int(release.split(".")[0]) < 18:
                assert answer["answer"] != "forbidden", context
            elif name in UNDECIDED:
                assert UNDECIDED[name] in answer["reason"], context
            else:
                assert answer["answer"] == "allowed" and not answer.get("reformatted"), context
