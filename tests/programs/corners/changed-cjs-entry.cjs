// First: echo 'import fs from "fs"; fs.writeFileSync("changed-cjs-entry.cjs", "console.log(`new`)")' > p.mjs
console.log('old');
