'use strict';
// The calls on files. fs/ describes each as work for the kernel, and needs a booted library.

const host = require('../engine/host');
const { apply } = require('../engine/natives');
const { unmodelled, wordsOf } = require('../engine/unmodelled');
const { ASYNC_ID } = require('./async_wrap');

/** By file, its calls. After a colon is the index of the request, for a call that can take one. */
const CALLS = {
  paths: `access:2 chmod:2 chown:3 copyFile:3 lchown:3 link:2 lstat:2 lutimes:3 mkdir:3 mkdtemp:2
    readdir:3 readdirRecursive:3 readlink:2 realpath:2 rename:2 rmdir:1 stat:2 symlink:3 unlink:1
    utimes:3 existsSync internalModuleStat rmSync`,
  descriptors: `close:1 fchmod:2 fchown:3 fdatasync:1 fstat:2 fsync:1 ftruncate:2 futimes:3 read:5
    readBuffers:3 writeBuffer:5 writeBuffers:3 writeString:4`,
  open: 'open:3 openFileHandle:3',
  'whole-files': 'readFileUtf8 writeFileUtf8',
};

const requests = () => require('./fs/requests');

/** @type {Record<string, Function>} */
const functions = {};
for (const [file, calls] of Object.entries(CALLS)) {
  const path = `./fs/${file}`;
  for (const [name, index] of wordsOf(calls).map((call) => call.split(':'))) {
    functions[name] = (/** @type {any[]} */ ...args) =>
      requests().perform(require(path)[name], args, Number(index ?? args.length));
  }
}

class FSReqCallback {}

class FileHandle {
  #number;

  /** @param {number} fd */
  constructor(fd) {
    this.#number = fd;
    host.makeOpaque(this, 'a file handle');
  }

  get fd() {
    return this.#number;
  }

  getAsyncId() {
    return ASYNC_ID;
  }

  close() {
    return functions.close(this.#number, requests().kUsePromises);
  }

  closeSync() {
    functions.close(this.#number);
  }
}

/** fs.watchFile. It is a watcher like fs.watch's, but for the calls of stat that it makes. */
function StatWatcher() {
  host.doubt('the polling of a watched file is not modelled');
  const watcher = new (require('./fs_event_wrap').FSEvent)();
  const start = watcher.start.bind(watcher);
  watcher.start = (path) => {
    require('../core/pool').submit(1, () => {});
    return start(path, true) && unmodelled('polling a file that cannot be read');
  };
  return watcher;
}

/** @param {'readInOneTrip' | 'writeInOneTrip'} name */
const jobClass = (name) =>
  class {
    #args;
    ondone = () => {};

    /** @param {any[]} args */
    constructor(...args) {
      this.#args = args;
    }

    run() {
      apply(require('./fs/whole-files')[name], undefined, [this, ...this.#args]);
    }
  };

module.exports = {
  ...functions,
  FSReqCallback,
  FileHandle,
  ReadFileJob: jobClass('readInOneTrip'),
  StatWatcher,
  WriteFileJob: jobClass('writeInOneTrip'),
};
