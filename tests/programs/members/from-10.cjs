// The members that only some releases have, of the modules that are modelled from Node 10.
const assert = require('assert');
const events = require('events');
const fs = require('fs');
const url = require('url');
const util = require('util');
const survey = require('./survey.cjs');

survey('assert', assert, 'match doesNotMatch');
survey('assert.strict', assert.strict, 'match');
survey('buffer', require('buffer'), 'atob btoa');
survey('a buffer', Buffer.alloc(0), 'readBigInt64LE writeBigUInt64BE readUint8 writeUint32BE');
survey('a buffer', Buffer.alloc(0), 'readBigUint64LE');
survey('console', console, 'timeLog');
survey('hrtime', process.hrtime, 'bigint');
survey('module', module, 'path');
survey('events', events, 'once on captureRejections captureRejectionSymbol errorMonitor');
survey('events', events, 'getEventListeners setMaxListeners getMaxListeners addAbortListener');
survey('fs', fs, 'Dirent rm rmSync');
survey('fs.promises', fs.promises, 'constants rm');
survey('os', require('os'), 'devNull');
survey('timers', require('timers'), 'promises');
survey('a timeout', setTimeout(() => {}), 'hasRef');
survey('an immediate', setImmediate(() => {}), 'hasRef');
survey('url', url, 'fileURLToPath pathToFileURL');
survey('a query', new url.URLSearchParams(), 'size');
survey('util', util, 'aborted');
survey('util.types', util.types, 'isBoxedPrimitive');
survey('a debuglog', util.debuglog('none'), 'enabled');

console.log('base64url', Buffer.isEncoding('base64url'));
const heard = new events().on('a', () => {});
console.log('listenerCount(listener)', heard.listenerCount('a', survey) === 0);

let captured = false;
const emitter = new events({ captureRejections: true });
emitter.on('a', () => ({ then: () => (captured = true) })).emit('a');
console.log('{ captureRejections }', captured);
