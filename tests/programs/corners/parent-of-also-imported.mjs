// First: echo 'console.log(module.parent === undefined)' > a.cjs; echo 'require("./a.cjs")' > b.cjs
import './b.cjs';
import './a.cjs';
