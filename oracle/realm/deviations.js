'use strict';
// Where a release is known to differ from every pinned library, under the switches of
// switches-members.def. A member that it lacks is taken away. Any other difference is not modelled,
// so once a program reaches one, nothing is forbidden. Each part is fitted when it is first used.

const host = require('../engine/host');
const library = require('../engine/library');
const { watch } = require('../engine/members');
const { apply, intercept } = require('../engine/natives');
const { patch } = require('../engine/patches');

/** @param {...string} types Such as 'Uint16'. */
const numberMethods = (...types) =>
  types.map((type) => `read${type}LE read${type}BE write${type}LE write${type}BE`).join(' ');

/**
 * By owner and switch: absent where it is off. An owner is a module, and a path within it.
 * @type {Record<string, Record<string, string>>}
 */
const MEMBERS = {
  assert: { assert_match: 'match doesNotMatch' },
  'assert.strict': { assert_match: 'match doesNotMatch' },
  buffer: { buffer_atob: 'atob btoa' },
  'buffer.Buffer.prototype': {
    buffer_big_integers: numberMethods('BigInt64', 'BigUInt64'),
    buffer_uint_aliases: `readUint8 writeUint8 ${numberMethods('Uint16', 'Uint32')}`,
    buffer_big_uint_aliases: numberMethods('BigUint64'),
  },
  console: { finer_timing: 'timeLog' },
  events: {
    add_abort_listener: 'addAbortListener',
    events_capture_rejections: 'captureRejections captureRejectionSymbol',
    events_error_monitor: 'errorMonitor',
    events_on: 'on',
    events_once: 'once',
    get_event_listeners: 'getEventListeners',
    get_max_listeners: 'getMaxListeners',
    set_max_listeners: 'setMaxListeners',
  },
  fs: { fs_dirent: 'Dirent', fs_rm: 'rm rmSync' },
  'fs.promises': { fs_promises_constants: 'constants', fs_rm: 'rm' },
  'http.OutgoingMessage.prototype': {
    http_append_header: 'appendHeader',
    http_message_closed: 'closed',
  },
  'http.Server.prototype': { http_close_connections: 'closeAllConnections closeIdleConnections' },
  'internal/abort_controller.AbortSignal': {
    abort_signal_any: 'any',
    abort_signal_timeout: 'timeout',
  },
  'internal/abort_controller.AbortSignal.prototype': {
    abort_signal_reason: 'reason',
    abort_signal_throws: 'throwIfAborted',
  },
  'internal/timers.Immediate.prototype': { timers_have_has_ref: 'hasRef' },
  'internal/timers.Timeout.prototype': { timers_have_has_ref: 'hasRef' },
  'net.Socket.prototype': { socket_local_family: 'localFamily', socket_reset: 'resetAndDestroy' },
  os: { os_dev_null: 'devNull' },
  stream: {
    stream_default_mark: 'getDefaultHighWaterMark setDefaultHighWaterMark',
    stream_is_writable: 'isWritable',
  },
  'stream.Readable.prototype': { readable_compose: 'compose' },
  timers: { timers_export_promises: 'promises' },
  'timers/promises': { timers_scheduler: 'scheduler' },
  url: { url_file_paths: 'fileURLToPath pathToFileURL' },
  'url.URLSearchParams.prototype': { search_params_size: 'size' },
  util: { util_aborted: 'aborted' },
  'util.types': { is_boxed_primitive: 'isBoxedPrimitive' },
  'worker_threads.MessagePort.prototype': { port_has_ref: 'hasRef' },
};

const FAMILY = 'DefaultAutoSelectFamily';

/**
 * By owner: what came at some point before `later_members_settled`. The second engine lacks these.
 * @type {Record<string, string>}
 */
const LATER_MEMBERS = {
  'assert.CallTracker.prototype': 'getCalls reset',
  buffer: 'File isAscii isUtf8',
  'buffer.Buffer': 'copyBytesFrom',
  'dgram.Socket.prototype': 'getSendQueueCount getSendQueueSize',
  diagnostics_channel: 'subscribe tracingChannel unsubscribe',
  'diagnostics_channel.Channel.prototype': 'bindStore runStores unbindStore',
  dns: 'getDefaultResultOrder',
  fs: 'statfs statfsSync',
  'fs.promises': 'statfs',
  http: 'setMaxIdleHTTPParsers',
  'http.OutgoingMessage.prototype': 'setHeaders',
  'http.ServerResponse.prototype': 'writeEarlyHints',
  'internal/fs/promises.FileHandle.prototype': 'readLines',
  net: ['get', 'set'].map((how) => `${how}${FAMILY} ${how}${FAMILY}AttemptTimeout`).join(' '),
  os: 'availableParallelism',
  stream: 'isDestroyed',
  'url.URL': 'canParse',
  util: 'MIMEParams MIMEType transferableAbortController transferableAbortSignal',
};

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;

const always = () => true;

/** @type {(self: unknown, path: unknown, options: any) => unknown} */
const listsMore = (_, _path, options) => options?.withFileTypes || options?.recursive;

/**
 * A switch, an owner, its functions, and a test for the calls that differ where the switch is off.
 * @type {[string, string, string | symbol, (self: any, ...args: any[]) => unknown][]}
 */
const CALLS = [
  ['listener_count_takes_listener', 'events.prototype', 'listenerCount', (_, _name, one) => one],
  ['fs_options_after_buffer', 'fs', 'read write writeSync', (_, _fd, _data, at) => isObject(at)],
  ['fs_options_after_buffer', 'fs.promises', 'open', always],
  ['fs_mkdtemp_any_prefix', 'fs', 'mkdtemp mkdtempSync', (_, name) => !name || isObject(name)],
  ['fs_mkdtemp_any_prefix', 'fs.promises', 'mkdtemp', (_, prefix) => !prefix || isObject(prefix)],
  ['dirent_has_parent_path', 'fs', 'readdir readdirSync', listsMore],
  ['dirent_has_parent_path', 'fs.promises', 'readdir', listsMore],
  ['rm_checks_with_lstat', 'fs', 'rm rmSync', always],
  ['rm_checks_with_lstat', 'fs.promises', 'rm', always],
  ['handle_event_is_async', 'internal/event_target.EventTarget.prototype', 'addEventListener',
    (_, _type, listener) => isObject(listener)],
  ['abort_listeners_resist_stop', 'internal/event_target.Event.prototype',
    'stopImmediatePropagation', always],
  ['construct_proceeds_at_once', 'internal/streams/destroy', 'construct',
    (_, stream) => stream._construct],
  ['pipes_may_start_late', 'stream.Readable.prototype', 'pipe',
    (source, target) => target?.writableNeedDrain || source._readableState?.ended],
  ['iteration_ends_half_open', 'stream.Readable.prototype', Symbol.asyncIterator,
    (stream) => stream.allowHalfOpen],
  ['address_family_is_text', 'net.Server.prototype', 'address', always],
  ['address_family_is_text', 'net.Socket.prototype', '_getpeername _getsockname', always],
  ['address_family_is_text', 'dgram.Socket.prototype', 'address bind', always],
  ['stream_corners_modelled', 'stream', 'finished pipeline', always],
  ['stream_corners_modelled', 'stream.Duplex', 'toWeb', always],
  ['stream_corners_modelled', 'stream.Readable', 'toWeb', always],
  ['stream_corners_modelled', 'stream.Writable', 'toWeb', always],
  ['stream_corners_modelled', 'stream.promises', 'finished pipeline', always],
  ['stream_corners_modelled', 'stream.Transform.prototype', '_write',
    (stream) => stream.readableHighWaterMark === 0],
  ['stream_corners_modelled', 'net.Socket.prototype', '_writeGeneric', (self) => self.connecting],
  ['stream_corners_modelled', 'net.Server.prototype', 'listen',
    (server) => server.maxConnections || server.highWaterMark !== 16384],
];

/** @type {Record<string, string | undefined>} What else a module or a global gives access to. */
const BRINGS = {
  __proto__: /** @type {any} */ (null),
  AbortController: 'internal/abort_controller',
  AbortSignal: 'internal/abort_controller',
  Buffer: 'buffer',
  EventTarget: 'internal/event_target',
  MessageChannel: 'worker_threads',
  MessagePort: 'worker_threads',
  URL: 'url',
  URLSearchParams: 'url',
  'assert/strict': 'assert',
  fs: 'internal/fs/promises',
  'fs/promises': 'fs',
  http: 'net',
  'internal/abort_controller': 'internal/event_target',
  'internal/fs/promises': 'stream',
  'internal/streams/destroy': 'events',
  net: 'stream',
  setImmediate: 'internal/timers',
  setInterval: 'internal/timers',
  setTimeout: 'internal/timers',
  stream: 'internal/streams/destroy',
  'stream/promises': 'stream',
  timers: 'internal/timers',
  zlib: 'stream',
};

/** The core of the loop, which releases before Node 18 have as the oldest library does. */
const CORE = /^((internal\/)?timers|process|console|(set|clear)[A-Z]\w+|queueMicrotask|Atomics|fs)$/;

/** @param {string} owner */
function find(owner) {
  const [id, ...path] = owner.split('.');
  return path.reduce((object, key) => object[key], library.require(id));
}

/** @param {string} id */
function withdrawMembers(id) {
  for (const [owner, rows] of Object.entries(MEMBERS))
    for (const [name, members] of owner.split('.')[0] === id ? Object.entries(rows) : [])
      if (!host.has(name)) patch(() => require('../engine/lenders').withdraw(find(owner), members));
  for (const [owner, members] of Object.entries(LATER_MEMBERS))
    if (owner.split('.')[0] === id && !host.has('later_members_settled'))
      patch(() => withdrawFromSecond(find(owner), members));
}

/** @type {(target: object, members: string) => void} Whatever watches it sees a change in both. */
function withdrawFromSecond(target, members) {
  const before = Object.getOwnPropertyDescriptors(target);
  require('../engine/lenders').withdraw(target, members);
  if (host.vary("which members of Node's API this release has") === 0)
    Object.defineProperties(target, before);
}

/** @param {string} id */
function watchCalls(id) {
  for (const [name, owner, functions, test] of CALLS) {
    if (owner.split('.')[0] !== id || host.has(name)) continue;
    const target = find(owner);
    for (const key of typeof functions === 'string' ? functions.split(' ') : [functions]) {
      const original = target[key];
      intercept(target, /** @type {any} */ (key), (native, self, args) => {
        if (test(self, ...args)) host.deviate(`this use of ${String(key)}`);
        return apply(native, self, args);
      });
      require('./warm-up').accept(target, key);
      for (const symbol of Object.getOwnPropertySymbols(original))
        Object.defineProperty(target[key], symbol, { get: () => original[symbol] });
    }
  }
}

const fitted = new Set();

/** @param {string | undefined} name Of a module or a global that the program has come to. */
function fit(name) {
  if (!name || fitted.has(name)) return;
  if (!host.has('all_apis_are_modelled') && !CORE.test(name)) host.deviate(name);
  if (/Stream$|^stream\/web/.test(name) && !host.has('stream_corners_modelled')) host.deviate(name);
  if (name === 'DOMException' && !host.has('dom_exception_takes_options')) host.deviate(name);
  require('./standard-streams').whileUnwatched(() => {
    for (; name && !fitted.has(name); name = BRINGS[name]) {
      fitted.add(name);
      withdrawMembers(name);
      if (host.has('all_apis_are_modelled')) watchCalls(name);
      else if (name === 'fs') watchFiles(library.require('fs'));
    }
  });
}

/** @param {any} fs Only the calls by which a program can get into poll are the core's. */
function watchFiles(fs) {
  for (const key of Object.keys(fs).filter((name) => !/^[lf]?stat$/.test(name)))
    watch(fs, key, () => host.deviate(`fs.${key}`));
}

function watchStandardStreams() {
  withdrawMembers('console');
  for (const name of ['stdout', 'stderr'])
    watch(library.process, name, () => (host.touch(`process.${name}`), host.deviate(name)));
}

module.exports = { fit, watchStandardStreams };
