// The last import shares a module that is still in its top-level await.
const url = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const importOf = (source) => `import ${JSON.stringify(url(source))};`;
const shared = importOf('await gate;');
const pause = () => new Promise((resolve) => setImmediate(resolve));

globalThis.gate = new Promise((resolve) => (globalThis.open = resolve));
import(url(`${shared} console.log('first');`));
await pause();
await import(url('await 0;'));
await import(url(`${importOf('setImmediate(open);')} ${shared} console.log('last');`));
