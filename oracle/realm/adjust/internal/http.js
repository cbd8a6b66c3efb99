'use strict';
// The Date header. Node caches its text, and sets an unreferenced timer to forget it. Here the text
// is a value that varies, so the timer need never fire.

const { internals, timers } = require('../../../core/timers');
const host = require('../../../engine/host');

const { setTimeout } = timers;

/** Two dates that differ in every part. */
const DATES = ['Thu, 01 Jan 2026 00:00:00 GMT', 'Sat, 23 Oct 2027 19:48:57 GMT'];

/** @param {any} exports */
module.exports = function (exports) {
  exports.utcDate = () => {
    // Setting a timer reads the loop's clock, which can bring about a second pass over the timers.
    setTimeout(() => {}, internals.TIMEOUT_MAX).close();
    return DATES[host.vary('the Date header')];
  };
};
