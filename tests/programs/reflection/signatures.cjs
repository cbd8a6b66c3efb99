// The names and lengths of functions that the oracle has written itself.
const { pbkdf2, randomInt, scrypt } = require('crypto');
const { hrtime } = process;
const { get } = Object.getOwnPropertyDescriptor(process, 'stdout');
const { close } = setTimeout(() => {});
const all = [setTimeout, setImmediate, close, hrtime, hrtime.bigint, pbkdf2, scrypt, randomInt];
for (const { name, length } of [...all, get]) console.log(name, length);
