'use strict';
// The URL standard's parser, for the URLs that programs use to name files and local servers.
// Anything on which parsers or releases may differ is undecided.

const { unmodelled } = require('../unmodelled');
const percent = require('./percent');

/**
 * @typedef {object} Parts
 * @property {string} protocol
 * @property {string | undefined} hostname Undefined if the path is opaque, as in `data:`.
 * @property {string} port
 * @property {string} pathname
 * @property {string} search With its `?`.
 * @property {string} hash With its `#`.
 */

/** @type {Record<string, string | undefined>} */
const DEFAULT_PORTS = { 'file:': '', 'http:': '80', 'https:': '443', 'ws:': '80', 'wss:': '443' };

const OCTET = '(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const PLAIN_HOST = new RegExp(`^((${OCTET}\\.){3}${OCTET}|([\\w-]+\\.)*[a-z_][\\w-]*|\\[::1?\\])$`);

/** @param {string} path Absolute. */
function normalisePath(path) {
  if (/[\^|]|^\/[a-z]:/i.test(path)) unmodelled(`the URL path ${path}`);
  const given = path.slice(1).split('/');
  /** @type {string[]} */
  const names = [];
  given.forEach((name, i) => {
    const dots = name.replace(/%2e/gi, '.');
    if (dots === '..') names.pop();
    if (dots !== '.' && dots !== '..') names.push(name);
    else if (i === given.length - 1) names.push('');
  });
  return percent.encode(`/${names.join('/')}`, /[ "#<>?`{}]/g);
}

/** @param {string} search */
const encodeSearch = (search) => percent.encode(search, /[ "#<>']/g);

/** @param {string} hash */
const encodeHash = (hash) => percent.encode(hash, /[ "<>`]/g);

/**
 * @param {string} protocol
 * @param {string} authority
 */
function parseAuthority(protocol, authority) {
  if (protocol === 'file:' && /^(localhost)?$/i.test(authority)) return { hostname: '', port: '' };
  const [, hostname, digits] = /^(.*?)(?::(\d*))?$/s.exec(authority.toLowerCase()) ?? [];
  const plain = PLAIN_HOST.test(hostname) && !hostname.includes('xn--');
  if (!plain || (digits && protocol === 'file:')) unmodelled(`the URL authority "${authority}"`);
  if (Number(digits) > 65535) return undefined;
  const port = digits ? `${Number(digits)}` : '';
  return { hostname, port: port === DEFAULT_PORTS[protocol] ? '' : port };
}

/**
 * The parts before the query, of a URL with a host.
 * @param {string} protocol
 * @param {string} rest What follows the scheme.
 * @param {Parts} [base] Of the same scheme.
 */
function locate(protocol, rest, base) {
  if (rest.startsWith('//')) {
    const [authority, ...names] = rest.slice(2).split('/');
    const server = parseAuthority(protocol, authority);
    return server && { ...server, pathname: normalisePath(`/${names.join('/')}`) };
  }
  if (!base) return unmodelled(`a URL without "//" after ${protocol}`);
  const folder = rest.startsWith('/') ? '' : base.pathname.replace(/[^/]*$/, '');
  const pathname = rest === '' ? base.pathname : normalisePath(folder + rest);
  return { hostname: base.hostname, port: base.port, pathname };
}

/**
 * @param {string} input
 * @param {Parts} [base]
 * @returns {Parts | undefined} Undefined if the URL is invalid.
 */
function parse(input, base) {
  const text = input.replace(/^[\0- ]+|[\0- ]+$|[\t\n\r]/g, '');
  const [, scheme, rest, search = '', hash = ''] =
    /^([a-z][a-z\d+.-]*:)?([^?#]*)(\?[^#]*)?(#.*)?$/is.exec(text) ?? [];
  const protocol = scheme?.toLowerCase() ?? base?.protocol;
  if (protocol === undefined) return undefined;
  if (DEFAULT_PORTS[protocol] === undefined) {
    if (!scheme || /^\/| $/.test(rest) || protocol === 'ftp:') unmodelled(`the URL ${text}`);
    const pathname = percent.encode(rest, /\0/g);
    const query = percent.encode(search, /[ "<>]/g);
    return {
      protocol,
      hostname: undefined,
      port: '',
      pathname,
      search: query,
      hash: encodeHash(hash),
    };
  }
  const place = locate(
    protocol,
    rest.replaceAll('\\', '/'),
    base?.protocol === protocol ? base : undefined,
  );
  const query = rest === '' && search === '' ? (base?.search ?? '') : encodeSearch(search);
  return place && { protocol, ...place, search: query, hash: encodeHash(hash) };
}

module.exports = { encodeHash, encodeSearch, normalisePath, parse, parseAuthority };
