'use strict';
// The members and arguments of Node's API that older releases lack, each under its switch in
// switches-members.def. A release that has them all never loads this file.

const host = require('../engine/host');
const { requireSwitch } = require('../engine/unmodelled');

/** @param {...string} types Such as 'Uint16'. */
const numberMethods = (...types) =>
  types.map((type) => `read${type}LE read${type}BE write${type}LE write${type}BE`).join(' ');

/** @type {Record<string, Record<string, string>>} By owner and switch: absent where it is off. */
const MEMBERS = {
  AbortSignal: { abort_signal_any: 'any', abort_signal_timeout: 'timeout' },
  'AbortSignal.prototype': {
    abort_signal_reason: 'reason',
    abort_signal_throws: 'throwIfAborted',
  },
  'Buffer.prototype': {
    buffer_big_integers: numberMethods('BigInt64', 'BigUInt64'),
    buffer_uint_aliases: `readUint8 writeUint8 ${numberMethods('Uint16', 'Uint32')}`,
    buffer_big_uint_aliases: numberMethods('BigUint64'),
  },
  'MessagePort.prototype': { port_has_ref: 'hasRef' },
  'URLSearchParams.prototype': { search_params_size: 'size' },
  'a net.Server': { server_high_water_mark: 'highWaterMark' },
  assert: { assert_match: 'match doesNotMatch' },
  buffer: { buffer_atob: 'atob btoa' },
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
  'fs/promises': { fs_promises_constants: 'constants', fs_rm: 'rm' },
  'http.OutgoingMessage.prototype': {
    http_append_header: 'appendHeader',
    http_message_closed: 'closed',
  },
  'http.Server.prototype': { http_close_connections: 'closeAllConnections closeIdleConnections' },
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
  util: { util_aborted: 'aborted' },
  'util.types': { is_boxed_primitive: 'isBoxedPrimitive' },
};

/**
 * A switch, the functions that it concerns, and a test for the calls that need it.
 * @typedef {[switchName: string, names: string, test: (...args: any[]) => unknown]} Usage
 */

/** @param {unknown} value */
const isOptions = (value) => typeof value === 'object' && value !== null;

/** @param {unknown} value */
const isWideView = (value) => ArrayBuffer.isView(value) && !(value instanceof Uint8Array);

/** @type {Usage[]} Those that node:fs and node:fs/promises share. */
const ON_PATHS = [
  ['fs_dirent', 'readdir readdirSync', (_path, options) => options?.withFileTypes],
  ['fs_mkdir_options', 'mkdir mkdirSync', (_path, options) => isOptions(options)],
  ['fs_mkdtemp_any_prefix', 'mkdtemp mkdtempSync', (prefix) => !prefix || isOptions(prefix)],
  ['fs_open_default_flags', 'open openSync', (_path, flags) => !/^(str|num)/.test(typeof flags)],
  ['fs_rm_takes_url', 'rm rmSync', isOptions],
  [
    'fs_takes_any_view',
    'read readSync write writeSync writeFile writeFileSync appendFile appendFileSync',
    (_file, data) => isWideView(data),
  ],
];

/** @type {Record<string, Usage[]>} By owner: undecided where the switch is off. */
const USAGES = {
  fs: [
    ...ON_PATHS,
    ['fs_close_default_callback', 'close', (_fd, callback) => callback === undefined],
    ['fs_read_options', 'read readSync', (_fd, _buffer, offset) => typeof offset !== 'number'],
    [
      'fs_options_after_buffer',
      'read',
      (_fd, buffer, offset) => ArrayBuffer.isView(buffer) && Object(offset) === offset,
    ],
    ['fs_options_after_buffer', 'write writeSync', (_fd, _data, offset) => isOptions(offset)],
    ['fs_throw_if_no_entry', 'statSync lstatSync', (_path, options) => isOptions(options)],
    ['fs_watcher_ref', 'watch', () => true],
  ],
  'fs/promises': ON_PATHS,
  'FileHandle.prototype': [
    ['file_handle_emits', 'on once addListener prependListener prependOnceListener', () => true],
    ['fs_read_options', 'read', (buffer) => !ArrayBuffer.isView(buffer)],
    ['fs_options_after_buffer', 'read write', (_buffer, offset) => isOptions(offset)],
  ],
  util: [
    [
      'inspect_newer_options',
      'inspect',
      (_value, options) => options?.compact || options?.maxStringLength >= 0 || options?.sorted,
    ],
  ],
};

/**
 * @param {any} target
 * @param {string} owner
 * @param {Usage} usage
 */
function guard(target, owner, [switchName, names, test]) {
  if (host.has(switchName)) return;
  for (const name of names.split(' ')) {
    // The two forms of fs share their rows, and fs.rm may be gone.
    if (!(name in target)) continue;
    const guarded = new Proxy(target[name], {
      apply(original, receiver, args) {
        if (test(...args)) requireSwitch(switchName, `this call of ${owner}.${name}`);
        return Reflect.apply(original, receiver, args);
      },
    });
    target[name] = guarded;
  }
}

const done = new WeakSet();

/**
 * @param {object} target
 * @param {string} owner
 */
function withdraw(target, owner) {
  if (done.has(target)) return target;
  done.add(target);
  const absent = Object.entries(MEMBERS[owner] ?? {}).flatMap(([switchName, names]) =>
    host.has(switchName) ? [] : names.split(' '),
  );
  for (const name of absent) Reflect.deleteProperty(target, name);
  for (const usage of USAGES[owner] ?? []) guard(target, owner, usage);
  return target;
}

module.exports = { withdraw, withdrawFromGlobal() {} };
