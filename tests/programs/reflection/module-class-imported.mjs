// The default export of node:module is a function.
import Module, { createRequire } from 'node:module';
console.log(typeof Module, Module.createRequire === createRequire);
