'use strict';
// node:worker_threads, as the main thread sees it when it starts no worker.

const { onlyThese, unmodelled } = require('../../engine/unmodelled');

function Worker() {
  unmodelled('a worker thread');
}

module.exports = onlyThese(
  {
    ...require('../../core/ports'),
    Worker,
    isMainThread: true,
    parentPort: null,
    threadId: 0,
    workerData: null,
  },
  'worker_threads',
);
