'use strict';

const { requireSwitch, setTag } = require('./members');

// In the order of their codes, from 1.
const NAMES = `IndexSize DOMStringSize HierarchyRequest WrongDocument InvalidCharacter NoDataAllowed
  NoModificationAllowed NotFound NotSupported InUseAttribute InvalidState Syntax InvalidModification
  Namespace InvalidAccess Validation TypeMismatch Security Network Abort URLMismatch QuotaExceeded
  Timeout InvalidNodeType DataClone`.split(/\s+/);

class DOMException extends Error {
  #message;
  #name;

  /**
   * @param {unknown} [message]
   * @param {any} [options] A name, or a name and a cause.
   */
  constructor(message = '', options = 'Error') {
    const detailed = typeof options === 'object' && options !== null;
    if (detailed) requireSwitch('dom_exception_takes_options', 'a DOMException with options');
    super(undefined, detailed ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${detailed ? options.name : options}`;
  }

  get name() {
    return this.#name;
  }

  get message() {
    return this.#message;
  }

  get code() {
    return NAMES.findIndex((name) => `${name}Error` === this.#name) + 1;
  }
}

setTag(DOMException);
NAMES.forEach((name, i) => {
  const constant = `${name.replace('InUse', 'Inuse').replace(/([a-z]|URL)(?=[A-Z])/g, '$1_')}_ERR`;
  for (const owner of [DOMException, DOMException.prototype]) {
    Object.defineProperty(owner, constant.toUpperCase(), { value: i + 1, enumerable: true });
  }
});

/** @type {(message: string, name: string) => DOMException} */
const exception = (message, name) => new DOMException(message, name);

module.exports = { DOMException, exception };
