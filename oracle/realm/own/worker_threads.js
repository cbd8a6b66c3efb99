'use strict';
// node:worker_threads, as the main thread sees it when it starts no worker.

const library = require('../../engine/library');
const { onlyThese, unmodelled } = require('../../engine/unmodelled');

const { MessageChannel, MessagePort, receiveMessageOnPort } = library.require('internal/worker/io');

function Worker() {
  unmodelled('a worker thread');
}

module.exports = onlyThese(
  {
    MessageChannel,
    MessagePort,
    Worker,
    isMainThread: true,
    parentPort: null,
    receiveMessageOnPort,
    threadId: 0,
    workerData: null,
  },
  'worker_threads',
);
