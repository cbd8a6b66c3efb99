'use strict';
// A child that fails to start. Its pipes are sockets whose other end has been closed.

const host = require('../engine/host');
const { unmodelled } = require('../engine/unmodelled');
const { Handle, Kind } = require('../core/handle');
const { obstacleTo } = require('../kernel/processes');
const { Endpoint } = require('../kernel/sockets/wire');
const { HandleWrap, errno } = require('./handle-wrap');
const { channelOf } = require('./stream_wrap');

class Process extends HandleWrap {
  /** @type {InstanceType<typeof Handle> | undefined} */
  #handle;

  constructor() {
    super(() => {
      const handle = this.#handle ?? unmodelled('a child that has not been spawned');
      return { handle, close: () => handle.close() };
    });
  }

  /** @type {(...args: any[]) => number} Before Node 26 the arguments come in one object. */
  spawn(file, args, cwd, envPairs, stdio, _flags, uid, gid) {
    const listed = { file, args, cwd, envPairs, stdio, uid, gid };
    const command = typeof file === 'object' ? file : listed;
    const code = obstacleTo(command);
    this.#handle = new Handle(Kind.SIGNAL, {});
    // The forked process has exited. Its SIGCHLD has no callback, but makes the next poll look at
    // signals, so that one sent during that poll is served in it. Another thread may catch it late.
    if (!host.late()) this.#handle.wake();
    for (const { type, handle, ipc, fd } of command.stdio) {
      if (ipc || type === 'wrap' || fd > 2) unmodelled('this stdio option');
      if (!handle) continue;
      const [near, far] = Endpoint.pair(false);
      channelOf(handle).attach({ endpoint: near });
      far.close(false);
    }
    return errno(code);
  }
}

module.exports = { Process };
