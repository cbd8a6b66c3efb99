"""Programs whose pool jobs race on files. The oracle keeps their changes in memory."""

import random

from .builder import Builder

CONTENTS = "log(['f', 'g'].map((f) => fs.existsSync(f) && fs.readFileSync(f, 'utf8')));"


def files(chance: random.Random, extra: int) -> str:
    """Often the callbacks do nothing, so that histories differ only in what the files hold."""
    build = Builder(chance)
    is_bare = build.sometimes(0.4)
    build.add("fs.writeFileSync('f', 'abc');", "const seen = [];")
    # `@` stands for the callback. The long calls make several trips to the pool.
    calls = ["stat('f'@)", "access('g'@)", "unlink('f'@)", "rename('f', 'g'@)", "mkdir('d'@)",
             "readdir('.'@)"]
    long_calls = ["readFile('f', 'utf8'@)", "readFile('f', 'utf8'@)", "readFile(__filename@)",
                  "writeFile('f', '#'@)", "appendFile('f', '#'@)", "writeFile('g', '#'@)"]
    if build.sometimes(0.3):
        build.add("const fd = fs.openSync('f', 'r+');")
        calls = ["write(fd, '#'@)", "write(fd, '#', 1@)", "fstat(fd@)", "ftruncate(fd, #@)",
                 "read(fd, Buffer.alloc(2), 0, 2, null@)"]
        long_calls = []

    for index in range(2 + extra):
        call = build.one(*calls, *(long_calls if index == 0 or extra else []))
        slot = len(build.lines)
        call = call.replace("#", str(slot % 7))
        note = "" if "__filename" in call else build.one(
            "", *[f"seen[{slot}] = String(error?.code ?? value?.size ?? value);"] * 2)
        body = f"{{ {'' if is_bare else build.work()} {note} }}"
        if index > 0 and build.sometimes(0.35):
            change = build.one(f"fs.writeFileSync('f', 's{slot}');",
                               "fs.rmSync('f', { force: true });",
                               f"fs.appendFileSync('g', 's{slot}');")
            build.add(build.schedule(f"() => {{ {change} }}", "1i"))
        elif "(fd" not in call and build.sometimes(0.35):
            build.add(f"{{ const done = (error, value) => {body};",
                      f"  fs.promises.{call.replace('@', '')}.then((v) => done(null, v), done); }}")
        else:
            build.add(f"fs.{call.replace('@', f', (error, value) => {body}')};")
    if build.sometimes(0.3):
        build.add(build.schedule(build.callback(), "i"))
    build.report_at_exit(f"log(seen.join(' ').trim()); {CONTENTS}")
    return build.source()


def streams(chance: random.Random, extra: int) -> str:
    build = Builder(chance)
    chunks = build.one(1, 1, 2) + extra
    text = "abcdefgh"[:chunks]
    shape = build.one("read", "read", "write", "write", "copy", "memory", "memory")
    if shape in ("read", "copy"):
        text = text[:1 + extra] if shape == "copy" else text
        build.add(f"fs.writeFileSync('f', '{text}');",
                  "const source = fs.createReadStream('f', { highWaterMark: 1 });")
    if shape == "read":
        build.add(f"source.on('data', {build.callback()});",
                  f"source.on('{build.one('open', 'end', 'close')}', {build.callback()});",
                  build.schedule(build.callback(build.one("", "", "source.destroy();")), "1i"))
    elif shape == "write":
        build.add("const sink = fs.createWriteStream('g');",
                  *(f"sink.write('{each}', {build.callback()});" for each in text),
                  build.schedule(build.callback(f"sink.end({build.callback()});"), "1i"))
    elif shape == "copy":
        build.add("const sink = fs.createWriteStream('g');",
                  f"source.on('end', {build.callback()});",
                  f"source.on('data', (piece) => sink.write(piece, {build.callback()}));")
    else:
        build.add("const { PassThrough, Writable } = require('stream');",
                  "const source = new PassThrough();", "let text = '';",
                  "source.pipe(new Writable({ highWaterMark: 1, write(piece, _, done) {",
                  f"  text += piece; {build.schedule('() => done()', 'ii1')} }} }}));",
                  *(build.schedule(f"() => source.write('{number}')", kind)
                    for number, kind in enumerate(build.racers(2 + extra))),
                  "process.on('exit', () => log(text));")
    build.report_at_exit(CONTENTS)
    return build.source()
