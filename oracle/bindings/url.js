'use strict';
// The native half of URL. url_parser.c does the work.

const host = require('../engine/host');
const library = require('../engine/library');
const { unmodelled } = require('../engine/unmodelled');
const { codedError, internalBinding } = require('./index');

const { RegExpPrototypeExec: match, RegExpPrototypeSymbolReplace: replace } = library.primordials;
const { StringPrototypeToLowerCase, TypeError, encodeURIComponent } = library.primordials;
const { urlComponents } = internalBinding('url');
const Part = { USERNAME: 4, PASSWORD: 5, SEARCH: 7, HASH: 8 };

/** @type {(url: string, text?: string, part?: number) => string | undefined} See url.c. */
const compute = (url, text, part) =>
  host.native.url.compute(urlComponents, host.has('library_24'), url, text, part);

/** @type {(input: string, base?: string) => string | undefined} */
const resolve = (input, base) => (base === undefined ? compute(input) : compute(base, input));

/** @param {string} name One that IDNA would leave as it is, but for its case. */
const plainDomain = (name) =>
  match(/^(?!.*xn-)([\w-]{1,63}\.){0,8}([a-z][\w-]{0,62})?$/i, name) && name.length < 254
    ? StringPrototypeToLowerCase(name)
    : unmodelled('converting an unusual domain name');

/** @type {Record<string, (...args: any[]) => unknown>} */
module.exports = {
  parse(input, base, throws) {
    const href = resolve(input, base);
    if (href || !throws) return href;
    const error = codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL');
    throw library.primordials.ObjectAssign(error, base === undefined ? { input } : { input, base });
  },

  format(href, keepsFragment, _inUnicode, keepsQuery, keepsUser) {
    if (!keepsFragment) href = compute(href, '', Part.HASH);
    if (!keepsQuery) href = compute(href, '', Part.SEARCH);
    if (!keepsUser) href = compute(href, '', Part.USERNAME) ?? href;
    return keepsUser ? href : (compute(href, '', Part.PASSWORD) ?? href);
  },

  pathToFileURL(path, isForWindows) {
    if (isForWindows) unmodelled('the URL of a path of Windows');
    /** @param {string} sign */
    const encode = (sign) => (sign === '~' ? '%7E' : encodeURIComponent(sign));
    return compute(`file://${replace(/[\0\t\n\r #%?[\\\]^|~]/g, path, encode)}`);
  },

  canParse: (input, base) => resolve(input, base) !== undefined,
  domainToASCII: plainDomain,
  domainToUnicode: plainDomain,
  toASCII: (name) => (match(/^[\d.]{1,15}$/, name) ? name : plainDomain(name)),
  update: (href, part, text) => compute(href, text, part),
};
