"""Node's library runs as it is, so a program may replace its functions by any route."""

from pathlib import Path

import pytest

from differential import answer, profile_options, real_run

pytestmark = pytest.mark.plain_build

RELEASES = ["node-18", "node-22", "node-26"]
FALSE_ALARMS = sorted((Path(__file__).parent / "evidence" / "false-alarms").glob("*.*js"))

# Each puts `spy(original)` in the place of `owner[name]`.
ROUTES = {
    "assignment": "owner[name] = spy(owner[name]);",
    "definition": "Object.defineProperty(owner, name, { value: spy(owner[name]) });",
    "getter": "const spied = spy(owner[name]); "
              "Object.defineProperty(owner, name, { get: () => spied, configurable: true });",
    "proxy": "Object.assign(owner, { [name]: new Proxy(spy(owner[name]), {}) });",
    "reflection": "Reflect.set(owner, name, spy(Reflect.get(owner, name)));",
}
TARGETS = ["process.nextTick", "console.log", "console.error", "process.emit", "fs.open",
           "fs.EventEmitter.prototype.emit", "fs.EventEmitter.prototype.once",
           "process.stdout.write"]
PROGRAM = """
const fs = Object.assign(require('fs'), { EventEmitter: require('events') });
const calls = [];
const spy = (original) => function (...args) {
  calls.push(typeof args[0] === 'string' ? args[0].slice(0, 6) : typeof args[0]);
  return original.apply(this, args);
};
%(before)s
const [owner, name] = [%(owner)s, '%(name)s'];
%(route)s
console.log('first');
process.nextTick(() => console.log('tick'));
process.on('exit', () => fs.writeSync(1, `${calls.join()}\\n`));
setImmediate(() => {
  console.error('unseen');
  fs.createReadStream(__filename, { end: 3 }).on('close', () => console.log('closed')).resume();
});
"""


def assert_decided(loopcheck, command, path):
    output, code = real_run(loopcheck, command, path)
    options = profile_options(loopcheck, command)
    assert answer(loopcheck, path, output, *options, code=code) == "allowed"
    assert answer(loopcheck, path, output[:-1] + ",more\n", *options, code=code) == "forbidden"


def patching(target, route, before=""):
    owner, name = target.rsplit(".", 1)
    return PROGRAM % {"owner": owner, "name": name, "route": ROUTES[route], "before": before}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("target", TARGETS)
def test_a_patch_is_decided(loopcheck, program, runtime, target, route):
    assert_decided(loopcheck, runtime("node-22"), program(patching(target, route)))


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("target", TARGETS)
def test_a_patch_after_the_console_has_written_is_decided(loopcheck, program, runtime, target,
                                                          release):
    source = patching(target, "assignment", before="console.log('early');")
    assert_decided(loopcheck, runtime(release), program(source))


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("path", FALSE_ALARMS, ids=lambda path: path.name)
def test_no_old_false_alarm_is_forbidden(loopcheck, runtime, path, release):
    output, code = real_run(loopcheck, runtime(release), path)
    options = profile_options(loopcheck, runtime(release))
    assert answer(loopcheck, path, output, *options, code=code) in ("allowed", "undecided")
