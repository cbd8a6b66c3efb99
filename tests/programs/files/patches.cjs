// Functions of fs that the library itself calls, replaced by several routes.
const fs = require('node:fs');

const traced = (name, real = fs[name]) => (...args) => (console.log(name), real(...args));
const routes = [
  (name) => (fs[name] = traced(name)),
  (name) => Object.defineProperty(fs, name, { value: traced(name) }),
  (name, value = traced(name)) => Object.defineProperty(fs, name, { get: () => value }),
];

(async () => {
  for (const name of ['open', 'write', 'read', 'close', 'openSync', 'closeSync']) {
    for (const replace of routes) {
      const before = Object.getOwnPropertyDescriptor(fs, name);
      replace(name);
      await new Promise((resolve) => fs.writeFile('file', 'text', resolve));
      await new Promise((resolve) => fs.createReadStream('file').resume().on('close', resolve));
      console.log(`${fs.readFileSync('file')}`, await fs.promises.readFile('file', 'utf8'));
      Object.defineProperty(fs, name, before);
    }
  }
})();
