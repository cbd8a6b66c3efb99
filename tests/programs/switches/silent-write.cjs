// Writes that follow each other with one callback share a tick, unless one without a callback has
// queued a tick between them.
const written = () => console.log('written');
process.stdout.write('', written);
process.stdout.write('');
process.nextTick(() => console.log('tick'));
process.stdout.write('', written);
