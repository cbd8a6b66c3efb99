'use strict';
// The reason phrases of status codes.

/** Each class of codes, counted up from its first. An empty phrase is a code without one. */
const CLASSES = {
  100: 'Continue,Switching Protocols,Processing,Early Hints',
  200: `OK,Created,Accepted,Non-Authoritative Information,No Content,Reset Content,Partial Content,
    Multi-Status,Already Reported`,
  226: 'IM Used',
  300: `Multiple Choices,Moved Permanently,Found,See Other,Not Modified,Use Proxy,,
    Temporary Redirect,Permanent Redirect`,
  400: `Bad Request,Unauthorized,Payment Required,Forbidden,Not Found,Method Not Allowed,
    Not Acceptable,Proxy Authentication Required,Request Timeout,Conflict,Gone,Length Required,
    Precondition Failed,Payload Too Large,URI Too Long,Unsupported Media Type,
    Range Not Satisfiable,Expectation Failed,I'm a Teapot,,,Misdirected Request,
    Unprocessable Entity,Locked,Failed Dependency,Too Early,Upgrade Required,,
    Precondition Required,Too Many Requests,,Request Header Fields Too Large`,
  451: 'Unavailable For Legal Reasons',
  500: `Internal Server Error,Not Implemented,Bad Gateway,Service Unavailable,Gateway Timeout,
    HTTP Version Not Supported,Variant Also Negotiates,Insufficient Storage,Loop Detected,
    Bandwidth Limit Exceeded,Not Extended,Network Authentication Required`,
};

/** @type {Record<number, string>} */
const STATUS_CODES = {};
for (const [first, phrases] of Object.entries(CLASSES)) {
  phrases.split(',').forEach((phrase, index) => {
    if (phrase) STATUS_CODES[Number(first) + index] = phrase.trim();
  });
}

module.exports = { STATUS_CODES };
