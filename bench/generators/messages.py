"""Programs that talk to themselves, through message ports or their own sockets on 127.0.0.1.

Messages are often sent from racing callbacks that do nothing else, so that histories differ only in
what is still on its way.
"""

import random

from .builder import Builder


def ports(chance: random.Random, extra: int) -> str:
    build = Builder(chance)
    channels = build.one(1, 2)
    sends = [chance.randrange(channels) for _ in range(build.one(2, 2, 3) + extra)]
    build.add("const got = [];")
    for index in sorted(set(sends)):
        listen = build.one("on('message', (data)", "addEventListener('message', ({ data })")
        note = build.one("got.push(data);", "got.push(data);", build.work())
        closer = build.one("port1", "port2")
        build.add(f"const c{index} = new MessageChannel();",
                  f"let left{index} = {sends.count(index)};",
                  f"c{index}.port2.{listen} => {{ {note}",
                  f"  if (!--left{index}) c{index}.{closer}.close(); }});")
        if build.sometimes(0.3):
            build.add(f"c{index}.{build.one('port1', 'port2')}.on('close', {build.callback()});")
    kinds = build.racers(len(sends))
    for number, index in enumerate(sends):
        message = build.one(str(number), f"'m' + {number}", f"{{ n: {number} }}")
        send = f"c{index}.port1.postMessage({message});"
        build.add(send if build.sometimes(0.1) else
                  build.schedule(f"() => {{ {send} }}", kinds[number]))
    if build.sometimes(0.25):
        stop = build.one("port1.close()", "port2.close()", "port2.unref()")
        build.add(build.schedule(f"() => c{sends[0]}.{stop}", "1i"))
    build.report_at_exit("log(JSON.stringify(got));")
    return build.source()


def rival(build: Builder) -> str:
    """A callback to race with a socket's events."""
    return build.schedule(build.callback(), "11ij")


def net(chance: random.Random, extra: int) -> str:
    build = Builder(chance)
    is_unix = build.sometimes(0.4)
    shape = build.one("connect", "send", "reply", "race")
    clients = 1 + extra // 2
    serve = {
        "connect": f"{build.work()} peer.destroy();",
        "send": f"peer.on('data', (d) => {{ got += d; {build.work()} peer.destroy(); }});",
        "reply": f"peer.end('r', {build.callback()}); peer.unref();",
        "race": "peer.on('data', (d) => { got += d; if (got.length % 2 === 0) peer.destroy(); });",
    }[shape]
    writes = " ".join(build.schedule(f"() => client.write('{each}')", kind)
                      for each, kind in zip("xy", "1i"))
    talk = {
        "connect": f"{build.work()} client.destroy();",
        "send": f"client.write('x', {build.callback('client.destroy();')});",
        "reply": f"client.on('data', (d) => {{ got += d; {build.work()} client.destroy(); }});",
        "race": f"{writes} client.unref();",
    }[shape]
    address = "'socket'" if is_unix else "server.address().port, '127.0.0.1'"
    where = "'socket'" if is_unix else "0, '127.0.0.1'"
    other = rival(build) if shape != "race" or extra else ""
    early = build.sometimes(0.5)
    build.add("const net = require('net');", f"let got = '', left = {clients};",
              "const server = net.createServer((peer) => {",
              f"  if (!--left) server.close(); peer.on('error', () => got += '!'); {serve}", "});",
              f"server.listen({where}, () => {{ {other if early else ''}",
              f"  for (let n = 0; n < {clients}; n++) {{",
              f"    const client = net.connect({address}, () => {{",
              f"      {talk} {'' if early else other} }});",
              "    client.on('error', () => got += '?');", "  }", "});")
    build.report_at_exit("log(got);")
    return build.source()


def dgram(chance: random.Random, extra: int) -> str:
    build = Builder(chance)
    count = build.one(1, 2, 2) + extra
    sender = build.one("socket", "socket", "other")
    sends = []
    for number, kind in enumerate(build.racers(count)):
        sent = f", {build.callback()}" if build.sometimes(0.3) else ""
        send = f"{sender}.send('{number}', port, '127.0.0.1'{sent});"
        sends.append(send if build.sometimes(0.15) else
                     build.schedule(f"() => {{ {send} }}", kind))
    build.add("const dgram = require('dgram');", "const socket = dgram.createSocket('udp4');",
              *(["const other = dgram.createSocket('udp4').unref();"] if sender == "other" else []),
              "let got = '';",
              f"socket.on('message', (data) => {{ got += data; {build.one('', build.work())}",
              f"  if (got.length === {count}) socket.{build.one('close', 'unref')}(); }});",
              "socket.bind(0, '127.0.0.1', () => { const { port } = socket.address();",
              *sends, rival(build) if count == 1 else "", "});")
    build.report_at_exit("log(got);")
    return build.source()


def http(chance: random.Random, extra: int) -> str:
    build = Builder(chance)
    requests = 1 + extra // 2
    rivals = ["", "", ""]
    rivals[chance.randrange(3)] = rival(build)
    finish = build.one("server.close();", "process.exit();")
    build.add("const http = require('http');", f"let got = '', left = {requests};",
              "const server = http.createServer((request, response) => {",
              f"  {build.work()} {rivals[0]} response.end(request.url);", "});",
              f"server.listen(0, '127.0.0.1', () => {{ {rivals[1]}",
              f"  for (let n = 0; n < {requests}; n++) {{",
              "    const { port } = server.address();",
              "    http.get({ host: '127.0.0.1', port, path: '/' + n, agent: false }, (reply) => {",
              f"      {build.work()} {rivals[2]} reply.on('data', (piece) => got += piece);",
              f"      reply.on('end', {build.callback(f'if (!--left) {finish}')});",
              "    });", "  }", "});",
              f"process.on('exit', () => {{ log(got); {build.report()} }});")
    return build.source()
