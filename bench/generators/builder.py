"""What the families of programs share: callbacks that work in silence, and a print at the end."""

import random
import re
from typing import TypeVar

from .stores import ACCUMULATORS, VALUES, Store

T = TypeVar("T")

PRELUDE = """\
const fs = require('fs');
const log = console.log;
"""

# Kinds of callback: a digit is a timer with that delay, `i` an immediate and `j` a pool job. These
# sets have the most orders for the time that the plain search spends on them.
PAIRS = ["1i", "1i", "21", "ji", "j1", "jj"]
TRIPLES = ["21i", "21i", "2i1", "jji", "jij", "j1i", "11i", "211", "321", "312"]


def fill(template: str, name: str, number: object = "") -> str:
    """Puts `name` for a store's `$` and `number` for its `#`, but not in `${`, `$1` or `#x`."""
    return re.sub(r"#(?!x)", str(number), re.sub(r"\$(?![{1])", name, template))


class Builder:
    """Most programs get a single store: a second one that tells two histories apart would hide a
    search's blindness to the first."""

    def __init__(self, chance: random.Random, kind: str = "") -> None:
        self.chance = chance
        kind = kind or self.one("values", "accumulators")
        self.stores = {name: self.pick_store(kind) for name in "ab"[:self.one(1, 1, 1, 1, 2)]}
        self.lines: list[str] = []
        self.callbacks = 0
        # With one function for all, the callbacks differ only in the number that they pass.
        self.shares_code = self.sometimes(0.4)
        self.reads_store = self.sometimes(0.3)
        self.prints_early = self.sometimes(0.2)

    def one(self, *options: T) -> T:
        return self.chance.choice(options)

    def sometimes(self, share: float) -> bool:
        return self.chance.random() < share

    def pick_store(self, kind: str) -> Store:
        if kind == "values":
            return self.one(*VALUES)
        return self.one(*self.chance.choices(ACCUMULATORS, [3, 1, 1])[0])

    def add(self, *lines: str) -> None:
        self.lines += lines

    def work(self) -> str:
        """The statements of one more callback."""
        self.callbacks += 1
        number = self.callbacks
        name = self.one(*self.stores)
        store = self.stores[name]
        code = fill("$Work(#);" if self.shares_code else f"{store.update};", name, number)
        if self.reads_store and store.test and self.sometimes(0.5):
            test = fill(store.test, name)
            code = self.one(f"if ({test}) {{ {code} }}", f"if (!({test})) {{ {code} }}",
                            f"if ({test}) log('saw', {number}); {code}",
                            f"{code} if ({test}) process.exitCode = 9;")
        if self.prints_early and self.sometimes(0.4):
            code += self.one(f" log({number});", " log('step');", f" {self.report()}")
        return code

    def callback(self, more: str = "") -> str:
        return f"() => {{ {self.work()} {more} }}"

    def delay(self) -> int:
        return self.one(1, 1, 2, 3, 5)

    def schedule(self, callback: str, kinds: str = "12iij") -> str:
        """A statement that has `callback` called once, in one of the ways that `kinds` names."""
        kind = self.one(*kinds)
        if kind == "i":
            return f"setImmediate({callback});"
        if kind == "j":
            return f"fs.{self.one('stat', 'access')}(__filename, {callback});"
        return f"setTimeout({callback}, {kind});"

    def racers(self, count: int) -> str:
        """The kinds of `count` callbacks that can run in several orders."""
        if count <= 2:
            return self.one(*PAIRS)[:count]
        return self.one(*TRIPLES) + "".join(self.one(*"1123iij") for _ in range(count - 3))

    def report(self) -> str:
        results = (fill(store.result, name) for name, store in self.stores.items())
        return f"log({', '.join(results)});"

    def report_at_exit(self, more: str = "") -> None:
        event = self.one("exit", "exit", "exit", "beforeExit")
        self.add(f"process.once('{event}', () => {{ {self.report()} {more} }});")

    def source(self) -> str:
        declarations = []
        for name, store in self.stores.items():
            declarations.append(f"let {name} = {fill(store.initial, name)};")
            if self.shares_code:
                update = fill(store.update.replace("#n", "BigInt(#)").replace(".k#", "['k' + #]"),
                              name, "n")
                declarations.append(f"function {name}Work(n) {{ {update}; }}")
        return PRELUDE + "\n".join(declarations + self.lines) + "\n"
