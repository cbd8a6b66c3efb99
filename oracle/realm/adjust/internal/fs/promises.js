'use strict';

const { Form, offer } = require('../../../../bindings/fs/shortcuts');
const library = require('../../../../engine/library');

/** @param {any} module */
module.exports = ({ exports, FileHandle }) => {
  const { Buffer } = library.require('buffer');
  const EventEmitter = library.require('events');
  /** @type {[object, string][]} */
  const used = [
    [FileHandle.prototype, 'emit fd then'],
    [Buffer, 'allocUnsafeSlow concat from'],
    [Buffer.prototype, 'subarray toString'],
    [EventEmitter, 'init'],
    [EventEmitter.prototype, 'emit'],
    [library.require('string_decoder').StringDecoder.prototype, 'end write'],
  ];
  const form = new Form(used, true);
  for (const name of ['appendFile', 'readFile', 'writeFile']) offer(exports, name, form);
};
