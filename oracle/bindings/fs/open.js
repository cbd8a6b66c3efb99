'use strict';
// The work of the calls that make descriptors.

const descriptors = require('../../kernel/files/descriptors');
const { Route, single } = require('../../kernel/files/jobs');
const files = require('../../kernel/files/open-file');
const { internalBinding } = require('../index');
const { toPath } = require('./requests');
const shortcuts = require('./shortcuts');

/** @typedef {import('./requests').Call} Call */

const { FileHandle } = internalBinding('fs');

/** @type {Call} */
function open(given, flags, mode, request) {
  const path = toPath(given);
  const shortcut = shortcuts.take();
  if (shortcut && request) return require('./whole-files').fuse(shortcut, path, flags, mode);
  const call = () => files.open(path, flags, mode);
  const work = single([path], files.mayChange(flags) ? [path] : [], call, Route.RING);
  const number = shortcut ? descriptors.givePrivateNumber : descriptors.reserve();
  return { ...work, finish: (_error, file) => number(file) };
}

/** @type {Call} */
function openFileHandle(...args) {
  const work = open(...args);
  return { ...work, finish: (error, file) => new FileHandle(work.finish?.(error, file)) };
}

module.exports = { open, openFileHandle };
