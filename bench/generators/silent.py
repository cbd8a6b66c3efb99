"""Programs of timers, immediates and pool jobs whose work is printed only at the end."""

import random

from .builder import Builder

HOLD = "const hold = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);"


def race(build: Builder, count: int) -> str:
    """Callbacks that race. The last to run prints the stores, or else a listener does."""
    kinds = build.racers(count)
    parent = build.chance.randrange(count) if build.sometimes(0.3) else None
    counts_down = build.sometimes(0.35)
    done = "done();" if counts_down else ""
    if counts_down:
        last = build.one(build.report(), build.schedule(f"() => {{ {build.report()} }}", "i1"))
        build.add(f"let left = {count + (parent is not None)};",
                  f"function done() {{ if (!--left) {{ {last} }} }}")
    else:
        build.report_at_exit()
    for index, kind in enumerate(kinds):
        child = build.schedule(build.callback(done), "1ii") if index == parent else ""
        build.add(build.schedule(build.callback(f"{child} {done}"), kind))
    return build.source()


def spin(build: Builder, turns: int) -> str:
    """A loop that turns until another callback raises a flag, or a few times at most."""
    again = build.schedule("spin", "iii1")
    build.add("let stop = false;", f"let turns = {turns};",
              build.schedule(build.callback("stop = true;"), "12j"),
              f"(function spin() {{ {build.work()}",
              f"  if (stop || !turns--) {{ turns = 0; {build.report()} }} else {again}", "})();")
    return build.source()


def values(chance: random.Random, extra: int) -> str:
    build = Builder(chance, "values")
    return race(build, build.one(2, 3, 3, 3) + extra)


def accumulators(chance: random.Random, extra: int) -> str:
    build = Builder(chance, "accumulators")
    return (spin if build.sometimes(0.2) else race)(build, build.one(2, 3, 3, 3) + extra)


def timers(chance: random.Random, extra: int) -> str:
    """Callbacks that change timers. Histories then differ in the model's state, or in which of its
    timers an object stands for, and often in nothing else."""
    build = Builder(chance)
    count = build.one(2, 2, 2, 3) + extra
    delays = build.one("211", "211", "311", "221", "121", "112", "321") + "3121" * extra
    is_bare = build.sometimes(0.4)
    marked = chance.randrange(count)
    spare = [build.one(1, 2)]

    def late() -> str:
        return build.one(build.callback(), f"() => log('late', {chance.randrange(9)})")

    def action() -> str:
        slot = f"t[{chance.randrange(count)}]"
        actions = [
            f"clearTimeout({slot});", f"clearTimeout({slot});", f"{slot}.unref();",
            f"{slot}.ref();", f"if (refreshes-- > 0) {slot}.refresh();",
            f"if (refreshes-- > 0) {slot}.refresh();", f"clearTimeout(+{slot});",
            "clearImmediate(immediate);", "flag = !flag;", "t.reverse();",
            f"hold({build.one(2, 3)});", f"if (!{slot}.hasRef()) process.exitCode = 7;", "",
        ]
        if spare[0] > 0 and build.sometimes(0.3):
            spare[0] -= 1
            actions = [
                f"{slot} = setTimeout({late()}, {build.delay()});",
                f"clearTimeout({slot}); {slot} = setTimeout({late()}, {build.delay()});",
                f"setTimeout({late()}, flag ? 1 : 4);", f"setTimeout({late()}, 2).unref();",
                f"immediate = setImmediate({late()});",
                f"if (flag) immediate = setImmediate({late()});",
            ]
        code = build.one(*actions)
        return build.one(code, code, code, f"process.nextTick(() => {{ {code} }});",
                         f"if (flag) {{ {code} }} flag = true;")

    build.add(HOLD, "const t = [];", "let immediate, flag = false, refreshes = 1;")
    build.report_at_exit(build.one("", "", "log(flag);", "log(t.map((each) => each.hasRef()));"))
    for index in range(count):
        work = "" if is_bare and index != marked else build.work()
        if index == 0 and build.sometimes(0.15):
            build.add("let runs = 0;",
                      f"const every = t[0] = setInterval(() => {{ {work} {action()} "
                      f"if (++runs === 2) clearInterval(every); }}, {delays[0]});")
        else:
            build.add(f"t[{index}] = setTimeout(() => {{ {work} {action()} }}, {delays[index]});")
    if count != 3 or build.sometimes(0.3):
        work = "" if is_bare else build.work()
        build.add(build.schedule(f"() => {{ {work} {action()} }}", "iiij"))
    return build.source()


def promises(chance: random.Random, extra: int) -> str:
    build = Builder(chance)
    count = 3 + extra
    kinds = build.racers(count)

    def promise(number: int, may_reject: bool) -> str:
        settle = "reject" if may_reject and build.sometimes(0.5) else "resolve"
        value = build.one(number, number, number % 2)
        start = build.schedule(f"() => {settle}({value})", kinds[number])
        return f"new Promise((resolve, reject) => {{ {start} }})"

    shape = build.one("combine", "combine", "await", "workers")
    if shape == "workers":
        wait = build.one("setTimeout(wake, 1 + item % 2)", "setTimeout(wake, 2 - item % 2)",
                         "fs.stat(__filename, wake)",
                         "item % 2 ? setImmediate(wake) : setTimeout(wake, 1)")
        note = build.one("sum += item;", "sum = sum * 2 + item;", "sum += item * id;", "mine++;",
                         f"if (id === 1) {{ {build.work()} }} else {{ {build.work()} }}")
        build.add(f"const queue = {list(range(1, count + 1))};", "let sum = 0;",
                  "async function worker(id) { let mine = 0; while (queue.length) {",
                  f"  const item = queue.shift(); await new Promise((wake) => {wait}); {note}",
                  "} return mine; }",
                  f"Promise.all({list(range(1, 3 + extra // 2))}.map(worker))",
                  f"  .then((counts) => {{ log(sum, counts); {build.report()} }});")
        return build.source()

    elements = [f"  {promise(number, shape == 'combine')}," for number in range(count)]
    build.add("const all = [", *elements, "];")
    if shape == "await":
        pauses = ["", "await 0;", "await all[0];"]
        build.add(*(f"(async () => {{ await all[{n}]; {build.one(*pauses)} {build.work()} }})();"
                    for n in range(count)))
        build.report_at_exit()
        return build.source()

    inputs = build.one("all", "all", "all.map(async (each) => await each)",
                       "[Promise.race(all.slice(0, 2)), ...all.slice(2)]")
    show = build.one("log(JSON.stringify(result))", "kept = result")
    build.add("let kept;", f"const show = (result) => {{ {show}; }};",
              f"Promise.{build.one('all', 'race', 'race', 'any', 'allSettled')}({inputs})",
              "  .then(show, (error) => show(['failed', error.errors ?? error]));",
              "process.on('exit', () => log(JSON.stringify(kept)));")
    return build.source()
