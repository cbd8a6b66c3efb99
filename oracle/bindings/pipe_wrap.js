'use strict';
// Unix sockets, and the pipes of standard output and standard error.

const { unmodelled } = require('../engine/unmodelled');
const { Listener, listenerAtPath, makeSocketFile, removeSocketFile } =
  require('../kernel/sockets/listener');
const { errno } = require('./handle-wrap');
const { StandardPipe } = require('./standard-pipe');
const { LibuvStreamWrap, channelOf, setSink } = require('./stream_wrap');

class Pipe extends LibuvStreamWrap {
  /** @type {{ path: string, inode: { owner?: unknown } } | undefined} */
  #bound;
  /** @type {Listener | undefined} */
  #listener;
  /** @type {StandardPipe | undefined} */
  #standard;

  /** @param {number} descriptor */
  open(descriptor) {
    if (descriptor !== 1 && descriptor !== 2) unmodelled('a socket on a file descriptor');
    const standard = (this.#standard = new StandardPipe(this, descriptor));
    setSink(this, (chunks, done) => standard.write(chunks, done));
    return 0;
  }

  get fd() {
    return this.#standard?.descriptor ?? unmodelled('the descriptor of a socket');
  }

  /** @param {boolean} blocks */
  setBlocking(blocks) {
    (this.#standard ?? unmodelled('a blocking socket')).blocks = blocks;
    return 0;
  }

  /** @param {unknown} request */
  shutdown(request) {
    this.#standard?.end();
    return super.shutdown(request);
  }

  /** @param {string} path */
  bind(path) {
    const inode = makeSocketFile(path);
    if (inode === 'EEXIST') return errno('EADDRINUSE');
    if (typeof inode === 'string') return errno(inode === 'ENOENT' ? 'EACCES' : inode);
    this.#bound = { path, inode };
    return 0;
  }

  /** @param {number} backlog */
  listen(backlog) {
    const { inode } = this.#bound ?? unmodelled('listening on a socket that is not bound');
    inode.owner = this.#listener ??= new Listener(channelOf(this).handle, backlog, (link) => {
      const client = new Pipe();
      channelOf(client).attach(link);
      /** @type {any} */ (this).onconnection(0, client);
    });
    return 0;
  }

  /** @type {(request: any, path: string) => number} */
  connect(request, path) {
    const channel = channelOf(this);
    if (channel.endpoint || channel.refusal || channel.handle.closing || this.#standard)
      unmodelled('connecting a socket that is in use');
    const listener = listenerAtPath(path);
    if (typeof listener === 'string') channel.refusal = listener;
    else channel.attach({ endpoint: listener.enqueue() });
    channel.awaitConnect(channel.refusal ? 'pending' : 'poll', (code) =>
      request.oncomplete(errno(code), this, request, !code, !code),
    );
    return 0;
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (this.#bound) removeSocketFile(this.#bound.path);
    this.#bound = undefined;
    super.close(callback);
    this.#listener?.close();
  }
}

module.exports = { Pipe, PipeConnectWrap: class PipeConnectWrap {} };
