'use strict';
// An EventTarget that also looks like an emitter: the base of MessagePort.

const { validateString } = require('./errors');
const targets = require('./event-target');

const { EventTarget, kNodeStyle, registryOf } = targets;

class NodeEventTarget extends EventTarget {
  /** @type {(type: string, listener: Function) => this} */
  on(type, listener) {
    this.addEventListener(type, listener, { [kNodeStyle]: true });
    return this;
  }

  /** @type {(type: string, listener: Function) => this} */
  once(type, listener) {
    this.addEventListener(type, listener, { [kNodeStyle]: true, once: true });
    return this;
  }

  /** @type {(type: string, listener: Function, options?: object) => this} */
  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /** @type {(type: string, value?: unknown) => boolean} */
  emit(type, value) {
    validateString(type, 'type');
    const heard = this.listenerCount(type) > 0;
    registryOf(this).dispatch(type, value);
    return heard;
  }

  /**
   * As in Node, the target is not told, so a port stays ref'd.
   * @param {string} [type]
   */
  removeAllListeners(type) {
    if (type === undefined) registryOf(this).byType.clear();
    else registryOf(this).byType.delete(String(type));
    return this;
  }

  /** @param {string} type */
  listenerCount(type) {
    return registryOf(this).count(String(type));
  }

  eventNames() {
    return [...registryOf(this).byType.keys()];
  }

  getMaxListeners() {
    return registryOf(this).limit;
  }

  /** @param {number} limit */
  setMaxListeners(limit) {
    require('./event-helpers').validateLimit(limit, 'setMaxListeners');
    registryOf(this).setLimit(limit);
  }
}

const { on, off } = NodeEventTarget.prototype;
Object.assign(NodeEventTarget.prototype, { addListener: on, removeListener: off });

module.exports = { ...targets, NodeEventTarget };
