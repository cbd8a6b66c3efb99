'use strict';
// require.cache. Node's ES module loader also enters files there, when it loads them and so before
// they run. When that is, and in which order, differs between releases and from run to run.

const host = require('../../engine/host');
const { disguisedProxy } = require('../../engine/natives');

/** @type {Record<string, import('./commonjs').Module>} Here a file is entered when it runs. */
const cache = Object.create(null);

/** @type {Set<unknown>} The files that Node has entered, with no parent, and not yet run. */
const reserved = new Set();

/** The calls of import() that have a stand-in, and whose modules are not yet running. */
const imports = { underWay: 0 };

let isInOrder = true;

/** @param {string} path Of a file that the ES module loader has come to. */
function reserve(path) {
  isInOrder = false;
  if (cache[path] === undefined) reserved.add(path);
}

const isImporting = () => imports.underWay > 0 || host.hasImportJob();

/** @type {(trap: Function) => (target: object, key?: unknown) => any} Only ownKeys has no key. */
const guarded = (trap) => (target, key) => {
  if (isImporting() || (key === undefined ? !isInOrder : reserved.has(key)))
    host.doubt('what an import enters in require.cache is not modelled');
  return trap(target, key);
};

/** What the program gets. */
const shownCache = disguisedProxy(cache, {
  deleteProperty: guarded(Reflect.deleteProperty),
  get: guarded(Reflect.get),
  getOwnPropertyDescriptor: guarded(Reflect.getOwnPropertyDescriptor),
  has: guarded(Reflect.has),
  ownKeys: guarded(Reflect.ownKeys),
});

module.exports = { cache, imports, isImporting, reserve, reserved, shownCache };
