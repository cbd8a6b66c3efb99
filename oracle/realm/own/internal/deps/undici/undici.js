'use strict';
// From Node 22 on, a port takes its events from undici. Nothing else of undici is modelled.

const host = require('../../../../../engine/host');
const library = require('../../../../../engine/library');
const { setTag } = require('../../../../../engine/members');
const { lacks, onlyThese, unmodelled } = require('../../../../../engine/unmodelled');

const FROM_PORT = Symbol('made by a port');

class MessageEvent extends library.require('internal/event_target').Event {
  #data;
  /** @type {readonly unknown[]} */
  #ports = Object.freeze([]);

  /**
   * @param {string} type
   * @param {any[]} rest
   */
  constructor(type, ...rest) {
    if (rest[1] !== FROM_PORT) unmodelled('constructing a MessageEvent');
    super(type);
    this.#data = rest[0].data ?? null;
    host.makeOpaque(this, 'a MessageEvent');
  }

  get data() {
    return this.#data;
  }

  get ports() {
    return this.#ports;
  }
}
setTag(MessageEvent);
lacks(MessageEvent.prototype, 'MessageEvent', 'initMessageEvent lastEventId origin source');
host.makeOpaque(MessageEvent.prototype, 'a MessageEvent');

/** @type {(type: string, init: object) => MessageEvent} */
const createFastMessageEvent = (type, init) => new MessageEvent(type, init, FROM_PORT);

module.exports = onlyThese({ MessageEvent, createFastMessageEvent }, 'undici');
