'use strict';

const { fitToRelease, setTag } = require('../members');
const { markOpaque } = require('../opaque');
const { lacks, unmodelled } = require('../unmodelled');
const percent = require('./percent');

/** @typedef {[name: string, value: string]} Pair */

/** @param {string} query */
function parse(query) {
  const fields = query.replace(/^\?/, '').replaceAll('+', ' ').split('&').filter(Boolean);
  return fields.map((field) => {
    const [name, ...value] = field.split('=');
    return /** @type {Pair} */ ([percent.decode(name), percent.decode(value.join('='))]);
  });
}

/** @param {Pair[]} pairs */
function serialise(pairs) {
  /** @param {string} text */
  const escape = (text) => percent.encode(text, /[^\w*. -]/gu).replaceAll(' ', '+');
  return pairs.map((pair) => pair.map(escape).join('=')).join('&');
}

/** @type {(owner: { search: string }) => URLSearchParams} */
let paramsOf;

class URLSearchParams {
  /** The query's one home: a URL, or a stand-in for one. */
  #owner = { search: '' };

  static {
    paramsOf = (owner) => {
      const params = new URLSearchParams();
      params.#owner = owner;
      return params;
    };
  }

  /** @param {any} [init] */
  constructor(init = '') {
    if (Object(init) !== init) {
      this.#owner.search = `${init}`;
      return;
    }
    for (const pair of Symbol.iterator in init ? init : Object.entries(init)) {
      if (!Array.isArray(pair) || pair.length !== 2) unmodelled('a malformed pair of a query');
      this.append(pair[0], pair[1]);
    }
  }

  get #pairs() {
    return parse(this.#owner.search);
  }

  set #pairs(pairs) {
    this.#owner.search = serialise(pairs);
  }

  get size() {
    return this.#pairs.length;
  }

  /** @type {(name: unknown, value: unknown) => void} */
  append(name, value) {
    this.#pairs = [...this.#pairs, [`${name}`, `${value}`]];
  }

  /** @type {(name: unknown, value: unknown) => void} */
  set(name, value) {
    const first = this.#pairs.findIndex(([key]) => key === `${name}`);
    const others = this.#pairs.filter(([key]) => key !== `${name}`);
    others.splice(first < 0 ? others.length : first, 0, [`${name}`, `${value}`]);
    this.#pairs = others;
  }

  /** @type {(name: unknown, value?: unknown) => void} */
  delete(name, value) {
    if (value !== undefined) unmodelled('URLSearchParams.delete with a value');
    this.#pairs = this.#pairs.filter(([key]) => key !== `${name}`);
  }

  /** @type {(name: unknown, value?: unknown) => boolean} */
  has(name, value) {
    if (value !== undefined) unmodelled('URLSearchParams.has with a value');
    return this.get(name) !== null;
  }

  /** @param {unknown} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    return this.#pairs.filter(([key]) => key === `${name}`).map(([, value]) => value);
  }

  /** @type {(action: Function, receiver?: unknown) => void} */
  forEach(action, receiver) {
    for (const [name, value] of this) action.call(receiver, value, name, this);
  }

  *entries() {
    for (let i = 0; i < this.#pairs.length; i++) yield this.#pairs[i];
  }

  *keys() {
    for (const [name] of this) yield name;
  }

  *values() {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return serialise(this.#pairs);
  }
}

fitToRelease(URLSearchParams.prototype, 'URLSearchParams.prototype');
setTag(URLSearchParams);
markOpaque(URLSearchParams.prototype, 'a URLSearchParams');
lacks(URLSearchParams.prototype, 'URLSearchParams', 'sort');

module.exports = {
  URLSearchParams,
  paramsOf: (/** @type {{ search: string }} */ url) => paramsOf(url),
};
