'use strict';
// A built-in module as an ES module. Node copies every export into a binding. Here an accessor is
// read only if the program imports it, since it may stand for something that is not modelled.

const host = require('../../engine/host');
const { isWatched, reveal } = require('../../engine/members');
const { disguisedProxy } = require('../../engine/natives');
const { unmodelled } = require('../../engine/unmodelled');
const builtins = require('./builtins');
const { synthesize } = require('./graph');
const { doubtWarningListeners } = require('./hooks');

const { get, getOwnPropertyDescriptor } = Reflect;

/** @param {string} name */
function load(name) {
  if (/^node:(sys|punycode|_)/.test(name)) doubtWarningListeners(`an import of ${name}`);
  const isFirstUse = !builtins.firstKeys[name];
  const exports = builtins.expose(name);
  const keys = [...new Set(['default', ...builtins.firstKeys[name]])];
  const getterOf = (/** @type {string} */ key) => getOwnPropertyDescriptor(exports, key)?.get;
  // The getters of `http` would load a library that the oracle does not have.
  const isPartial = name === 'node:http' || name === 'node:module' || !!host.opaqueKind(exports);
  const isGuarded = isPartial || keys.map(getterOf).some(isWatched);

  /** @type {Record<string, unknown>} */
  const values = { __proto__: null, default: exports };
  /** @type {Map<string, unknown>} The getters that have not been called, by key. */
  const unread = new Map();
  // The program may assign to that one, which must not show here.
  const wanted = new Set(name === 'node:http' ? ['globalAgent'] : []);
  /** @type {((values: object) => void) | undefined} */
  let bind;

  /** @param {string} key */
  function read(key) {
    if (unread.has(key)) {
      if (getterOf(key) !== unread.get(key)) host.doubt(`a late import of ${key} is not modelled`);
      unread.delete(key);
      reveal(exports, key);
      values[key] = exports[key];
    }
    return values[key];
  }

  function renew() {
    for (const key of keys.slice(1)) {
      if (getterOf(key)) unread.set(key, getterOf(key));
      else values[key] = exports[key];
    }
    want([]);
  }

  /** @param {string[]} names '*' stands for the namespace. */
  function want(names) {
    for (const key of names.includes('*') && !isGuarded ? keys : names) wanted.add(key);
    wanted.forEach(read);
    bind?.(values);
  }

  const record = synthesize(name, 'builtin', keys, (setter) => {
    bind = setter;
    // Node may have come to the module later than the oracle did.
    if (isFirstUse && `${Object.keys(exports)}` !== `${builtins.firstKeys[name]}`)
      host.doubt(`a change to the members of ${name} during its import is not modelled`);
    (builtins.renewals[name] = renew)();
  });
  if (isGuarded) {
    const own = { __proto__: null, [Symbol.toStringTag]: 'Module' };
    /** @type {(key: any) => boolean} An opaque module may have more members than it lists. */
    const has = (key) => keys.includes(key) || (exports[key], key in own);
    const refuse = () => unmodelled(`reflection on the namespace of ${name}`);
    /** @type {ProxyHandler<any>} */
    const traps = {
      get: (_, key) => (has(key) ? (get(own, key) ?? read(String(key))) : undefined),
      has: (_, key) => has(key),
      getOwnPropertyDescriptor: (_, key) => (has(key) ? refuse() : undefined),
      ownKeys: refuse,
      set: refuse,
      defineProperty: refuse,
      deleteProperty: refuse,
      isExtensible: refuse,
    };
    host.setModuleNamespace(record.module, disguisedProxy(host.makeOpaque(own, name), traps));
  }
  return Object.assign(record, { isGuarded, want });
}

module.exports = { load };
