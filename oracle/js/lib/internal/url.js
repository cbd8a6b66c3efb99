'use strict';
// The URL class.

const { codedError } = require('./errors');
const { setTag } = require('./members');
const { markOpaque } = require('./opaque');
const { lacks, unmodelled } = require('./unmodelled');
const parser = require('./url/parse');

/** @type {(input: unknown, base: unknown) => import('./url/parse').Parts | undefined} */
function resolve(input, base) {
  if (base === undefined) return parser.parse(`${input}`);
  const parts = parser.parse(`${base}`);
  return parts && parser.parse(`${input}`, parts);
}

/** @type {(mark: string, text: unknown) => string} */
const marked = (mark, text) =>
  `${text}` === '' || `${text}`.startsWith(mark) ? `${text}` : mark + text;

class URL {
  #parts;
  /** @type {object | undefined} */
  #params;

  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  constructor(input, base = undefined) {
    const parts = resolve(input, base);
    if (!parts) {
      throw Object.assign(codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), {
        input: `${input}`,
      });
    }
    this.#parts = parts;
  }

  get href() {
    const { protocol, hostname, pathname, search, hash } = this.#parts;
    return protocol + (hostname === undefined ? '' : `//${this.host}`) + pathname + search + hash;
  }

  set href(href) {
    this.#parts = new URL(href).#parts;
  }

  get origin() {
    if (this.protocol === 'blob:') unmodelled('the origin of a blob: URL');
    return /^(http|ws)s?:$/.test(this.protocol) ? `${this.protocol}//${this.host}` : 'null';
  }

  /** @returns {string} */
  get protocol() {
    return this.#parts.protocol;
  }

  get username() {
    return '';
  }

  get password() {
    return '';
  }

  get host() {
    return this.port === '' ? this.hostname : `${this.hostname}:${this.port}`;
  }

  get hostname() {
    return this.#parts.hostname ?? '';
  }

  get port() {
    return this.#parts.port;
  }

  set port(port) {
    Object.assign(this.#parts, parser.parseAuthority(this.protocol, `${this.hostname}:${port}`));
  }

  get pathname() {
    return this.#parts.pathname;
  }

  set pathname(path) {
    if (this.#parts.hostname === undefined) return;
    this.#parts.pathname = parser.normalisePath(
      marked('/', `${path}`.replaceAll('\\', '/') || '/'),
    );
  }

  get search() {
    return this.#parts.search === '?' ? '' : this.#parts.search;
  }

  set search(search) {
    this.#parts.search = parser.encodeSearch(marked('?', search));
  }

  get hash() {
    return this.#parts.hash === '#' ? '' : this.#parts.hash;
  }

  set hash(hash) {
    this.#parts.hash = parser.encodeHash(marked('#', hash));
  }

  get searchParams() {
    return (this.#params ??= require('./url/search-params').paramsOf(this));
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }
}

for (const name of ['protocol', 'username', 'password', 'host', 'hostname']) {
  const set = () => unmodelled(`setting a URL's ${name}`);
  Object.defineProperty(URL.prototype, name, { set });
}
setTag(URL);
markOpaque(URL.prototype, 'a URL');
lacks(URL, 'URL', 'canParse parse createObjectURL revokeObjectURL');

module.exports = { URL };
