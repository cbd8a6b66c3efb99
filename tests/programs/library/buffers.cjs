// Buffer and StringDecoder, on arguments that are drawn by a fixed rule.
const { isAscii, isUtf8 } = require('buffer');
const { StringDecoder } = require('string_decoder');

let seed = 7;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (choices) => choices[below(choices.length)];
const some = (most, choices) => Array.from({ length: below(most) }, () => pick(choices));

const LETTERS = [...'aabf01AZ+/-_== \n\0é€😀ń', '\ud800', '\udc00'];
const BYTES = [0, 0x61, 0x62, 0x80, 0xbf, 0xc3, 0xe2, 0x82, 0xf0, 0x9f, 0xd8, 0xdc, 0xff, 0xed];
const text = (most, letters = LETTERS) => some(most, letters).join('');
const bytes = (most) => Buffer.from(some(most, BYTES));

function show(compute) {
  try {
    console.log(JSON.stringify(compute()));
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

for (let i = 0; i < 150; i++) {
  const encoding = pick(['utf8', 'utf16le', 'latin1', 'ascii', 'hex', 'base64', 'base64url']);
  const target = Buffer.alloc(7);
  show(() => Buffer.from(text(12), encoding));
  show(() => bytes(12).toString(encoding, below(4), below(14)));
  show(() => [target.write(text(12), below(7), encoding), target]);
  show(() => target.fill(pick([text(5), text(5), bytes(4), true]), below(8), 7, encoding));
  show(() => [bytes(8).copy(target, below(3), below(4), below(9)), target]);
  show(() => bytes(5).compare(bytes(5), below(3), below(4), below(3), below(4)));
  show(() => [isUtf8(bytes(4)), isAscii(bytes(4))]);
  show(() => atob(text(9, [...'aabbccQQ= =\né'])));
  show(() => btoa(text(4)));

  const plain = pick(['utf8', 'utf16le', 'latin1']);
  const [word, all] = [text(3, 'ab'), Buffer.from(text(9, 'ab'), plain)];
  for (const sought of [word, Buffer.from(word, plain), 97])
    show(() => all[pick(['indexOf', 'lastIndexOf'])](sought, below(24) - 12, plain));

  const decoder = new StringDecoder(encoding);
  for (let j = 0; j < 4; j++) show(() => [decoder.write(bytes(5)), decoder.lastNeed]);
  show(() => decoder.end());
}
for (const swap of ['swap16', 'swap32', 'swap64'])
  show(() => Buffer.alloc(256, 'abcdefgh')[swap]());
