'use strict';
// What each of Node's flags can change. A name stands for its --no- form too, and a * for any
// ending. A flag that is in neither table may change anything.

/**
 * These change only speed, standard error, files of diagnostics, or what is not modelled anyway.
 * What --require loads is taken as a part of the runtime under test.
 */
const HARMLESS = `r require title force-context-aware force-node-api-*
  global-search-paths enable-source-maps extra-info-on-fatal-exception force-async-hooks-checks
  async-context-frame experimental-async-context-frame zero-fill-buffers icu-data-dir
  trace-warnings trace-deprecation trace-uncaught trace-exit trace-sync-io trace-sigint trace-tls
  trace-atomics-wait trace-env* trace-event* trace-promises trace-require-module
  inspect inspect-port inspect-publish-uid debug-port disable-sigusr1
  cpu-prof* heap-prof* prof perf-* interpreted-frames-native-stack track-heap-objects diagnostic-dir
  heapsnapshot-near-heap-limit report-compact report-dir* report-exclude-* report-filename
  report-on-fatalerror report-uncaught-exception node-memory-debug
  tls-* use-bundled-ca use-openssl-ca use-system-ca openssl-legacy-provider openssl-shared-config
  secure-heap* use-largepages v8-pool-size node-snapshot worker-snapshot disable-wasm-trap-handler
  max-old-space-size* max-semi-space-size min-semi-space-size initial-heap-size max-heap-size
  initial-old-space-size huge-max-old-generation-size optimize-for-size gc-interval
  jitless opt turbofan maglev sparkplug always-turbofan always-sparkplug lazy max-lazy lite-mode
  single-threaded single-threaded-gc concurrent-* parallel-* incremental-marking memory-reducer
  flush-bytecode compilation-cache random-seed hash-seed wasm-* experimental-wasm-* liftoff
  experimental-vm-modules experimental-repl-await experimental-sqlite
  experimental-network-inspection experimental-json-modules experimental-addon-modules
  experimental-network-imports experimental-print-required-tla
  experimental-strip-types strip-types experimental-transform-types experimental-test-*
  allow-addons allow-child-process allow-fs-* allow-inspector allow-net allow-wasi allow-worker
  expose-internals experimental-worker experimental-report experimental-wasi-*`;

const NETWORK = 'net http dgram';

/**
 * By flags: the topics that they change. A topic is an API as host.touch() names it, a global
 * after a dot, or one of those that flags.js and the callers of setup.reach() name.
 * @type {Record<string, string>}
 */
const CHANGES = {
  'expose-gc': '.gc',
  'experimental-fetch': '.fetch .FormData .Headers .Request .Response',
  'experimental-global-customevent': '.CustomEvent',
  'experimental-global-webcrypto': '.crypto .Crypto .CryptoKey .SubtleCrypto',
  'experimental-global-navigator': '.navigator .Navigator',
  'experimental-websocket': '.WebSocket',
  'experimental-eventsource': '.EventSource',
  'experimental-web-worker': '.Worker',
  'experimental-webstorage webstorage localstorage-file': '.localStorage .sessionStorage .Storage',
  'experimental-shadow-realm harmony-shadow-realm': '.ShadowRealm',
  'harmony-temporal': '.Temporal',
  'experimental-default-type': 'script-file',
  'experimental-detect-module': 'untyped-module',
  'experimental-top-level-await harmony-top-level-await experimental-import-text': 'module',
  'C conditions addons': 'package-conditions',
  'experimental-require-module require-module': 'package-conditions required-module',
  'experimental-import-meta-resolve': 'import.meta.resolve',
  'preserve-symlinks preserve-symlinks-main': 'symbolic-link',
  'abort-on-uncaught-exception': 'uncaught',
  'deprecation pending-deprecation disable-warning redirect-warnings': 'warning-listener',
  'throw-deprecation': `warning Buffer buffer fs fs/promises url util crypto child_process
    ${NETWORK}`,
  'report-on-signal report-signal heapsnapshot-signal': 'process.kill',
  'dns-result-order network-family-autoselection* enable-network-family-autoselection': NETWORK,
  'max-http-header-size insecure-http-parser http-parser use-env-proxy': 'http',
  'enable-fips force-fips openssl-config': 'crypto',
  'permission experimental-permission': `fs fs/promises child_process ${NETWORK} .process`,
};

/**
 * @param {string} patterns
 * @param {string} name
 */
function lists(patterns, name) {
  const matches = (/** @type {string} */ pattern) =>
    pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
  return patterns.split(/\s+/).some(matches);
}

/**
 * @param {string} name Without dashes in front.
 * @returns {string[] | undefined} Undefined if it may change anything.
 */
function topicsOf(name) {
  const plain = name.replace(/^no-/, '');
  if (lists(HARMLESS, plain)) return [];
  return Object.entries(CHANGES).find(([names]) => lists(names, plain))?.[1].split(/\s+/);
}

module.exports = { topicsOf };
