'use strict';
// node:http.

const { Agent, shared } = require('../internal/http/agent');
const { IncomingMessage } = require('../internal/http/incoming');
const { OutgoingMessage } = require('../internal/http/outgoing');
const { ClientRequest } = require('../internal/http/request');
const { ServerResponse } = require('../internal/http/response');
const { Server } = require('../internal/http/server');
const { STATUS_CODES } = require('../internal/http/status');
const { onlyThese } = require('../internal/unmodelled');

const members = {
  Agent,
  ClientRequest,
  IncomingMessage,
  OutgoingMessage,
  STATUS_CODES,
  Server,
  ServerResponse,
  /** @param {...unknown} args */
  createServer: (...args) => new Server(...args),
  /** @param {...unknown} args */
  get: (...args) => new ClientRequest(...args).end(),
  /** @param {...unknown} args */
  request: (...args) => new ClientRequest(...args),
  get globalAgent() {
    return shared.globalAgent;
  },
  set globalAgent(agent) {
    shared.globalAgent = agent;
  },
};

module.exports = onlyThese(members, 'http');
