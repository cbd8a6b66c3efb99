'use strict';
// The runner gives a program no terminal.

module.exports = { isTTY: () => false };
