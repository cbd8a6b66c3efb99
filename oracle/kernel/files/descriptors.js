'use strict';
// The numbers by which the program knows its open files. Real ones depend on what else the process
// has open, so there are two sets: one reuses numbers as the kernel does, and the other turns round
// the order of opens that race. A number is chosen when the open is asked for, since the order in
// which opens end must leave no trace in the heap.

const host = require('../../engine/host');
const { unmodelled } = require('../../engine/unmodelled');
const { OpenFile } = require('./open-file');
const { Inode } = require('./overlay');

/** @typedef {InstanceType<typeof OpenFile>} File */

const FIRST = 20;
const RACERS = 2 ** 12;
const FIRST_JOB_ID = 64;

/** No process has a descriptor this high. */
const UNUSED = 2 ** 30;

/** The number of a file that only Node's library sees, while no code of the program's runs. */
const PRIVATE = FIRST - 1;

/** @type {Record<number, File | null>} Null while it is being opened. */
const files = Object.create(null);
let count = 0;
let opening = 0;
let firstRacer = 0;
let newest = -1;

function lowestFree() {
  let number = FIRST;
  while (number in files && !files[number]?.isGivenUp) number++;
  return number;
}

/** @returns {(file?: File) => number} To be called when the open has ended, in whichever way. */
function reserve() {
  const serial = ++count;
  if (opening++ === 0) firstRacer = serial;
  const reversed = (firstRacer + 1) * RACERS - (serial - firstRacer);
  const isReversed = host.vary('the number of a file descriptor');
  const number = isReversed ? reversed : lowestFree();
  files[(newest = number)] = null;
  return (file) => {
    if (--opening === 0) firstRacer = 0;
    if (file) files[number] = Object.assign(file, { jobId: FIRST_JOB_ID + serial });
    else delete files[number];
    return number;
  };
}

/** @param {File} [file] */
function givePrivateNumber(file) {
  if (file) files[PRIVATE] = file;
  return PRIVATE;
}

/** @param {number} number Of a file that has been closed. */
function release(number) {
  if (number === PRIVATE) delete files[number];
}

/** For an open whose number the program never learns. */
function forgetNewest() {
  newest = -1;
}

/** @param {number} fd */
function fileOf(fd) {
  const file = files[fd];
  if (file?.closed && fd !== newest) unmodelled('a closed descriptor whose number may be reused');
  if (file) return file;
  if (fd < UNUSED) unmodelled('a file descriptor that the program did not open');
  return Object.assign(new OpenFile(new Inode('file', null, ''), 0), { closed: true });
}

module.exports = { PRIVATE, fileOf, forgetNewest, givePrivateNumber, release, reserve };
