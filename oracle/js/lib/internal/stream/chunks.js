'use strict';
// What a readable stream holds until it is read: objects, or else strings or Buffers.

const { Buffer } = require('../../node/buffer');
const { releasesDiffer } = require('./base');

class Chunks {
  /** In objects, characters or bytes. */
  length = 0;
  /** @type {any[]} Those before `head` have been taken. */
  items = [];
  head = 0;

  /** @param {boolean} objectMode */
  constructor(objectMode) {
    this.objectMode = objectMode;
  }

  get first() {
    return this.items[this.head];
  }

  get count() {
    return this.items.length - this.head;
  }

  /**
   * @param {any} chunk
   * @param {boolean} [atFront]
   */
  add(chunk, atFront) {
    this.length += this.objectMode ? 1 : chunk.length;
    if (atFront) this.items.splice(this.head, 0, chunk);
    else this.items.push(chunk);
  }

  shift() {
    const chunk = this.items[this.head++];
    this.length -= this.objectMode ? 1 : chunk.length;
    if (this.head * 2 >= this.items.length) {
      this.items = this.items.slice(this.head);
      this.head = 0;
    }
    return chunk;
  }

  /** @param {number} size At least 1, and at most the length. */
  take(size) {
    if (this.objectMode || size === this.first.length) return this.shift();
    const text = typeof this.first === 'string';
    if (text && size > this.first.length && size < this.length) {
      releasesDiffer('a read of decoded text that stops beyond the first chunk');
    }
    const parts = [];
    for (let missing = size; missing > 0; missing -= parts[parts.length - 1].length) {
      parts.push(this.first.length > missing ? this.cut(missing) : this.shift());
    }
    return text ? parts.join('') : Buffer.concat(parts);
  }

  /** @param {number} size Less than the length of the first chunk. */
  cut(size) {
    const chunk = this.first;
    this.items[this.head] = chunk.slice(size);
    this.length -= size;
    return chunk.slice(0, size);
  }
}

module.exports = { Chunks };
