"""Programs that stress the model's clock: many ties, clears, refreshes and waits."""

import random
from typing import Callable

PRELUDE = """\
const fs = require('fs');
const log = console.log;
const hold = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const t = [];
const i = [];
process.on('uncaughtException', () => log('caught'));
"""


class Generator:
    def __init__(self, chance: random.Random, extra: int) -> None:
        self.random = chance
        self.callbacks_left = self.random.randint(3, 5) + extra
        self.names = 0

    def callback(self, last: str = "") -> str:
        self.callbacks_left -= 1
        self.names += 1
        says = f"log({self.names});" if self.random.random() < 0.85 else ""
        body = self.block(self.random.randint(0, 2))
        throws = "throw 0;" if self.random.random() < 0.07 else ""
        return f"() => {{ {says} {body} {last} {throws} }}"

    def delay(self) -> int:
        return self.random.choice([1, 1, 2, 3, 5])

    def unref(self) -> str:
        return ".unref()" if self.random.random() < 0.15 else ""

    def timeout(self, delay: int = 0) -> str:
        return f"t.push(setTimeout({self.callback()}, {delay or self.delay()}){self.unref()});"

    def row(self) -> str:
        delay = self.delay()
        return " ".join(self.timeout(delay) for _ in range(self.random.randint(3, 4)))

    def interval(self) -> str:
        body = self.callback("if (++runs === 2) clearInterval(every);")
        return f"{{ let runs = 0; const every = setInterval({body}, {self.delay()}); }}"

    def statement(self) -> str:
        which = self.random.randrange(4)
        plain: list[tuple[int, Callable[[], str]]] = [
            (2, lambda: f"clearTimeout(t[{which}]);"),
            (1, lambda: f"if (!t.r) t.r = t[{which}]?.refresh();"),
            (1, lambda: f"clearTimeout(setTimeout(log, {self.delay()}));"),
            (2, lambda: f"hold({self.random.randint(1, 4)});"),
        ]
        scheduling: list[tuple[int, Callable[[], str]]] = [
            (6, self.timeout),
            (1, self.row),
            (1, self.interval),
            (3, lambda: f"i.push(setImmediate({self.callback()}){self.unref()});"),
            (1, lambda: f"process.nextTick({self.callback()});"),
            (1, lambda: f"fs.{'stat' if which else 'readFile'}(__filename, {self.callback()});"),
        ]
        options = plain + (scheduling if self.callbacks_left > 0 else [])
        return self.random.choices(options, [weight for weight, _ in options])[0][1]()

    def block(self, length: int) -> str:
        return " ".join(self.statement() for _ in range(length))


def schedules(chance: random.Random, extra: int) -> str:
    generator = Generator(chance, extra)
    lines = []
    while generator.callbacks_left > 0:
        lines.append(generator.statement())
    return PRELUDE + "\n".join(lines) + "\n"
