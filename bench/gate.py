"""Runs the gate for the benchmarks that check loopcheck itself. LOOPCHECK names a built binary."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

Json = dict[str, Any]


def build() -> Path:
    if "LOOPCHECK" in os.environ:
        return Path(os.environ["LOOPCHECK"]).resolve()
    subprocess.run([ROOT / "scripts" / "run", "list"], stdout=subprocess.DEVNULL, check=True)
    return ROOT / "build" / "loopcheck"


def install_runtime(name: str) -> str:
    script = ROOT / "scripts" / "install-runtime"
    return subprocess.check_output([script, name], text=True).strip()


def report_of(binary: Path, verb: str, runtime: str, *arguments: str) -> Json:
    """The report of `loopcheck run` or `loopcheck fuzz`, whether it passed or not."""
    dropped = {"NODE_EXTRA_CA_CERTS", "NODE_OPTIONS"}
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    command = [str(binary), verb, "--runtime", runtime, "--format", "json", *arguments]
    result = subprocess.run(command, stdout=subprocess.PIPE, env=environment, check=False)
    if not result.stdout:
        sys.exit(f"loopcheck gave no report for {runtime} (exit code {result.returncode})")
    report: Json = json.loads(result.stdout)
    return report


def run_gate(binary: Path, runtime: str, *arguments: str) -> Json:
    return report_of(binary, "run", runtime, *arguments)


def describe(outcome: Json) -> str:
    lines = ", ".join(json.dumps(line) for line in outcome["stdout"].splitlines()) or "(nothing)"
    return f"{lines} (exit {outcome['exit']})" if outcome["exit"] else lines
