// Results and errors of the calls on paths, in all three forms.
const fs = require('node:fs');

const CALLS = [
  ['readFile', 'missing'], ['readFile', 'file/below'], ['readFile', 'file/'], ['readFile', 'full'],
  ['readFile', 'file', 'hex'], ['readFile', './full/../file', { encoding: 'utf8' }],
  ['writeFile', 'full', 'a'], ['writeFile', 'file', 'a', { flag: 'wx' }],
  ['writeFile', 'file', 'a', { flag: 'r' }], ['writeFile', 'file', 'X', { flag: 'r+' }],
  ['writeFile', 'new', '6869', 'hex'], ['appendFile', 'file', new Uint8Array([33])],
  ['unlink', 'full'], ['unlink', 'missing'], ['unlink', 'file'],
  ['rmdir', 'full'], ['rmdir', 'file'], ['rmdir', 'empty'],
  ['rm', 'full'], ['rm', 'missing'], ['rm', 'missing', { force: true }],
  ['rm', 'full', { recursive: true }],
  ['mkdir', 'full'], ['mkdir', 'new'], ['mkdir', 'new/below'],
  ['mkdir', 'new/below', { recursive: true }], ['mkdir', 'full', { recursive: true }],
  ['mkdir', 'file', { recursive: true }], ['mkdir', 'file/a/b', { recursive: true }],
  ['readdir', 'file'], ['readdir', '.'],
  ['rename', 'file', 'full'], ['rename', 'full', 'file'], ['rename', 'empty', 'full'],
  ['rename', 'full', 'full/below'], ['rename', 'missing', 'new'], ['rename', 'full/inner', 'full'],
  ['rename', 'full', 'empty'], ['rename', 'full/inner', 'file'],
  ['copyFile', 'missing', 'new'], ['copyFile', 'file', 'full'], ['copyFile', 'file', 'new'],
  ['copyFile', 'file', 'full/inner', fs.constants.COPYFILE_EXCL],
  ['truncate', 'file', 1], ['truncate', 'file', 5], ['truncate', 'missing', 1],
  ['access', 'file'], ['access', 'file', fs.constants.X_OK], ['lstat', 'missing'],
  ['open', 'full', 'w'],
];

function reset() {
  for (const name of fs.readdirSync('.')) fs.rmSync(name, { recursive: true });
  fs.mkdirSync('empty');
  fs.mkdirSync('full');
  fs.writeFileSync('full/inner', '1');
  fs.writeFileSync('file', 'abc');
}

const tree = (path) => fs.readdirSync(path, { withFileTypes: true }).map((entry) => {
  const inner = `${path}/${entry.name}`;
  return [entry.name, entry.isDirectory() ? tree(inner) : fs.readFileSync(inner, 'utf8')];
});

const FORMS = {
  sync: async (name, args) => fs[`${name}Sync`](...args),
  promise: (name, args) => fs.promises[name](...args),
  callback: (name, args) => new Promise((resolve, reject) => {
    fs[name](...args, (error, ...values) => (error ? reject(error) : resolve(values)));
  }),
};

(async () => {
  process.on('exit', () => console.log('done'));
  for (const [name, ...args] of CALLS) {
    for (const [form, call] of Object.entries(FORMS)) {
      reset();
      const result = await call(name, args).catch((e) => [e.message, e.code, e.errno, e.path]);
      console.log(form, name, JSON.stringify([args, result, tree('.')]));
    }
  }
})();
