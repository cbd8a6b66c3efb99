'use strict';
// Says when an open is the first call of a readFile or writeFile whose other calls the program
// cannot see. Then whole-files.js books all the trips at once, and the descriptor needs no real
// number. That holds while the program has replaced nothing that the library calls between trips.

const host = require('../../engine/host');
const library = require('../../engine/library');
const natives = require('../../engine/natives');
const { progress } = require('../../core/steps');

const { apply, disguisedProxy, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = natives;

/**
 * @typedef {object} Shortcut
 * @property {Form} form
 * @property {boolean} writes
 * @property {any} data
 * @property {unknown} encoding
 * @property {() => boolean} keepsOptions The library reads some of them again between trips.
 */

/** @type {Form[]} */
const forms = [];

/** One way of calling, with what the library relies on for it. */
class Form {
  /** @type {[owner: object, key: string, original: unknown][]} */
  #members;
  #findChange;
  inFlight = 0;

  /** @param {[owner: object, keys: string][]} owners Only the first may lack some of its keys. */
  constructor(owners, isPromised = false) {
    this.isPromised = isPromised;
    this.#members = owners.flatMap(([owner, keys]) =>
      keys.split(' ').map((key) => /** @type {any} */ ([owner, key, memberOf(owner, key)])),
    );
    this.#findChange = natives.watchMethods(owners.map(([owner]) => owner));
    forms.push(this);
  }

  isIntact() {
    if (!this.#findChange()) return true;
    return this.#members.every((member) => memberOf(member[0], member[1]) === member[2]);
  }
}

/** @type {(owner: object, key: string) => unknown} Without running a getter. */
function memberOf(owner, key) {
  const found = getOwnPropertyDescriptor(owner, key);
  return found?.get ?? found?.value;
}

progress.checkShortcuts = () => {
  // By index, since the program may have replaced the iterator of arrays.
  for (let i = 0; i < forms.length; i++)
    if (forms[i].inFlight > 0 && !forms[i].isIntact())
      host.doubt('replacing a function that a file call in flight will use is not modelled');
};

/** @param {any} options Whether they have no getter, and none that adds a trip or aborts. */
function arePlain(options) {
  if (typeof options !== 'object' || options === null) return true;
  if (natives.isProxy(options) || ![null, Object.prototype].includes(getPrototypeOf(options)))
    return false;
  const isPlain = (/** @type {any} */ key) =>
    ['encoding', 'flag', 'mode'].includes(key) &&
    natives.toObject(memberOf(options, key)) !== memberOf(options, key);
  return ownKeys(options).every(isPlain);
}

/** @param {any} path */
function isBufferOrUrl(path) {
  if (typeof path !== 'object' || path === null || natives.isProxy(path)) return false;
  const { prototype } = library.require('internal/url').URL;
  return ArrayBuffer.isView(path) || getPrototypeOf(path) === prototype;
}

/** @type {Shortcut | undefined} From the program's call until the library opens the file. */
let offered;

/** @type {(owner: any, name: string, form: Form) => void} */
function offer(owner, name, form) {
  const writes = !name.startsWith('read');
  owner[name] = disguisedProxy(owner[name], {
    apply(target, self, args) {
      const [path, data, options] = writes ? args : [args[0], '', args[1]];
      const isPath = typeof path === 'string' || isBufferOrUrl(path);
      const isBytes = typeof data === 'string' || ArrayBuffer.isView(data);
      if (isPath && isBytes && arePlain(options) && form.isIntact()) {
        const encoding = typeof options === 'string' ? options : options?.encoding;
        const keepsOptions = () =>
          typeof options !== 'object' || (arePlain(options) && options?.encoding === encoding);
        offered = { form, writes, data, encoding, keepsOptions };
      }
      try {
        return apply(target, self, args);
      } finally {
        offered = undefined;
      }
    },
  });
}

function take() {
  const shortcut = offered;
  offered = undefined;
  return shortcut;
}

/** @type {{ removal?: Form }} What realm/adjust/fs.js found, for a module that loads later. */
const shared = {};

module.exports = { Form, offer, shared, take };
