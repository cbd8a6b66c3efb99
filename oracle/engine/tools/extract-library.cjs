'use strict';
// A build tool, run by each pinned Node: writes that Node's library as a JSON object of scripts
// that QuickJS can compile, together with the shapes of its bindings.
// Usage: node --expose-internals extract-library.cjs ACORN OUTPUT

const fs = require('fs');
const path = require('path');
const vm = require('vm');

const { internalBinding } = require('internal/test/binding');
const { getOptionValue } = require('internal/options');

const [acorn, output] = process.argv.slice(2);

/** @type {Record<string, string>} */
const sources = process.binding('natives');

/** The oracle has its own version of these (realm/own-modules.js), or models nothing of them. */
const LEFT_OUT = new RegExp(
  `^trace_events|^(internal/)?(${[
    '_tls_|tls|https|http2|quic|dtls|crypto(?!/random)|cluster|domain|sqlite|webstorage',
    'wasi|v8$|navigator',
    'test|bench|repl(?!/history)|debugger|inspector|sea|ffi|vfs|vm|locks|webworker|wasm_web_api',
    'main/|deps/(?!minimatch)|source_map/|modules/|module$',
    'perf_hooks|perf/(?!observe|performance_e)',
    'timers$|process/(task_queues|promises|execution|report|policy|esm_loader|worker)',
    'options|worker_threads|worker$|policy/|watch_mode|legacy/|freeze_|(streams?|zlib)/iter',
    'heap_utils|histogram|v8_prof|js_stream_socket',
  ].join('|')})`,
);

/** What QuickJS refuses, or runs in other promise jobs than V8 does. */
const NEEDS_REWRITING = /\bfor await\b|\basync\s*(function\s*)?\*|^\s*(await )?using \w+ =/m;

/** The oracle's own rewriter, as it would treat a program for the newest release. */
function loadRewriter() {
  /** @param {string} name */
  function libraryFile(name) {
    const file = name.endsWith('/acorn') ? acorn : path.join(__dirname, '../..', `${name}.js`);
    const parameters = ['module', 'exports', 'require'];
    return () => vm.compileFunction(fs.readFileSync(file, 'utf8'), parameters, { filename: file });
  }
  /** @param {string} reason */
  function undecided(reason) {
    throw new Error(reason);
  }
  const host = { libraryFile, undecided, has: () => true };
  return require('../loader.js')(host, 'engine/syntax/transform');
}

/** @param {string} id */
function parametersOf(id) {
  if (id.startsWith('internal/per_context/'))
    return 'exports, primordials, privateSymbols, perIsolateSymbols';
  if (id === 'internal/bootstrap/realm')
    return 'process, getLinkedBinding, getInternalBinding, primordials';
  if (id.startsWith('internal/bootstrap/')) return 'process, require, internalBinding, primordials';
  return 'exports, require, module, process, internalBinding, primordials';
}

/**
 * An expression for a stand-in of a binding's member. See bindings/index.js for `f` and `s`.
 * @type {(value: any, depth: number) => string}
 */
function shapeOf(value, depth) {
  if (typeof value === 'function') {
    const names = /^[A-Z]/.test(value.name) ? Object.getOwnPropertyNames(value.prototype ?? {}) : [];
    const isAccessor = (/** @type {string} */ name) =>
      typeof Object.getOwnPropertyDescriptor(value.prototype, name)?.value !== 'function';
    const methods = names.filter((name) => name !== 'constructor' && !isAccessor(name));
    return `f(${JSON.stringify([value.name, value.length, methods, names.filter(isAccessor)])})`;
  }
  if (typeof value === 'symbol') return `s(${JSON.stringify(value.description)})`;
  if (typeof value === 'string') return value.length < 64 ? JSON.stringify(value) : "''";
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return `${value}`;
  if (ArrayBuffer.isView(value)) return `new ${value.constructor.name}(${value.length})`;
  if (Array.isArray(value)) return `[${value.map((item) => shapeOf(item, depth - 1))}]`;
  const members = (depth > 0 ? Object.getOwnPropertyNames(value) : []).map(
    (name) => `${JSON.stringify(name)}: ${shapeOf(value[name], depth - 1)}`,
  );
  return `{${Object.getPrototypeOf(value) ? '' : '__proto__: null,'}${members}}`;
}

/** @type {(text: string, pattern: RegExp) => string[]} */
const namesIn = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((m) => m[1]))];

/** @param {string} text Of the whole library, which names the bindings and options that it uses. */
function describeNativeHalf(text) {
  const bindings = namesIn(text, /\binternalBinding\('(\w+)'\)/g).flatMap((name) => {
    if (/^(builtins|inspector|quic)$/.test(name)) return [];
    try {
      return `${name}: (f, s) => (${shapeOf(internalBinding(name), 3)})`;
    } catch {
      return []; // This build lacks it.
    }
  });
  const flags = namesIn(text, /'(--[\w-]+|\[\w+\])'/g);
  const options = flags.map((name) => [name, getOptionValue(name)]);
  const facts = {
    ids: Object.keys(sources).filter((id) => typeof sources[id] === 'string' && id !== 'config'),
    options: { ...Object.fromEntries(options), '--expose-internals': false, '--warnings': true },
    errors: [...internalBinding('uv').getErrorMap()],
    consoleKeys: Object.keys(console),
    version: process.version,
    versions: process.versions,
    arch: process.arch,
  };
  return `({ ...${JSON.stringify(facts)}, bindings: { __proto__: null, ${bindings} } })`;
}

const { transform } = loadRewriter();

/** @type {Record<string, string>} */
const scripts = {};
for (const [id, source] of Object.entries(sources)) {
  if (typeof source !== 'string' || id === 'config' || LEFT_OUT.test(id)) continue;
  const script = `(function (${parametersOf(id)}) {${source}\n})`;
  scripts[`node:${id}`] = NEEDS_REWRITING.test(source) ? transform(script, false).text : script;
  if (scripts[`node:${id}`].startsWith('__loopcheck')) throw new Error(`Acorn refuses ${id}`);
}
scripts['node:native half'] = describeNativeHalf(Object.values(scripts).join('\n'));
fs.writeFileSync(output, JSON.stringify(scripts));
