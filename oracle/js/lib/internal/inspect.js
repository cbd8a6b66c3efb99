'use strict';
// util.inspect. What Node would print from knowledge that the oracle lacks is undecided.

const host = require('./host');
const { layOut } = require('./inspect/layout');
const { formatKey, formatPrimitive } = require('./inspect/primitives');
const { prefixOf, shapeOf } = require('./inspect/shapes');
const { opaqueKind, proxyTargets } = require('./opaque');
const { enumerableKeys, isObject, types } = require('./types');
const { unmodelled } = require('./unmodelled');

const custom = Symbol.for('nodejs.util.inspect.custom');

const defaultOptions = {
  showHidden: false,
  /** @type {number | null} */
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  /** @type {number | null} */
  maxArrayLength: 100,
  /** @type {number | null} */
  maxStringLength: 10000,
  breakLength: 80,
  /** @type {number | boolean} */
  compact: 3,
  /** @type {boolean | ((a: string, b: string) => number)} */
  sorted: false,
  getters: false,
  numericSeparator: false,
};

/**
 * @typedef {object} Progress
 * @property {boolean} unseen Nobody will read the text, so it may be wrong.
 * @property {number} indentation
 * @property {number} lastLevel Of the object that was begun last.
 * @property {object[]} path The objects being printed.
 * @property {object[]} cycles Those that contain themselves.
 */

/** @typedef {typeof defaultOptions & Progress} Context */

/** @param {Context} context */
function unmodelledOption({ showHidden, colors, getters, numericSeparator, showProxy, compact }) {
  const flags = {
    showHidden,
    colors,
    getters,
    numericSeparator,
    showProxy,
    compact: compact === true,
  };
  return Object.entries(flags).find(([, on]) => on)?.[0];
}

/**
 * @param {any} value
 * @returns {string | undefined} Why the oracle cannot print it.
 */
function unprintable(value) {
  if (value instanceof Error) return 'an error, with its stack,';
  if (types.isMapIterator(value) || types.isSetIterator(value)) return 'an iterator';
  if (value === globalThis) return 'the global object';
  if (value[Symbol.toStringTag] === 'WeakRef') return 'a WeakRef';
  const plain = [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value));
  if (!plain && !host.has('inspect_modern')) return 'an object on this release';
  return opaqueKind(value);
}

/** @param {object} value */
function constructorName(value) {
  for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const Class = Object.getOwnPropertyDescriptor(owner, 'constructor')?.value;
    const usable = typeof Class === 'function' && Class.name !== '' && isObject(Class.prototype);
    if (usable && value instanceof Class) return String(Class.name);
  }
  return Object.getPrototypeOf(value) === null ? null : undefined;
}

/** @param {any} value */
function tagOf(value) {
  const tag = value[Symbol.toStringTag];
  const listed = Object.prototype.propertyIsEnumerable.call(value, Symbol.toStringTag);
  return typeof tag === 'string' && !listed ? tag : '';
}

/**
 * @param {Context} context
 * @param {unknown} value
 * @param {number} level Of the object that holds the value.
 */
function formatChild(context, value, level) {
  context.indentation += 2;
  const text = formatValue(context, value, level + 1);
  context.indentation -= 2;
  return text;
}

/**
 * @param {Context} context
 * @param {any} owner
 * @param {string | symbol} key
 * @param {number} level
 */
function formatMember(context, owner, key, level) {
  const { get, set, value } = Object.getOwnPropertyDescriptor(owner, key) ?? { value: owner[key] };
  if (get) return set ? '[Getter/Setter]' : '[Getter]';
  return set ? '[Setter]' : formatChild(context, value, level);
}

/**
 * @param {object} value
 * @param {import('./inspect/shapes').Shape} shape
 */
function namedKeys(value, shape) {
  const keys = enumerableKeys(value);
  if (!shape.list && !types.isStringObject(value)) return keys;
  return keys.filter((key) => typeof key !== 'string' || !/^(0|[1-9]\d*)$/.test(key));
}

/**
 * @param {Context} context
 * @param {string[]} entries
 * @param {string[]} properties
 * @param {boolean} ordered Whether the entries keep their places when the rest is sorted.
 */
function arrange({ sorted }, entries, properties, ordered) {
  if (!sorted) return entries.concat(properties);
  const compare = sorted === true ? undefined : sorted;
  return ordered
    ? entries.concat(properties.sort(compare))
    : entries.concat(properties).sort(compare);
}

/**
 * @param {Context} context
 * @param {object} value
 * @param {string | null} name
 * @param {number} level
 */
function formatObject(context, value, name, level) {
  const subject = {
    context,
    name,
    tag: tagOf(value),
    child: (/** @type {unknown} */ member) => formatChild(context, member, level),
    element: (/** @type {string} */ key) => formatMember(context, value, key, level),
  };
  const shape = shapeOf(subject, value);
  const { extraKeys = [] } = shape;
  const keys = [...extraKeys, ...namedKeys(value, shape)];
  if (keys.length === 0 && !shape.entries) return shape.base || shape.open + shape.close;
  if (level > (context.depth ?? Infinity)) {
    const label = prefixOf(subject, Array.isArray(value) ? 'Array' : 'Object').trimEnd();
    return name === null ? label : `[${label}]`;
  }
  context.path.push(value);
  context.lastLevel = level;
  const entries = shape.entries?.() ?? [];
  const properties = keys.map((key, i) => {
    const hidden = i < extraKeys.length && host.has('inspect_brackets_byte_length');
    return `${formatKey(key, !hidden)}: ${formatMember(context, value, key, level)}`;
  });
  context.path.pop();
  const cycle = context.cycles.indexOf(value);
  if (cycle >= 0) shape.base = `<ref *${cycle + 1}> ${shape.base}`.trimEnd();
  const lines = arrange(context, entries, properties, shape.list !== undefined);
  return layOut(context, shape, lines, context.lastLevel - level);
}

/**
 * @param {Context} context
 * @param {any} value
 * @param {any} receiver The value, or the proxy that stands for it.
 * @param {number} level
 * @returns {string | undefined}
 */
function formatCustom(context, value, receiver, level) {
  const method = context.customInspect ? value[custom] : undefined;
  if (typeof method !== 'function' || method === inspect) return undefined;
  if (value.constructor?.prototype === value) return undefined;
  const depth = context.depth === null ? null : context.depth - level;
  const settings = Object.keys(defaultOptions).map((key) => [key, Reflect.get(context, key)]);
  const options = { stylize: String, ...Object.fromEntries(settings) };
  if (context.unseen) options.unseen = true;
  const result = method.call(receiver, depth, options, inspect);
  if (result === receiver) return undefined;
  if (typeof result !== 'string') return formatValue(context, result, level);
  return result.replaceAll('\n', `\n${' '.repeat(context.indentation)}`);
}

/**
 * @param {Context} context
 * @param {any} given
 * @param {number} level
 * @returns {string}
 */
function formatValue(context, given, level) {
  if (!isObject(given)) return formatPrimitive(context, given);
  const value = proxyTargets.get(given) ?? given;
  if (value !== given && host.has('inspect_marks_proxies') && !context.unseen) {
    unmodelled('printing a proxy');
  }
  const text = formatCustom(context, value, given, level);
  if (text !== undefined) return text;
  if (context.path.includes(value)) {
    if (!context.cycles.includes(value)) context.cycles.push(value);
    return `[Circular *${context.cycles.indexOf(value) + 1}]`;
  }
  const name = constructorName(value);
  const obstacle = unprintable(value);
  if (obstacle === undefined && name !== undefined)
    return formatObject(context, value, name, level);
  return context.unseen ? '' : unmodelled(`printing ${obstacle ?? 'an object of no class'}`);
}

/**
 * @param {unknown} value
 * @param {any} [options] Or the old positional arguments: showHidden, depth, colors.
 * @param {...unknown} more
 * @returns {string}
 */
function inspect(value, options, ...more) {
  const progress = { unseen: false, indentation: 0, lastLevel: 0, path: [], cycles: [] };
  /** @type {Context} */
  const context = { ...defaultOptions, ...progress };
  if (more[0] !== undefined) Object.assign(context, { depth: more[0] });
  if (more[1] !== undefined) Object.assign(context, { colors: more[1] });
  Object.assign(context, typeof options === 'boolean' ? { showHidden: options } : options);
  const option = unmodelledOption(context);
  const matters = isObject(value) || context.colors || context.numericSeparator;
  if (option && matters && !context.unseen) unmodelled(`printing with the option ${option}`);
  return formatValue(context, value, 0);
}

inspect.custom = custom;
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaultOptions,
  set(options) {
    Object.assign(defaultOptions, options);
  },
});

module.exports = { inspect };
