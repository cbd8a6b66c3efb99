// Every require() goes through Module._load.
require('module')._load = (id) => `mock ${id}`;
console.log(require('path'));
