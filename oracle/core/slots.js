'use strict';
// Ids for the timers, immediates and jobs that wait. The search merges two histories only if they
// leave equal heaps, so an id must not record how many were made before it. Ids are therefore
// reused, and a callback passes its own on to the first successor that it schedules. Each of
// several chains of callbacks then keeps one id, however they interleave.

/** Up to this many, a new id is the lowest that is free. */
const SMALL = 32;

/** @type {Slots<any> | undefined} The first of the tables that have an id to pass on. */
let withHeir;

/** @template T */
class Slots {
  /** @type {Record<number, T>} */
  byId = Object.create(null);
  size = 0;
  /** The id to pass on, or 0. */
  heirloom = 0;
  /** @type {Slots<any> | undefined} */
  nextWithHeir = undefined;

  /**
   * @param {T} member
   * @param {number} [id] The one that it should have, if that is free.
   * @returns {number} Its id, which is more than 0.
   */
  add(member, id = this.heirloom) {
    const { byId, size } = this;
    if (id === 0 || id in byId) {
      const stride = size < SMALL ? 1 : size;
      for (id = size < SMALL ? 1 : size + 1; id in byId; ) id += stride;
    }
    byId[id] = member;
    this.size++;
    return id;
  }

  /** @param {number} id */
  remove(id) {
    delete this.byId[id];
    this.size--;
  }

  /**
   * Removes a member whose callback is about to run.
   * @param {number} id
   */
  retire(id) {
    const member = this.byId[id];
    this.remove(id);
    if (this.heirloom === 0) {
      this.nextWithHeir = withHeir;
      withHeir = this;
    }
    this.heirloom = id;
    return member;
  }
}

/** Called once a callback and all its ticks and promise jobs have run. */
function forgetHeirlooms() {
  while (withHeir !== undefined) {
    const table = withHeir;
    withHeir = table.nextWithHeir;
    table.nextWithHeir = undefined;
    table.heirloom = 0;
  }
}

module.exports = { Slots, forgetHeirlooms };
