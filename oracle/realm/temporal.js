'use strict';
// Whether a release that can have Temporal does is an option of its build. The search tries both: a
// build without it is modelled, and on one with it any use is undecided, as globals.js arranges.

const host = require('../engine/host');
const { Step, handlers, onStep, progress } = require('../core/steps');

let isChosen = false;

function choose() {
  if (host.either()) Reflect.deleteProperty(globalThis, 'Temporal');
}

/** Worth its second search only for a program that may use the name. Loading cannot branch. */
function chooseBuild() {
  if (isChosen || !('Temporal' in globalThis)) return;
  isChosen = true;
  const start = handlers[Step.MAIN];
  if (progress.kind !== Step.LOAD) choose();
  else onStep(Step.MAIN, (id) => (choose(), start(id)));
}

module.exports = { chooseBuild };
