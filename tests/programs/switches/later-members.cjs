// Node 18.3 lacks this, and 18.20 has it.
console.log('MIMEType' in require('util'));
