process.on('uncaughtException', () => console.log('survived'));
setImmediate(() => Promise.reject(new Error('failed')));
setImmediate(() => console.log('next'));
