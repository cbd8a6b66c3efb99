'use strict';
// The pipe behind a standard stream, under the slowest reader: one that has read nothing yet. Node
// writes without blocking, and keeps what does not fit until a poll phase finds room for it.

const host = require('../engine/host');
const { Effect } = require('./steps');

const PAGE = 4096;

class Pipe {
  /** All the bytes given to it. */
  #total = 0;
  /** Those among them that the kernel has certainly taken. */
  #taken = 0;
  /** Those in writes that are certainly complete. */
  #completed = 0;
  #freePages;
  #roomInLastPage = 0;
  mayBeFull = false;

  /** @param {number} capacity One page is held back, as a reader changes how writes are packed. */
  constructor(capacity) {
    this.#freePages = Math.floor(capacity / PAGE) - 1;
  }

  get total() {
    return this.#total;
  }

  /** The most bytes that may still be waiting in the process. */
  get backlog() {
    return this.#total - this.#taken;
  }

  /** The most bytes in writes that Node may still count as unfinished. */
  get unfinished() {
    return this.#total - this.#completed;
  }

  /**
   * Linux adds the odd bytes of a write to the last page if they all fit, and puts the rest in new
   * pages.
   * @param {number} length
   */
  write(length) {
    this.#total += length;
    if (this.mayBeFull) return;
    const merged = length % PAGE <= this.#roomInLastPage ? length % PAGE : 0;
    const pages = Math.ceil((length - merged) / PAGE);
    if (pages > this.#freePages) {
      this.#taken += this.#freePages * PAGE;
      this.mayBeFull = true;
      host.effect(Effect.OUTPUT_BACKLOG, 0, 0);
      return;
    }
    this.#freePages -= pages;
    if (pages > 0) this.#roomInLastPage = pages * PAGE - (length - merged);
    else this.#roomInLastPage -= merged;
    this.#taken = this.#completed = this.#total;
  }

  /** Returns a function to call once all that has been written so far is known to have gone. */
  mark() {
    const total = this.#total;
    return () => {
      this.#taken = Math.max(this.#taken, total);
      this.#completed = Math.max(this.#completed, total);
    };
  }
}

module.exports = { Pipe };
