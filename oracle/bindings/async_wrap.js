'use strict';
// Async ids are not modelled, and realm/modules.js keeps the program from them. All are the same,
// since a counter would tell apart two histories that leave the program in one state.

const { unmodelled } = require('../engine/unmodelled');
const { internalBinding } = require('./index');

const { constants, async_id_fields: realFields } = internalBinding('async_wrap');

const ASYNC_ID = 2;

const fields = [...realFields];
fields[constants.kDefaultTriggerAsyncId] = -1;
Object.defineProperty(fields, constants.kAsyncIdCounter, { get: () => ASYNC_ID - 1, set() {} });

module.exports = {
  ASYNC_ID,
  async_id_fields: fields,
  async_ids_stack: new Float64Array(32),
  setPromiseHooks: () => unmodelled('an async hook'),
  setCallbackTrampoline() {},
  registerDestroyHook() {},
  queueDestroyAsyncId() {},
};
