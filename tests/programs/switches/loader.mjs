// Shows what the loader of each release offers.
import { createRequire } from 'module';

process.on('warning', ({ name }) => console.log(name));
console.log(typeof import.meta.resolve, typeof import.meta.main);
await import('./fixtures/data.json', { with: { type: 'json' } });
try {
  createRequire(import.meta.url)('./fixtures/throws.mjs');
} catch (error) {
  console.log(error.code ?? error.message);
}
