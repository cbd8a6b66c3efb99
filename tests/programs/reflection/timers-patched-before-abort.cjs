// AbortSignal takes timers.setTimeout when it is first read.
require('timers').setTimeout = (...args) => (console.log('patched'), setTimeout(...args));
AbortSignal.timeout(1);
