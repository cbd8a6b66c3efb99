// Results that the oracle does not compute are passed around, and never looked into.
const crypto = require('node:crypto');
const fs = require('node:fs/promises');
const { promisify } = require('node:util');
const zlib = require('node:zlib');

(async () => {
  const key = await promisify(crypto.pbkdf2)('secret', crypto.randomBytes(8), 2, 24, 'sha256');
  console.log(key.length, Buffer.isBuffer(key));
  console.log((await crypto.webcrypto.subtle.digest('SHA-384', Buffer.alloc(1))).byteLength);
  const name = `${crypto.randomUUID()}-${crypto.randomBytes(4).toString('hex')}`;
  await fs.writeFile(name, 'text');
  console.log(name.length, await fs.readFile(name, 'utf8'));
  const packed = await promisify(zlib.gzip)('there and back');
  console.log(`${await promisify(zlib.unzip)(packed)}`, `${zlib.gunzipSync(packed)}`);
  await promisify(zlib.inflate)('plain').catch((error) => console.log(error.message, error.errno));
})();
