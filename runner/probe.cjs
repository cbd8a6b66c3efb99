// Says what runtime this is, how it was started, and which of the APIs in `wanted` it lacks. The
// runner defines that above this text. Any runtime must be able to run it, so it assumes nothing
// but console.log.
/* global wanted, Deno, scriptArgs */
(function () {
  const root = typeof globalThis === 'object' ? globalThis : Function('return this')();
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

  /** What came after the file on the command line. */
  function scriptArguments() {
    const at = process.argv.findIndex((word) => word.endsWith('/probe.cjs'));
    return at < 0 ? [] : process.argv.slice(at + 1);
  }

  /** In the versions of libuv that send file calls to io_uring, a ring means that they do. */
  function hasRing() {
    const fs = require('fs');
    /** @param {string} fd */
    const isRing = (fd) => finds(() => fs.readlinkSync('/proc/self/fd/' + fd).includes('io_uring'));
    return fs.readdirSync('/proc/self/fd').some(isRing);
  }

  /** The official builds have a start-up snapshot. Some, such as conda-forge's, do not. */
  const lacksSnapshot = () =>
    Reflect.get(process.config.variables, 'node_use_node_snapshot') === false;

  const isNode = identity().name === 'node';
  /** Another runtime's flags are its own, but for those that it has from Node. */
  const isNodes = (/** @type {string} */ flag) =>
    isNode || /^--(unhandled-rejections=|expose-gc$)/.test(flag);

  report(Object.assign(identity(), { node: versions.node, libuv: versions.uv }));
  finds(() => report({ flags: process.execArgv.filter(isNodes), arguments: scriptArguments() }));
  finds(() => isNode && report({ environment: process.env }));
  finds(() => isNode && /^1\.4[5-8]\./.test(versions.uv) && report({ io_uring: hasRing() }));
  finds(() => isNode && report({ lacks_snapshot: lacksSnapshot() }));
  finds(() => report({ output_inode: require(isNode ? 'fs' : 'node:fs').fstatSync(1).ino }));
  wanted.filter((api) => !has(api)).forEach((api) => report({ missing: api }));
})();
