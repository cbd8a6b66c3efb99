// Says what runtime this is, and which of the APIs in `wanted` it lacks. The runner defines that
// above this text. Any runtime must be able to run it, so it assumes nothing but console.log.
/* global wanted, Deno, scriptArgs */
(function () {
  const root = Function('return this')();
  const versions = (root.process && root.process.versions) || {};

  /** @param {object} fact */
  function report(fact) {
    console.log('loopcheck-probe ' + JSON.stringify(fact));
  }

  function identity() {
    if (versions.bun) return { name: 'bun', version: versions.bun };
    if (typeof Deno === 'object') return { name: 'deno', version: Deno.version.deno };
    if (versions.v8 && versions.uv) return { name: 'node', version: versions.node };
    const agent = /^([^/]+)\/(\S+)/.exec((root.navigator && root.navigator.userAgent) || '');
    if (agent) return { name: agent[1].toLowerCase(), version: agent[2] };
    return typeof scriptArgs === 'object' ? { name: 'quickjs' } : {};
  }

  /** @param {() => unknown} look */
  function finds(look) {
    try {
      return Boolean(look());
    } catch {
      return false;
    }
  }

  /** @param {string} path */
  function isGlobal(path) {
    const names = path.split('.');
    const last = names.pop() || '';
    return last in names.reduce((object, name) => object[name], root);
  }

  /** @param {string} name */
  function isModule(name) {
    // A bare name could send a runtime to a package registry, so it is only for old releases.
    const prefix = finds(() => require('node:path')) ? 'node:' : '';
    return finds(() => require(prefix + name));
  }

  /** @param {string} api */
  function has(api) {
    // Node before 20 has no such member until a program sets it.
    if (api === 'process.exitCode') return isGlobal('process');
    // The global `crypto` is not the module.
    return (api !== 'crypto' && finds(() => isGlobal(api))) || isModule(api);
  }

  report(Object.assign(identity(), { node: versions.node, libuv: versions.uv }));
  wanted.filter((api) => !has(api)).forEach((api) => report({ missing: api }));
})();
