'use strict';

const { Form, offer, shared } = require('../../bindings/fs/shortcuts');
const library = require('../../engine/library');

/** @param {any} fs */
module.exports = (fs) => {
  const { Buffer } = library.require('buffer');
  /** @type {[object, string][]} */
  const buffers = [
    [Buffer, 'allocUnsafe allocUnsafeSlow from'],
    [Buffer.prototype, 'slice'],
  ];
  const sync = new Form([...buffers, [fs, 'openSync readSync writeSync closeSync']]);
  offer(fs, 'readFileSync', sync);
  offer(fs, 'writeFileSync', sync);
  offer(fs, 'readFile', new Form(buffers));
  offer(fs, 'writeFile', new Form([...buffers, [fs, 'open write close']]));
  shared.removal = new Form([
    [Buffer, 'concat from'],
    [fs, 'lstat readdir rmdir unlink'],
    [Object.getPrototypeOf(library.require('internal/fs/utils').Stats.prototype), 'isDirectory'],
  ]);
};
