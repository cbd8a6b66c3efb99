'use strict';
// Ports and structuredClone. Node's library makes a port an event target (port-listeners), which
// starts and is ref'd with its first listener (port-starts-with-listener).

const { clone } = require('../core/clone');
const { End } = require('../core/ports');
const host = require('../engine/host');
const { perContext } = require('../engine/library');
const { lazy } = require('../engine/members');
const { apply } = require('../engine/natives');
const { compareWithOriginals } = require('../engine/patches');
const { unmodelled } = require('../engine/unmodelled');
const { codedError, internalBinding } = require('./index');

const symbols = internalBinding('symbols');
const { privateSymbols } = internalBinding('util');
const { kTransferable } = internalBinding('util').constants;
const PINNED = privateSymbols.untransferable_object_private_symbol;

/** These properties are invisible to the program. Before Node 22, the library sets no mode. */
const END = host.makePrivate(Symbol('end'));
const MODE = privateSymbols.transfer_mode_private_symbol ?? host.makePrivate(Symbol('mode'));

/** @type {(port: any) => InstanceType<typeof End>} */
const endOf = (port) => port?.[END] ?? unmodelled('using another object as a MessagePort');

/** @type {(description: string) => any} Makes the object that stands for a transferred one. */
let makeShell;

/**
 * A port's messages and peer go to a new port, and the old one closes. A web stream lists a port of
 * its own, through which it then pipes itself.
 * @param {any[]} given
 * @param {unknown} value
 * @param {Map<object, any>} copies
 */
function copyAndHandOver(given, value, copies) {
  const objects = new Set(given);
  for (const object of objects) {
    const isTransferable = typeof object?.[MODE] === 'number' && object[MODE] & kTransferable;
    if (!(isTransferable || (object?.[END] && !object[END].handle.closing)) || object[PINNED])
      unmodelled('transferring this object');
    for (const inner of object[symbols.messaging_transfer_list_symbol]?.() ?? [])
      objects.add(inner);
  }
  const states = [...objects].map((object) => object[symbols.messaging_transfer_symbol]?.());
  const heirs = states.map((state) => (state ? makeShell(state.deserializeInfo) : newPort()));
  for (const [i, object] of [...objects].entries()) {
    object[END]?.handOver(heirs[i][END]);
    copies.set(object, heirs[i]);
  }
  try {
    return clone(value, MODE, copies);
  } catch {
    return unmodelled('a transfer that fails');
  } finally {
    for (const [i, state] of states.entries())
      if (state) heirs[i][symbols.messaging_deserialize_symbol](clone(state.data, MODE, copies));
  }
}

/**
 * @param {unknown} value
 * @param {any} [transfer]
 * @param {boolean} [isReceivedNow] Only then may the list hold more than ArrayBuffers.
 */
function copyOf(value, transfer = [], isReceivedNow = false) {
  if (!Array.isArray(transfer) || new Set(transfer).size < transfer.length)
    unmodelled('this kind of transfer list');
  compareWithOriginals();
  const { isArrayBuffer } = internalBinding('types');
  const objects = transfer.filter((object) => !isArrayBuffer(object));
  if (objects.length > 0 && !isReceivedNow) unmodelled('sending a port or a stream in a message');
  const copies = new Map();
  const copy =
    objects.length > 0 ? copyAndHandOver(objects, value, copies) : clone(value, MODE, copies);
  // The copy of a small Buffer lies in a copy of the whole pool.
  for (const [from, to] of copies) if (isArrayBuffer(from) && from[PINNED]) to[PINNED] = true;
  for (const memory of transfer.filter(isArrayBuffer)) {
    if (internalBinding('util').isArrayBufferDetached(memory)) unmodelled('transferring twice');
    internalBinding('buffer').detachArrayBuffer(memory);
  }
  return copy;
}

/** Node's library copies these methods, and then gives the class another parent. */
class HandleWrap {
  close() {
    endOf(this).handle.close();
  }

  ref() {
    if (!endOf(this).closed) endOf(this).handle.setRef(true);
  }

  unref() {
    if (!endOf(this).closed) endOf(this).handle.setRef(false);
  }

  hasRef() {
    return !endOf(this).closed && endOf(this).handle.refed;
  }
}

function MessagePort() {
  throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
}

Object.assign(Object.setPrototypeOf(MessagePort.prototype, HandleWrap.prototype), {
  /** @param {unknown[]} args */
  postMessage(...args) {
    if (args.length === 0) unmodelled('postMessage with no argument');
    const letter = { message: copyOf(args[0], args[1]) };
    const { handle, peer } = endOf(this);
    if (handle.closing) return undefined;
    peer?.receive(letter);
    return peer !== undefined;
  },

  start() {
    endOf(this).start();
  },
});

function newPort() {
  const port = host.makeOpaque(Object.create(MessagePort.prototype), 'a MessagePort');
  port[END] = new End(
    (message) => apply(perContext.emitMessage, port, [message, undefined, 'message']),
    () => port[symbols.handle_onclose](),
  );
  port[symbols.oninit]();
  return port;
}

/** @this {any} */
function MessageChannel() {
  if (!new.target) unmodelled('calling MessageChannel without `new`');
  const [port1, port2] = [newPort(), newPort()];
  port1[END].peer = port2[END];
  port2[END].peer = port1[END];
  Object.assign(this, { port1, port2 });
}

/** @this {any} Before Node 22, the base of the library's classes that say how they are cloned. */
function JSTransferable() {
  this[MODE] = true;
}

module.exports = {
  DOMException: perContext.DOMException,
  JSTransferable,
  MessageChannel,
  MessagePort,
  QuotaExceededError: perContext.QuotaExceededError,
  checkMessagePort: (/** @type {any} */ value) => value?.[END] !== undefined,
  exposeLazyDOMExceptionProperty: () =>
    lazy(globalThis, 'DOMException', () => perContext.DOMException, false),

  /** @param {unknown} port */
  receiveMessageOnPort(port) {
    const letter = endOf(port).take(true);
    return letter ? letter.message : symbols.no_message_symbol;
  },

  /** @param {typeof makeShell} maker */
  setDeserializerCreateObjectFunction(maker) {
    makeShell = maker;
  },

  /** @param {unknown} port */
  stopMessagePort(port) {
    endOf(port).started = false;
  },

  /** @param {any[]} args Node 20 gives this to the program as it is. */
  structuredClone(...args) {
    const options = args[1] ?? {};
    if (args.length === 0 || typeof options !== 'object') unmodelled('this use of structuredClone');
    return copyOf(args[0], options.transfer, true);
  },
};
