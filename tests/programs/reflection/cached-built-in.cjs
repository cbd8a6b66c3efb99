// An entry in require.cache takes the place of a built-in module.
require.cache.fs = { exports: { mock: true } };
console.log(require('fs').mock);
