// First: echo 'console.log("dev");exports.x=1' > dev.cjs; echo 'console.log("prod");exports.x=2' > prod.cjs; echo 'if (process.env.NODE_ENV !== "production") module.exports = require("./dev.cjs"); else module.exports = require("./prod.cjs")' > index.cjs
import './index.cjs';
import { createRequire } from 'module';
import path from 'path';

console.log(Object.keys(createRequire(import.meta.url).cache).map((file) => path.basename(file)));
