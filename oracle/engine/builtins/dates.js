'use strict';
// Date. Its present time is the model's. V8 has its own table of time zones, where QuickJS asks the
// C library, and its own parser for the formats that the language leaves open.

const host = require('../host');
const setup = require('../setup');
const { unmodelled } = require('../unmodelled');
const { apply, construct, intercept, interceptClass, isSameClass } = require('../natives');
const intrinsics = require('../intrinsics');

const LOCAL = 'FullYear Month Date Hours Minutes Seconds Milliseconds Year'.split(' ');
const LAST_TIME = 8.64e15;
const UTC = /\/UTC$/;
const ZONES = '/usr/share/zoneinfo/';

/**
 * @param {string | undefined} zoneAtStart
 * @returns {'utc' | 'named' | 'unknown'} What the C library takes for the local time zone.
 */
function kindOfZone(zoneAtStart) {
  if (zoneAtStart === undefined) {
    const system = host.realPath('/etc/localtime');
    return typeof system === 'string' || UTC.test(system.path) ? 'utc' : 'named';
  }
  if (zoneAtStart === 'UTC' || zoneAtStart === 'Etc/UTC') return 'utc';
  const isName = /^[A-Z]\w*\/[\w/+-]+$/.test(zoneAtStart);
  return isName && typeof host.stat(ZONES + zoneAtStart, true) !== 'string' ? 'named' : 'unknown';
}

/** @type {ReturnType<typeof kindOfZone> | undefined} */
let zone;

function useLocalTime() {
  const zoneAtStart = host.variable('TZ');
  zone ??= kindOfZone(zoneAtStart);
  const wanted = setup.variable('TZ'); // Node reads its time zone anew when this is set.
  if (wanted !== zoneAtStart && !(wanted === 'UTC' && zone === 'utc'))
    unmodelled('local time after a change of process.env.TZ');
  if (zone === 'unknown') unmodelled(`local time in the time zone "${zoneAtStart}"`);
  if (zone === 'named') host.doubt('the program may depend on the rules of the local time zone');
}

const MONTH = '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|' +
  'Sep(?:tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)';
const DAY = String.raw`(?:0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{3})?)?`;
const OFFSET = String.raw`[+-](?:[01]\d|2[0-3]):?[0-5]\d`;
const ISO_DATE = String.raw`(?:\d{4}|[+-](?!0{6})\d{6})(?:-(?:0[1-9]|1[0-2])(?:-${DAY})?)?`;
const YEAR = String.raw`[1-9]\d{3}`;
const WRITTEN_DATE = '(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?' +
  `(?:(?:${DAY}|[1-9]) ${MONTH}|${MONTH} (?:${DAY}|[1-9]),?) ${YEAR}`;
const NUMERIC_DATE = `${YEAR}-(?:0[1-9]|1[0-2])-${DAY}`;

/** Texts that both parsers read alike. The first kind has a zone, or no digit and so no date. */
const ABSOLUTE = new RegExp(
  String.raw`^(?:\D*|${ISO_DATE}(?:T${TIME}(?:Z|${OFFSET}))?|` +
    `${WRITTEN_DATE} ${TIME} (?:GMT|UTC)(?:${OFFSET})?)$`,
);
const RELATIVE = new RegExp(
  `^(?:${ISO_DATE}T${TIME}|${NUMERIC_DATE} ${TIME}|${WRITTEN_DATE}(?: ${TIME})?)$`,
);

/** @param {string} text */
function checkFormat(text) {
  if (ABSOLUTE.test(text)) return;
  if (!RELATIVE.test(text)) unmodelled('parsing a date in an uncommon format');
  useLocalTime();
}

const EXAMPLE = new intrinsics.Date(0);
const { prototype } = intrinsics.Date;
const { getTime, [Symbol.toPrimitive]: ordinaryToPrimitive } = prototype;

/**
 * ToPrimitive of ECMA-262, without a hint. No operator gives its result as it is.
 * @param {any} value
 */
function toPrimitive(value) {
  if (Object(value) !== value) return value;
  const convert = value[Symbol.toPrimitive] ?? undefined;
  if (convert === undefined) return apply(ordinaryToPrimitive, value, ['number']);
  const result = apply(convert, value, ['default']);
  return Object(result) === result ? Symbol('which Date refuses with a TypeError') : result;
}

/** Whoever has the clock replaces this. */
const present = { read: () => 0 };
const now = () => present.read();

/** @param {any[]} args Of the constructor. */
function checked(args) {
  if (args.length === 0) return [now()];
  if (args.length > 1) useLocalTime();
  if (args.length > 1 || isSameClass(args[0], EXAMPLE)) return args;
  const value = toPrimitive(args[0]);
  if (typeof value === 'string') checkFormat(value);
  return [value];
}

/** @type {(what: string) => import('../natives').Interceptor} */
const onlyIfInvalid = (what) => (_native, self) =>
  Number.isNaN(apply(getTime, self, [])) ? 'Invalid Date' : unmodelled(what);

const ZONE_NAME = 'the name of the time zone in a date';
const IN_LOCALE = 'toLocaleString toLocaleDateString toLocaleTimeString';
const accessors = LOCAL.map((field) => `get${field} set${field}`).join(' ');

intercept(prototype, `${accessors} getDay getTimezoneOffset toDateString`, (native, self, args) => {
  useLocalTime();
  return apply(native, self, args);
});
const setters = LOCAL.map((field) => `set${field} setUTC${field}`).join(' ');
intercept(prototype, setters, (native, self, args) => {
  if (args.some((value) => Object(value) === value))
    host.doubt('releases differ on when a date converts the objects that it is set to');
  return apply(native, self, args);
});
intercept(prototype, 'toString toTimeString', onlyIfInvalid(ZONE_NAME));
intercept(prototype, IN_LOCALE, onlyIfInvalid('a date in the format of a locale'));
intercept(intrinsics.Date, 'now', now);
intercept(intrinsics.Date, 'parse', (native, _self, args) => {
  const text = `${args[0]}`;
  checkFormat(text);
  const time = native(text);
  return Math.abs(time) > LAST_TIME ? unmodelled('a date beyond the year 275760') : time;
});

const Class = interceptClass(intrinsics.Date, {
  construct: (Native, args, target) => construct(Native, checked(args), target),
  apply: () => unmodelled(ZONE_NAME),
});

module.exports = { Date: Class, present };
