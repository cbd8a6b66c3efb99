"""The oracle's node:zlib."""

import pytest

PRELUDE = """
    const zlib = require('zlib'), { pipeline, Readable } = require('stream'), log = console.log;
    const text = 'the cat and the hat, '.repeat(20);
"""


@pytest.mark.parametrize("release", ["node-18", "node-22", "node-26"])
@pytest.mark.parametrize("source", [
    "zlib.gzip(text, (_, packed) => zlib.unzip(packed, (_, back) => log(`${back}`)))",
    "zlib.brotliCompress(text, (_, packed) => log(`${zlib.brotliDecompressSync(packed)}`))",
    "log(zlib.deflateSync(text).length < text.length, zlib.gzipSync('abc').toString('hex'))",
    """const [packer, unpacker] = [zlib.createDeflate(), zlib.createInflate()];
       packer.pipe(unpacker).on('data', (data) => log(`${data}`)).on('end', () => log('end'));
       packer.write('first');
       packer.flush(() => packer.params(1, 0, () => packer.end('second')));""",
    """zlib.createGunzip().on('data', (data) => log(data.length)).on('close', () => log('close'))
         .end(zlib.gzipSync(Buffer.alloc(40000)));""",
    """const dictionary = Buffer.from('the cat'), packed = zlib.deflateSync(text, { dictionary });
       log(zlib.inflateSync(packed, { dictionary }).length);
       zlib.inflate(packed, ({ code, errno, message }) => log(code, errno, message));""",
    "zlib.gunzip(zlib.gzipSync(text).subarray(0, -4), ({ code, message }) => log(code, message))",
    "log(`${zlib.gunzipSync(Buffer.concat([zlib.gzipSync('a'), zlib.gzipSync('b')]))}`)",
    "log(Reflect.set(zlib.constants, 'Z_OK', 1), Reflect.deleteProperty(zlib.constants, 'Z_OK'))",
], ids=["round trip", "brotli", "certain bytes", "flush", "chunks", "dictionary", "cut short",
        "members", "constants"])
def test_node_gives_the_one_calm_outcome(loopcheck, runtime, program, source, release):
    report = loopcheck.json("run", program(PRELUDE + source), "--runtime", runtime(release),
                            "--repeat", 1)
    assert [case["verdict"] for case in report["cases"]] == ["agreement"]


@pytest.mark.parametrize("source, reason", [
    ("log(zlib.gzipSync(text).length)", "compressed data"),
    ("log(zlib.deflateRawSync(text).toString('hex'))", "compressed data"),
    ("zlib.brotliCompress(text, (_, packed) => log(packed.length))", "compressed data"),
    ("const packer = zlib.createGzip().resume(); packer.write(text.repeat(100)); packer.end()",
     "chunks"),
    ("const bytes = Buffer.from(text); zlib.gzip(bytes, () => {}); bytes.fill(0)", "changing"),
    ("zlib.brotliDecompressSync('no such thing as this')", "Brotli"),
    ("zlib.zstdCompressSync(text)", "Zstd"),
])
def test_what_differs_between_builds_is_never_forbidden(loopcheck, program, source, reason):
    answer = loopcheck.json("judge", program(PRELUDE + source), "--node", "24.16.0",
                            stdin="other\n", code=3)
    assert reason in answer["reason"]


def test_a_round_trip_that_loses_data_is_forbidden(loopcheck, program):
    source = f"""{PRELUDE}
        pipeline(Readable.from(['a', text]), zlib.createGzip(), zlib.createGunzip(),
          async (chunks) => log((await chunks.toArray()).join('').length), () => {{}});
    """
    loopcheck.json("judge", program(source), "--node", "22.22.3", stdin="421\n")
    loopcheck.json("judge", program(source), "--node", "22.22.3", stdin="420\n", code=1)
