// require() publishes on a tracing channel.
const channel = require('diagnostics_channel').tracingChannel('module.require');
channel.subscribe({ start: ({ id }) => console.log(id) });
require('fs');
