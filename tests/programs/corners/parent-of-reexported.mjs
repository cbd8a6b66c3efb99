// First: echo 'if (!module.parent) console.log("run as CLI"); exports.x = 1' > lib.cjs; echo 'module.exports = require("./lib.cjs")' > index.cjs
import './index.cjs';
console.log('done');
