'use strict';
// The part of fs.constants that the oracle knows, with Linux's values.

const { onlyThese } = require('../../engine/unmodelled');

module.exports = onlyThese(
  {
    F_OK: 0,
    X_OK: 1,
    W_OK: 2,
    R_OK: 4,
    O_RDONLY: 0,
    O_WRONLY: 1,
    O_RDWR: 2,
    O_CREAT: 0o100,
    O_EXCL: 0o200,
    O_TRUNC: 0o1000,
    O_APPEND: 0o2000,
    COPYFILE_EXCL: 1,
  },
  'fs.constants',
);
