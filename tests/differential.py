"""Runs a program on a real runtime, and asks `judge` about what it printed."""

import shlex
import subprocess

# By command. Asking costs as much as most tests do.
PROFILES = {}


def real_run(loopcheck, command, *words, env=None):
    done = subprocess.run([*shlex.split(command), *map(str, words)], cwd=loopcheck.directory,
                          env=loopcheck.environment(env), capture_output=True, timeout=60)
    return done.stdout.decode(), done.returncode


def profile_options(loopcheck, command):
    if command not in PROFILES:
        node, libuv = real_run(loopcheck, command, "-p",
                               "process.versions.node + ' ' + process.versions.uv")[0].split()
        PROFILES[command] = "--node", node, "--libuv", libuv
    return PROFILES[command]


def judge(loopcheck, path, output, *options, code=0, env=None):
    if "--node" not in options:
        options = (*options, "--node", 22)
    return loopcheck("judge", path, *options, "--exit", code, "--format", "json", stdin=output,
                     env=env).json()


def answer(*arguments, **options):
    return judge(*arguments, **options)["answer"]


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)
