// Calls that older releases reject or read differently. Makes the one that USAGE names, or all.
const fs = require('fs');
const util = require('util');

const { promisify } = util;
const reading = () => fs.openSync(__filename, 'r');
const writing = () => fs.openSync('written', 'w');

async function withHandle(use) {
  const handle = await fs.promises.open(__filename, 'r');
  const result = await use(handle);
  await handle.close();
  return result;
}

const usages = {
  'dom-exception-options': () => new DOMException('a', { name: 'B' }).name,
  'inspect-options': () => util.inspect('abc', { maxStringLength: 1 }),
  'promisify-symbol': () =>
    promisify(Object.assign(() => {}, { [Symbol.for('nodejs.util.promisify.custom')]: String })) ===
    String,
  'close-alone': () => fs.close(reading()),
  'file-types': () => typeof fs.readdirSync(__dirname, { withFileTypes: true })[0],
  'mkdir-recursive': () => typeof fs.mkdirSync('a', { recursive: true }),
  'mkdir-promised': async () => typeof (await fs.promises.mkdir('b', { recursive: true })),
  'mkdtemp-buffer': () => typeof fs.mkdtempSync(Buffer.from('c')),
  'open-alone': () => typeof fs.openSync(__filename),
  'read-alone': () => fs.readSync(reading(), Buffer.alloc(2)),
  'read-options': async () =>
    (await promisify(fs.read)(reading(), Buffer.alloc(2), { length: 1 })).bytesRead,
  'read-view': () => fs.readSync(reading(), new Uint16Array(1), 0, 2, 0),
  'rm-url': () => fs.rmSync(new URL(`file://${process.cwd()}/d`), { force: true }),
  'stat-missing': () => fs.statSync('missing', { throwIfNoEntry: false }),
  'watcher-unref': () => typeof fs.watch(__filename, { persistent: false }).unref(),
  'write-options': () => fs.writeSync(writing(), Buffer.alloc(2), { length: 1 }),
  'handle-listener': () => withHandle((handle) => typeof handle.once('close', () => {})),
  'handle-read-options': () =>
    withHandle(async (handle) => (await handle.read(Buffer.alloc(2), { length: 1 })).bytesRead),
};

(async () => {
  for (const name of process.env.USAGE ? [process.env.USAGE] : Object.keys(usages)) {
    try {
      console.log(name, await usages[name]());
    } catch (error) {
      console.log(name, 'throws', error.code);
    }
  }
})();
