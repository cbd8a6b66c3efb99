console.log(require('util').types.isProxy(process.env));
