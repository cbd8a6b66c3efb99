'use strict';
// Node's HTTP server keeps two timers of its own: one checks connections every 30 seconds, and one
// expires the text of the Date header. Neither runs the program's code or holds the loop open.

const { setTimeout } = require('../timers');

const NEVER = 2 ** 31 - 1;

/** Setting a timer reads the loop's clock, which can bring about a second pass over the timers. */
function setHiddenTimer() {
  setTimeout(() => {}, NEVER).close();
}

module.exports = { setHiddenTimer };
