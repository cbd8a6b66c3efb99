// Symbolic links, modes, trees, vectors, and the arguments that Node's C++ checks.
const fs = require('node:fs');
const { relative } = require('node:path');
const { promisify } = require('node:util');

async function show(label, action) {
  try {
    console.log(label, JSON.stringify(await action()));
  } catch (error) {
    console.log(label, error.name, error.message, JSON.stringify(error));
  }
}

const modeOf = (path) => fs.statSync(path, { bigint: true }).mode.toString(8);

(async () => {
  process.umask(0o027);
  await show('tree', () => fs.promises.mkdir('./a/b/c/', { recursive: true }));
  fs.writeFileSync('a/b/file', 'text', { mode: 0o666 });
  await show('modes', () => ['a', 'a/b/file'].map(modeOf));
  await show('listing', () => fs.readdirSync('a', { recursive: true }));
  await show('types', () => fs.readdirSync('a/b', { withFileTypes: true }).map((e) => e.isFile()));
  await show('names', () => fs.promises.readdir('a', 'hex'));
  for (const path of ['a', 'a/b/file', 'a/b/file/', 'a/b/file/x/y']) {
    await show('mkdir', () => fs.mkdirSync(path));
    await show('mkdir -p', () => fs.promises.mkdir(path.replace(/\/$/, ''), { recursive: true }));
  }

  fs.symlinkSync('b/file', 'a/link');
  fs.symlinkSync('loop', 'loop');
  fs.symlinkSync('a/made', 'dangling');
  await show('taken', () => fs.promises.symlink('x', 'loop'));
  await show('loop', () => fs.readFileSync('loop'));
  fs.writeFileSync('dangling', 'new');
  await show('through', () => fs.readFileSync('a/made', 'utf8'));
  await show('link', () => [fs.readlinkSync('a/link'), fs.lstatSync('a/link').size]);
  await show('no link', () => fs.promises.readlink('a'));
  for (const resolve of [fs.realpathSync, promisify(fs.realpath), fs.promises.realpath])
    await show('realpath', async () => relative('.', await resolve('a/link')));
  await show('chmod', () => (fs.chmodSync('a/link', 0o751), modeOf('a/b/file')));
  await show('copy', () => (fs.copyFileSync('a/link', 'copy'), modeOf('copy')));
  await show('utimes', () => fs.utimesSync('missing', 1, 1));
  await show('opendir', () => fs.opendirSync('copy'));
  await show('stat', () => fs.statSync('copy/x', { throwIfNoEntry: false }));

  const handle = await fs.promises.open('copy', 'r+');
  const parts = [Buffer.alloc(2), new Uint16Array(2)];
  await show('writev', () => handle.writev([Buffer.from('ab'), Buffer.from('c')], 3));
  await show('readv', () => handle.readv(parts, 1));
  await handle.close();

  for (const fd of ['a', -1, 1.5, NaN, null, {}, [], true, 2 ** 30])
    await show('fd', () => fs.fsyncSync(fd));
  for (const mode of ['a', -1, 1.5, 8, NaN, null])
    await show('mode', () => fs.accessSync('a', mode));
  await show('rm', () => promisify(fs.rm)('a', { recursive: true }));
  await show('left', () => fs.readdirSync('.'));
})();
