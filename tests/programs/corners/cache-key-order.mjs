// First: echo '' > a.cjs; echo 'require("./c.cjs")' > b.cjs; echo '' > c.cjs
import './b.cjs';
import './a.cjs';
import { createRequire } from 'module';
import path from 'path';

console.log(Object.keys(createRequire(import.meta.url).cache).map((file) => path.basename(file)));
