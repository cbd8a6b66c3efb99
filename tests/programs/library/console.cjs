// Everything goes through a replaced write, which makes printed objects plain text.
const write = process.stdout.write;
process.stdout.write = (text, ...rest) => write.call(process.stdout, `> ${text}`, ...rest);

console.log();
console.info('a', 1, -0, true, null, undefined, 2n, [1, 'two'], { three: 3 });
console.debug('%s and %d', 'one', 2, 'more');
console.group('outer');
console.log('two\nlines');
console.groupCollapsed();
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: 0 });
console.groupEnd();
console.groupEnd();
console.groupEnd();
console.count();
console.count();
console.countReset();
console.count();
console.assert(false, 'only on standard error');
console.error(new Error('so is this'), setTimeout(() => {}));
console.table([{ a: 1, b: 'x' }, { a: 22, c: [1, 2, 3, 4] }, 5]);
console.table({ row: { a: 1, b: 2 } }, ['b']);
console.table(new Map([['k', { v: 1 }]]));
console.table('plain');

process.stdout.write = write;
console.log(process.stdout.write(Buffer.from('bytes\n')), process.stdout.write('6869', 'hex'));
process.stdout.write('', (...args) => console.log('written', args.length));
process.nextTick(() => console.log('tick'));
