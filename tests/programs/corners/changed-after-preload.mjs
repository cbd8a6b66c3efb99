// First: echo 'console.log("old")' > b.mjs; echo 'import fs from "fs"; setImmediate(() => fs.writeFileSync("b.mjs", "console.log(`new`)"))' > p.mjs
import './b.mjs';
