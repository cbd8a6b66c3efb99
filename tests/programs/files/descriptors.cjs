// Reads and writes through descriptors and handles, at positions and at the end.
const fs = require('node:fs');
const { promisify } = require('node:util');

const show = (label, ...values) => console.log(label, JSON.stringify(values));

(async () => {
  const directory = fs.mkdtempSync('scratch-');
  const path = `${directory}/file`;
  const fd = fs.openSync(path, 'w+');
  show('write', fs.writeSync(fd, 'héllo'), fs.writeSync(fd, Buffer.from('-world'), 1, 3));
  show('hole', fs.writeSync(fd, '!', 12), fs.fstatSync(fd).size, fs.readFileSync(path, 'latin1'));
  const buffer = Buffer.alloc(6, '.');
  show('read', fs.readSync(fd, buffer, 1, 4, 0), buffer.toString());
  show('read on', fs.readSync(fd, buffer), buffer.toString());
  const { bytesRead } = await promisify(fs.read)(fd, buffer, 0, 6, 10);
  show('short read', bytesRead, buffer.toString());
  show('promisified write', (await promisify(fs.write)(fd, 'end')).bytesWritten);
  await promisify(fs.ftruncate)(fd, 4);
  fs.unlinkSync(path);
  show('unlinked', fs.readSync(fd, buffer, { position: 0 }), fs.existsSync(path));
  await promisify(fs.close)(fd);
  await promisify(fs.fstat)(fd).catch((error) => show('closed', error.message));

  const handle = await fs.promises.open(path, 'a+');
  handle.on('close', () => show('close event', handle.fd));
  await handle.writeFile('one');
  show('append', (await handle.write('two', 0)).bytesWritten, (await handle.stat()).size);
  const read = await handle.read({ buffer: Buffer.alloc(4), position: 1 });
  show('handle read', read.bytesRead, read.buffer.toString());
  show('at the end', await handle.readFile('utf8'));
  const empty = handle.write(Buffer.alloc(0)).then(() => show('empty write'));
  for (const job of [1, 2, 3]) show('job', await job);
  await empty;
  await handle.close();
  await handle.stat().catch((error) => show('closed handle', error.code, error.syscall));
  show('exists', await promisify(fs.exists)(path));
  show('no entry', fs.statSync('missing', { throwIfNoEntry: false }));
  fs.writeSync(1, 'straight to the descriptor\n');
})();
