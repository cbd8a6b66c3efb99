// import() publishes on a tracing channel.
const channel = require('diagnostics_channel').tracingChannel('module.import');
channel.subscribe({ start: () => console.log('start') });
import('node:fs');
