'use strict';

const { codedError, invalidArgType, validateString } = require('../internal/errors');
const { lazy } = require('../internal/members');
const { onlyThese, unmodelled } = require('../internal/unmodelled');
const { URL } = require('../internal/url');
const percent = require('../internal/url/percent');

/** @param {{ windows?: unknown }} [options] */
function refuseWindows(options) {
  if (options?.windows) unmodelled('the option windows of a file URL');
}

/**
 * @param {string | URL} given
 * @param {object} [options]
 */
function fileURLToPath(given, options = undefined) {
  refuseWindows(options);
  const url = typeof given === 'string' ? new URL(given) : given;
  if (!(url instanceof URL)) throw invalidArgType('path', ['string', 'URL'], url);
  if (url.protocol !== 'file:') {
    throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  }
  if (url.hostname !== '' || /%2f|%(?![\da-f]{2})/i.test(url.pathname)) {
    unmodelled(`the path of ${url.href}`);
  }
  return percent.decode(url.pathname);
}

/**
 * @param {string} path
 * @param {object} [options]
 */
function pathToFileURL(path, options = undefined) {
  refuseWindows(options);
  validateString(path, 'path');
  const resolved = require('./path').resolve(path);
  // Releases disagree on whether to encode these.
  if (/[[\]^|~]/.test(resolved)) unmodelled(`the URL of ${resolved}`);
  const slash = path.endsWith('/') && resolved !== '/' ? '/' : '';
  return new URL(`file://${percent.encode(resolved, /[%\\?# ]/g)}${slash}`);
}

const url = { URL, fileURLToPath, pathToFileURL };
lazy(url, 'URLSearchParams', () => require('../internal/url/search-params').URLSearchParams);

module.exports = onlyThese(url, 'url');
