'use strict';
// What inspect shows of each kind of object, apart from its named properties.

const host = require('../host');
const { functionText } = require('../../engine/builtins').intrinsics;
const { typedArrayName, types } = require('../types');
const { formatPrimitive, plural } = require('./primitives');

/** @typedef {import('../inspect').Context} Context */

/**
 * @typedef {object} Shape
 * @property {string} base Stands before the braces, and alone if they would be empty.
 * @property {string} open
 * @property {string} close
 * @property {() => string[]} [entries] Absent if the object holds nothing.
 * @property {ArrayLike<unknown>} [list] Set if the entries are elements, and indices are no keys.
 * @property {string[]} [extraKeys] Inherited properties that are shown too.
 */

/**
 * @typedef {object} Subject
 * @property {Context} context
 * @property {string | null} name Of the constructor. Null if there is no prototype.
 * @property {string} tag
 * @property {(value: unknown) => string} child Formats something that the object holds.
 * @property {(key: string) => string} element
 */

/**
 * Such as `Map(2) `, or `[Object: null prototype] `.
 * @param {Pick<Subject, 'name' | 'tag'>} subject
 * @param {string} fallback
 * @param {string} [size]
 */
function prefixOf({ name, tag }, fallback, size = '') {
  const label = name === null ? `[${fallback}${size}: null prototype]` : name + size;
  return tag !== '' && tag !== (name ?? fallback) ? `${label} [${tag}] ` : `${label} `;
}

/** @type {(prefix: string, entries?: () => string[]) => Shape} */
const braces = (prefix, entries) => ({ base: '', open: `${prefix}{`, close: '}', entries });

/** @type {(base: string) => Shape} */
const atom = (base) => ({ base, open: '{', close: '}' });

/** @type {(prefix: string, list: ArrayLike<unknown>, entries: () => string[]) => Shape} */
const brackets = (prefix, list, entries) => ({
  base: '',
  open: `${prefix}[`,
  close: ']',
  list,
  entries: list.length > 0 ? entries : undefined,
});

/** @param {Context} context */
const itemLimit = (context) => Math.max(0, context.maxArrayLength ?? Infinity);

/** @param {number} count */
const moreItems = (count) => (count > 0 ? [`... ${plural(count, 'more item')}`] : []);

/**
 * @param {Subject} subject
 * @param {ArrayLike<unknown>} list
 */
function elements({ context, element }, list) {
  const entries = [];
  /** @type {number[] | undefined} */
  let present;
  let index = 0;
  while (index < list.length && entries.length < itemLimit(context)) {
    if (Object.hasOwn(list, index)) {
      entries.push(element(`${index++}`));
    } else {
      present ??= Object.keys(list).map(Number);
      const next = present.find((candidate) => candidate > index) ?? list.length;
      entries.push(`<${plural(next - index, 'empty item')}>`);
      index = next;
    }
  }
  return entries.concat(moreItems(list.length - index));
}

/**
 * @template T
 * @param {Subject} subject
 * @param {Iterable<T> & { size: number }} collection
 * @param {string} kind
 * @param {(item: T) => string} format
 */
function collectionShape(subject, collection, kind, format) {
  const entries = () => {
    const shown = [...collection].slice(0, itemLimit(subject.context)).map(format);
    return shown.concat(moreItems(collection.size - shown.length));
  };
  const prefix = prefixOf(subject, kind, `(${collection.size})`);
  return braces(prefix, collection.size > 0 ? entries : undefined);
}

/**
 * @param {Subject} subject
 * @param {Function} value
 */
function functionShape({ name, tag }, value) {
  const suffix = tag !== '' && tag !== name ? ` [${tag}]` : '';
  if (/^class\b(?!\s*\()/.test(functionText.call(value))) {
    const own = (Object.hasOwn(value, 'name') && value.name) || '(anonymous)';
    const parent = Object.getPrototypeOf(value)?.name;
    return atom(`[class ${own}${suffix}${parent ? ` extends ${parent}` : ''}]`);
  }
  const generator = types.isGeneratorFunction(value) ? 'Generator' : '';
  const kind = `${types.isAsyncFunction(value) ? 'Async' : ''}${generator}Function`;
  const own = value.name === '' ? ' (anonymous)' : `: ${value.name}`;
  if (name === null) return atom(`[${kind} (null prototype)${own}]`);
  return atom(`[${kind}${own}]${name === kind ? '' : ` ${name}`}${suffix}`);
}

/**
 * @param {Subject} subject
 * @param {object} promise
 */
function promiseEntry({ child }, promise) {
  const [state, result] = host.promiseState(promise) ?? [];
  if (state === 'pending') return '<pending>';
  return state === 'rejected' ? `<rejected> ${child(result)}` : child(result);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} limit
 */
function hexBytes(bytes, limit) {
  const shown = Array.from(bytes.subarray(0, limit), (byte) => byte.toString(16).padStart(2, '0'));
  if (bytes.length > limit) shown.push(`... ${plural(bytes.length - limit, 'more byte')}`);
  return shown.join(' ');
}

/**
 * @param {Subject} subject
 * @param {any} value
 * @returns {Shape | undefined}
 */
function containerShape(subject, value) {
  const { child, name, tag } = subject;
  const listed = () => elements(subject, value);
  if (Array.isArray(value) && name === 'Array' && tag === '') return brackets('', value, listed);
  if (Array.isArray(value) || types.isTypedArray(value)) {
    const prefix = prefixOf(subject, typedArrayName(value) ?? 'Array', `(${value.length})`);
    return brackets(prefix, value, listed);
  }
  if (types.isSet(value)) return collectionShape(subject, value, 'Set', child);
  if (!types.isMap(value)) return undefined;
  /** @param {unknown[]} entry */
  const pair = ([key, member]) => `${child(key)} => ${child(member)}`;
  return collectionShape(subject, value, 'Map', pair);
}

/**
 * @param {Subject} subject
 * @param {any} value
 * @returns {Shape | undefined}
 */
function valueShape(subject, value) {
  /** @type {(kind: string, text: string) => Shape} */
  const prefixed = (kind, text) =>
    atom(subject.name === kind ? text : prefixOf(subject, kind) + text);
  if (typeof value === 'function') return functionShape(subject, value);
  if (types.isRegExp(value)) return prefixed('RegExp', RegExp.prototype.toString.call(value));
  if (types.isDate(value)) {
    return prefixed('Date', Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString());
  }
  if (!types.isBoxedPrimitive(value)) return undefined;
  return atom(`[${subject.name}: ${formatPrimitive(subject.context, value.valueOf())}]`);
}

/**
 * @param {Subject} subject
 * @param {any} value
 * @returns {Shape}
 */
function objectShape(subject, value) {
  const prefix = prefixOf(subject, types.isModuleNamespaceObject(value) ? 'Module' : 'Object');
  if (types.isPromise(value)) return braces(prefix, () => [promiseEntry(subject, value)]);
  if (types.isWeakMap(value) || types.isWeakSet(value)) {
    return braces(prefix, () => ['<items unknown>']);
  }
  if (types.isArgumentsObject(value)) return braces('[Arguments] ');
  if (types.isAnyArrayBuffer(value)) {
    const contents = hexBytes(new Uint8Array(value), itemLimit(subject.context));
    const shape = braces(prefix, () => [`[Uint8Contents]: <${contents}>`]);
    return { ...shape, extraKeys: ['byteLength'] };
  }
  if (types.isDataView(value)) {
    return { ...braces(prefix), extraKeys: ['byteLength', 'byteOffset', 'buffer'] };
  }
  return braces(prefix === 'Object ' ? '' : prefix);
}

/**
 * @param {Subject} subject
 * @param {object} value
 */
function shapeOf(subject, value) {
  return (
    containerShape(subject, value) ?? valueShape(subject, value) ?? objectShape(subject, value)
  );
}

module.exports = { hexBytes, prefixOf, shapeOf };
