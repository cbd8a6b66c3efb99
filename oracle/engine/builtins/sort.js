'use strict';
// Engines compare different pairs, which shows if a comparator counts, prints or contradicts
// itself. A short list is sorted just as V8 does it. For any other, the second engine makes other
// comparisons, and the program is undecided if it can tell.

const host = require('../host');
const intrinsics = require('../intrinsics');
const { apply, intercept } = require('../natives');

/** @typedef {import('../natives').Interceptor} Interceptor */
/** @typedef {(a: any, b: any) => number} Comparator */

const COMPARISONS = 'the comparisons that sort makes';

/** V8's Timsort takes a list of fewer items as one run, with nothing to merge. */
const SHORTEST_MERGED = 64;
const SHORTEST_WITH_RUN = 8;
/** Before Timsort, a list of more items went to a quicksort, which is not stable. */
const LONGEST_STABLE = 10;

/** @type {Comparator} */
function compareTexts(a, b) {
  const left = `${a}`;
  const right = `${b}`;
  return left < right ? -1 : +(left > right);
}

/**
 * Gives the length of the rising or falling run with which a list begins, and makes it rise.
 * @type {(items: Record<number, unknown>, count: number, compare: Comparator) => number}
 */
function takeRun(items, count, compare) {
  const falls = +compare(items[1], items[0]) < 0;
  let length = 2;
  while (length < count && +compare(items[length], items[length - 1]) < 0 === falls) length++;
  for (let low = 0, high = length - 1; falls && low < high; low++, high--) {
    const item = items[low];
    items[low] = items[high];
    items[high] = item;
  }
  return length;
}

/**
 * Binary insertion sort.
 * @type {(items: Record<number, unknown>, count: number, compare: Comparator) => void}
 */
function sortOneRun(items, count, compare) {
  if (count < 2) return;
  const isPlain = count < SHORTEST_WITH_RUN && host.has('short_sort_seeks_no_run');
  for (let sorted = isPlain ? 1 : takeRun(items, count, compare); sorted < count; sorted++) {
    const item = items[sorted];
    let low = 0;
    for (let high = sorted; low < high; ) {
      const middle = (low + high) >> 1;
      if (+compare(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let i = sorted; i > low; i--) items[i] = items[i - 1];
    items[low] = item;
  }
}

/**
 * @param {Comparator} compare
 * @returns {Comparator} In the second engine it asks both ways round.
 */
function eitherWay(compare) {
  if (!host.vary(COMPARISONS)) return compare;
  return (a, b) => {
    compare(a, b);
    return 0 - compare(b, a);
  };
}

/**
 * A boolean cannot say "less", so the language leaves the result of such a comparator open.
 * @type {(compare: Comparator) => Comparator}
 */
const ifOrdering = (compare) => (a, b) => {
  const order = compare(a, b);
  return typeof order === 'boolean' && host.vary(COMPARISONS) ? -compare(b, a) : order;
};

/** @type {(items: any, count: number, compare: Comparator) => void} */
function sortItems(items, count, compare) {
  const isTimsort = host.has('node_11_builtins');
  const isShort = isTimsort && count < SHORTEST_MERGED;
  if (isShort) return sortOneRun(items, count, ifOrdering(compare));
  const isStable = isTimsort || count <= LONGEST_STABLE;
  const varied = eitherWay(compare);
  const ties = isStable || varied === compare ? 1 : -1;
  // QuickJS does not call a comparator with two equal values, so it is given their places.
  const copy = { __proto__: null, ...items };
  const places = Array.from({ length: count }, (_, place) => place);
  apply(intrinsics.sort, places, [
    (/** @type {number} */ a, /** @type {number} */ b) =>
      +varied(copy[a], copy[b]) || ties * (a - b),
  ]);
  for (let i = 0; i < count; i++) items[i] = copy[places[i]];
}

/** @type {(self: unknown, compare: unknown) => boolean} */
const isRefused = (self, compare) =>
  self === undefined || self === null || (compare !== undefined && typeof compare !== 'function');

/** @type {Interceptor} */
function sort(native, self, args) {
  if (isRefused(self, args[0])) return apply(native, self, args);
  const list = Object(self);
  const length = Math.min(Math.trunc(list.length) || 0, 2 ** 53 - 1);
  if (length < 2) return list;
  /** @type {any} */
  const items = Object.setPrototypeOf([], null);
  let count = 0;
  let arePrimitive = true;
  for (let i = 0; i < length; i++) {
    if (!(i in list)) continue;
    const item = list[i];
    count++;
    if (item !== undefined) items[items.length] = item;
    arePrimitive &&= Object(item) !== item;
  }
  if (!args[0] && arePrimitive) apply(intrinsics.sort, items, []);
  else sortItems(items, items.length, args[0] ?? compareTexts);
  for (let i = 0; i < count; i++) list[i] = items[i];
  for (let i = count; i < length; i++) delete list[i];
  return list;
}

/** Without arguments, it makes a copy that has no holes. */
const { toSpliced } = /** @type {any} */ (Array.prototype);

intercept(Array.prototype, 'sort', sort);
intercept(Array.prototype, 'toSorted', (native, self, args) =>
  sort(native, isRefused(self, args[0]) ? self : apply(toSpliced, self, []), args),
);
intercept(intrinsics.TypedArray.prototype, 'sort toSorted', (native, self, args) =>
  apply(native, self, typeof args[0] === 'function' ? [eitherWay(args[0])] : args),
);
