// The members that only some releases have, of the APIs that are modelled from Node 16.
const survey = require('./survey.cjs');

survey('AbortSignal', AbortSignal, 'any timeout');
survey('a signal', AbortSignal.abort(1), 'reason throwIfAborted');
survey('a port', new MessageChannel().port1, 'hasRef');
survey('fs/promises', require('fs/promises'), 'constants');
survey('timers/promises', require('timers/promises'), 'scheduler');
console.log('a default reason', AbortSignal.abort().reason !== undefined);
