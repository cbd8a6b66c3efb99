// One line for each switch of the library, named after it, that says which side the release is on.
const assert = require('assert');
const events = require('events');
const path = require('path');
const timers = require('timers/promises');
const util = require('util');

function failureOf(action) {
  try {
    return action();
  } catch (error) {
    return error;
  }
}

function warnings(action) {
  const messages = [];
  const note = (warning) => messages.push(warning.message);
  process.on('warning', note);
  action();
  return timers.setImmediate().then(() => (process.off('warning', note), messages.join()));
}

function target(listener, options) {
  const result = new EventTarget();
  result.addEventListener('a', listener, options);
  return result;
}

function withComposites(prepare) {
  if (!AbortSignal.any) return false;
  const seen = [];
  const controller = new AbortController();
  const composite = () => AbortSignal.any([controller.signal]);
  prepare((value) => seen.push(value), controller.signal, composite(), composite());
  controller.abort();
  return seen[0];
}

const probes = {
  write_callback_gets_null: () =>
    new Promise((resolve) => process.stdout.write('', (error) => resolve(error === null))),
  streams_take_any_view: () => /DataView/.test(failureOf(() => process.stdout.write(1)).message),
  type_error_shortens_before_quoting: () =>
    failureOf(() => util.promisify('a'.repeat(30))).message.endsWith("')"),
  format_uses_to_primitive: () => util.format('%s', { [Symbol.toPrimitive]: () => 'a' }) === 'a',
  inspect_bare_symbol_keys: () => !util.inspect({ [Symbol()]: 1 }).includes('['),
  inspect_brackets_byte_length: () => util.inspect(new ArrayBuffer(1)).includes('[byteLength]'),
  path_format_adds_dot: () => path.format({ name: 'a', ext: 'b' }) === 'a.b',
  promisify_warns_of_promise: async () => (await warnings(util.promisify(async () => {}))) !== '',
  leak_warning_states_limit: async () => {
    const emitter = new events().setMaxListeners(1);
    return /MaxListeners is/.test(await warnings(() => emitter.on('a', assert).on('a', assert)));
  },
  events_on_takes_close: () => {
    const emitter = new events();
    events.on(emitter, 'a', { close: ['b'] });
    return emitter.emit('b');
  },
  events_on_puts_done_first: async () =>
    Object.keys(await events.on(new events(), 'a').return())[0] === 'done',
  current_target_is_cleared: () => {
    const event = new Event('a');
    return target(() => {}).dispatchEvent(event) && event.currentTarget === null;
  },
  passive_listener_cannot_cancel: () =>
    target((event) => event.preventDefault(), { passive: true }).dispatchEvent(
      new Event('a', { cancelable: true }),
    ),
  remove_listener_takes_flag: () => {
    const capturing = target(assert, true);
    capturing.removeEventListener('a', assert, true);
    return events.getEventListeners(capturing, 'a').length === 0;
  },
  custom_event_global: () => typeof CustomEvent === 'function',
  abort_signal_any: () => AbortSignal.any !== undefined,
  add_abort_listener: () => events.addAbortListener !== undefined,
  get_max_listeners: () => events.getMaxListeners !== undefined,
  util_aborted: () => util.aborted !== undefined,
  signals_have_no_listener_limit: () => events.getMaxListeners?.(AbortSignal.abort()) === 0,
  abort_marks_dependants_first: () =>
    withComposites((see, source, first) => (source.onabort = () => see(first.aborted))),
  composite_signal_follows_late: () =>
    withComposites((see, _source, first, second) => {
      second.onabort = () => see(true);
      first.onabort = () => see(false);
    }),
  abort_listeners_resist_stop: () => {
    const controller = new AbortController();
    controller.signal.onabort = (event) => event.stopImmediatePropagation();
    const wait = timers.setImmediate(false, { signal: controller.signal });
    controller.abort();
    return wait.catch(() => true);
  },
  promised_delay_is_checked: () => timers.setTimeout('1', false).catch(() => true),
  scheduler_wait_takes_ref: () => timers.scheduler.wait(1, { ref: 1 }).catch(() => true),
  dispose_symbols: () => Symbol.dispose !== undefined,
  v8_11_builtins: () => [].toSorted !== undefined,
  v8_11_8_builtins: () => Map.groupBy !== undefined,
  v8_12_builtins: () => Promise.withResolvers !== undefined,
  promise_try: () => Promise.try !== undefined,
  v8_13_builtins: () => Error.isError !== undefined,
  v8_14_builtins: () => Map.prototype.getOrInsert !== undefined,
};

(async () => {
  for (const [name, probe] of Object.entries(probes)) console.log(name, Boolean(await probe()));
})();
