'use strict';
// The program's clocks. Time is symbolic, so the only use of a reading that can be modelled is a
// busy-wait: one reading as its start, and then readings from one place until enough has passed.
//
// The readings of a wait are made up, 1 ms apart. The second engine gets other values, and many
// more turns of the loop. If the program uses either for anything else, the two engines part ways.

const host = require('../engine/host');
const { Effect, thisStep } = require('./steps');
const { schedule } = require('./timer-objects');
const { setSignature } = require('../engine/members');
const { unmodelled } = require('../engine/unmodelled');

const WAIT_BLOCKS = 1;
const MISUSE = 'a use of the clock other than a busy-wait';
const VARIANT = host.vary('the clock');
const EXTRA_TURNS = VARIANT * 1500;
const GAP_BETWEEN_WAITS = VARIANT ? 86400013 : 2;
const EPOCH = VARIANT ? 2208988799001 : 1700000000000;

/** @type {'idle' | 'started' | 'looping'} */
let state = 'idle';
let start = VARIANT ? 1009 : 30;
let turns = 0;
let loopPlace = '';
/** @type {object | undefined} */
let loopStep;

/** Milliseconds into the wait. Its first turn sees none, so that every wait has a second. */
const elapsed = () => Math.max(0, turns - 1 - EXTRA_TURNS);
const isUnproven = () => state === 'started' || (state === 'looping' && elapsed() === 0);

function beginWait() {
  if (isUnproven()) unmodelled(MISUSE);
  start += elapsed() + GAP_BETWEEN_WAITS;
  turns = 0;
  host.effect(Effect.WAIT_BEGIN, 0, 0);
}

/** @returns {number} Milliseconds since the process started. */
function read() {
  if (state === 'looping' && turns <= EXTRA_TURNS) {
    turns++;
    return start;
  }
  const place = state === 'idle' ? '' : host.backtrace();
  if (state === 'started') {
    state = 'looping';
    loopPlace = place;
    loopStep = thisStep();
    turns = 1;
  } else if (state === 'looping' && place === loopPlace && thisStep() === loopStep) {
    turns++;
    host.effect(Effect.WAIT, 0, elapsed());
    if (elapsed() > 0) schedule.reach(schedule.ms + 1, true);
    host.guess();
  } else {
    beginWait();
    state = 'started';
    host.guess(`${MISUSE} is not modelled`);
  }
  return start + elapsed();
}

/** The finer clocks also differ between the engines in what a finished wait has measured. */
function readFinely() {
  const ms = read();
  return ms + (elapsed() > 0 ? VARIANT / 1024 : 0);
}

/** @param {number} ms */
function block(ms) {
  if (isUnproven()) unmodelled('Atomics.wait within a busy-wait');
  beginWait();
  state = 'idle';
  host.effect(Effect.WAIT, 0, Math.ceil(ms), WAIT_BLOCKS);
  schedule.reach(schedule.ms + ms, true);
}

/** @param {[number, number]} [earlier] */
function hrtime(earlier = [0, 0]) {
  if (!Array.isArray(earlier) || earlier.length !== 2) unmodelled('a bad argument to hrtime()');
  const nanoseconds = Math.round(readFinely() * 1e6) - earlier[0] * 1e9 - earlier[1];
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
setSignature(hrtime, 1);
const hrtimeBigInt = () => BigInt(Math.round(readFinely() * 1e6));
if (host.has('finer_timing')) hrtime.bigint = hrtimeBigInt;

module.exports = {
  block,
  hrtime,
  dateNow: () => EPOCH + read(),
  uptime: () => readFinely() / 1000,
  readFinely,
};
