'use strict';
// Steps through the result of `explain`. docs/explain.md describes its members.

/**
 * @typedef {{ name: string, queue?: string, line?: number, file?: string }} Callback
 * @typedef {{ queue: string, callbacks: Callback[], more: number }} Queue
 * @typedef {Callback & { iteration?: number, phase: string, printed?: string[],
 *   more_lines: number, waiting?: Queue[], role?: string, left_out?: number, lines: number }} Row
 * @typedef {{ if?: string, lag_ms: number, rows: Row[], branches?: Branch[], outcome?: number,
 *   exit?: number }} Branch
 * @typedef {{ branch: Branch, row?: Row }} Step One without a row enters a branch that has none.
 */

const MOST_OBSERVED_LINES = 200;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const result = JSON.parse(byId('data').textContent ?? '');

/** @type {Step[]} Those of the branches that have been chosen, up to the next fork. */
let steps = [];
let position = 0;

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(list: HTMLElement, item: Element | null | undefined) => void} */
function reveal(list, item) {
  if (item instanceof HTMLElement) list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

// Words

/** @param {string} text */
const linesOf = (text) => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

/** @param {Callback} callback */
function nameOf({ name, line, file }) {
  const where = file === undefined ? '' : ` of ${file.split('/').pop()}`;
  return line === undefined ? name : `${name}, line ${line}${where}`;
}

/** @param {Row} row */
const gapOf = (row) => `${row.left_out} callbacks left out, which print ${row.lines} lines`;

/** @param {Row} row */
function printsOf(row) {
  const quoted = (row.printed ?? []).map((line) => JSON.stringify(line));
  return [...quoted, ...(row.more_lines ? [`(${row.more_lines} more)`] : [])].join(', ');
}

/** @param {Row} row */
function sentenceOf(row) {
  if (row.left_out) return `${gapOf(row)}.`;
  const when = row.iteration ? `Iteration ${row.iteration}, ${row.phase}: ` : '';
  return `${when}${nameOf(row)}${row.printed?.length ? `, prints ${printsOf(row)}` : ''}.`;
}

/** @param {Branch} branch */
function endingOf(branch) {
  if (branch.branches) return 'Here the run can go more than one way: choose.';
  if (!branch.outcome)
    return branch.exit === undefined ? 'The run goes on.' : `Exit code ${branch.exit}.`;
  const { observed, lag_ms: lag, calm, exit } = result.outcomes[branch.outcome - 1];
  const name = observed ? 'The observed output' : `Outcome ${branch.outcome}`;
  return `${name}: lag ${lag} ms${calm ? '' : ', not calm'}, exit code ${exit}.`;
}

// Drawing

/** @type {(row: Row | undefined, waiting: Queue[]) => void} */
function drawLoop(row, waiting) {
  byId('iteration').textContent = row?.iteration ? `iteration ${row.iteration}` : '';
  for (const stage of document.querySelectorAll('.stage:not(.idle)')) {
    const { phase, queue } = /** @type {HTMLElement} */ (stage).dataset;
    const isInPhase = phase !== undefined && row?.phase === phase;
    const isRunning = row?.queue === undefined ? isInPhase : row.queue === queue;
    stage.ariaCurrent = isInPhase || isRunning ? 'step' : null;
    const { callbacks = [], more = 0 } = waiting.find((each) => each.queue === queue) ?? {};
    stage.lastElementChild?.replaceChildren(
      ...(row && isRunning ? [element('li', 'now', nameOf(row))] : []),
      ...callbacks.map((callback) => element('li', '', nameOf(callback))),
      ...(more ? [element('li', 'gap', `${more} more`)] : []),
    );
  }
}

/** @type {(row: Row | undefined, waiting: Queue[]) => void} */
function drawSource(row, waiting) {
  const source = byId('source');
  const lineOf = (/** @type {Callback | undefined} */ callback) =>
    callback?.line && !callback.file ? source.children[callback.line - 1] : undefined;
  for (const line of source.querySelectorAll('.now, .waits')) line.className = '';
  for (const callback of waiting.flatMap((queue) => queue.callbacks))
    lineOf(callback)?.classList.add('waits');
  lineOf(row)?.classList.add('now');
  reveal(source, lineOf(row));
}

function drawOutput() {
  const items = steps.slice(0, position + 1).flatMap(({ row }, index) => {
    const hidden = row?.left_out ? row.lines : row?.more_lines;
    return [
      ...(row?.printed ?? []).map((line) => element('li', index === position ? 'now' : '', line)),
      ...(hidden ? [element('li', 'gap', `${hidden} more lines`)] : []),
    ];
  });
  byId('output').replaceChildren(...items);
  reveal(byId('output'), items.at(-1));
}

/** @type {(className: string, text: string) => HTMLElement} */
function wideRow(className, text) {
  return element('tr', className, Object.assign(element('td', '', text), { colSpan: 5 }));
}

/** @type {(step: Step, index: number) => HTMLElement[]} */
function tableRowsOf({ branch, row }, index) {
  const isChosen = branch.if && branch !== steps[index - 1]?.branch;
  const rows = isChosen ? [wideRow('chosen', `If ${branch.if}:`)] : [];
  const state = index === position ? 'now' : index > position ? 'ahead' : '';
  if (row?.left_out) {
    rows.push(wideRow(`gap ${state}`, gapOf(row)));
  } else if (row) {
    const texts = [row.iteration ?? '', row.phase, row.queue ?? '', nameOf(row), printsOf(row)];
    const cells = texts.map((text) => element('td', '', `${text}`));
    rows.push(element('tr', `${state} ${row.role ?? ''}`, ...cells));
  }
  for (const made of rows) made.addEventListener('click', () => goTo(index));
  return rows;
}

const isAtEndOfBranch = () => steps[position + 1]?.branch !== steps[position].branch;
const waysOn = () => (isAtEndOfBranch() && steps[position].branch.branches) || [];

function drawFork() {
  const buttons = waysOn().map((way, index) => {
    const first = way.rows.find((row) => row.name);
    const needsMore = way.lag_ms > steps[position].branch.lag_ms;
    const lag = needsMore ? `Needs a lag of ${way.lag_ms} ms. ` : '';
    const button = element(
      'button',
      '',
      element('kbd', '', `${index + 1}`),
      `If ${way.if}`,
      element('small', '', `${lag}Next: ${first ? nameOf(first) : 'the process exits'}.`),
    );
    button.addEventListener('click', () => choose(index));
    return button;
  });
  const hadFocus = byId('fork').contains(document.activeElement);
  byId('fork').replaceChildren(...buttons);
  if (hadFocus) (buttons[0] ?? byId('next')).focus();
}

function draw() {
  const { branch, row } = steps[position];
  const running = row?.left_out ? undefined : row;
  const waiting = running?.waiting ?? [];
  byId('status').replaceChildren(
    row ? `${sentenceOf(row)} ` : '',
    element('b', '', isAtEndOfBranch() ? endingOf(branch) : ''),
  );
  const isOver = isAtEndOfBranch() && !branch.branches;
  for (const id of ['first', 'back']) byId(id).ariaDisabled = `${position === 0}`;
  for (const id of ['next', 'last']) byId(id).ariaDisabled = `${isOver}`;
  drawFork();
  drawLoop(running, waiting);
  drawSource(running, waiting);
  drawOutput();
  byId('timeline').replaceChildren(...steps.flatMap(tableRowsOf));
}

// Moving

/** @param {number} index */
function goTo(index) {
  position = Math.min(Math.max(index, 0), steps.length - 1);
  draw();
}

/** @type {(branch: Branch) => Step[]} */
const stepsOf = (branch) =>
  branch.rows.length > 0 ? branch.rows.map((row) => ({ branch, row })) : [{ branch }];

/** @param {number} index */
function choose(index) {
  const way = waysOn()[index];
  if (way === undefined) return;
  steps = [...steps.slice(0, position + 1), ...stepsOf(way)];
  goTo(position + 1);
}

/** @param {number} index It stops at a fork, where the reader has to choose. */
function goOn(index) {
  if (waysOn().length > 0) byId('fork').querySelector('button')?.focus();
  else goTo(index);
}

/** @type {Record<string, () => void>} By the ids of their buttons. */
const moves = {
  first: () => goTo(0),
  back: () => goTo(position - 1),
  next: () => goOn(position + 1),
  last: () => goOn(steps.findLastIndex((step) => step.branch === steps[position].branch)),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const id = Object.keys(moves).find((each) => byId(each).ariaKeyShortcuts === event.key);
  if (id !== undefined) moves[id]();
  else if (/^[1-9]$/.test(event.key)) choose(+event.key - 1);
  else return;
  event.preventDefault();
}

// Starting

function showVerdict() {
  const { summary = '', rules = [] } = result.explanation ?? {};
  byId('verdict').hidden = false;
  byId('summary').textContent = summary;
  const byRule = new Map([...rules, ...result.case_rules].map((rule) => [rule.id, rule]));
  for (const { id, sentence = '', source = '' } of byRule.values()) {
    const isBroken = rules.some((/** @type {{ id: string }} */ rule) => rule.id === id);
    const title = isBroken ? `Rule ${id}` : `The case also tests the rule ${id}`;
    byId('rules').append(
      element('dt', '', title),
      element('dd', '', sentence),
      element('dd', '', source && `Source: ${source}`),
    );
  }
}

function showObserved() {
  const lines = [...linesOf(result.stdout), `(exit code ${result.exit})`];
  const wrong = (result.line ?? 0) - 1;
  const first = Math.max(0, wrong - MOST_OBSERVED_LINES / 2);
  const shown = lines.slice(first, first + MOST_OBSERVED_LINES);
  const gap = (/** @type {number} */ count) =>
    count > 0 ? [element('li', 'gap', `${count} more lines`)] : [];
  byId('observed-part').hidden = false;
  byId('observed').append(
    ...gap(first),
    ...shown.map((line, index) => element('li', first + index === wrong ? 'wrong' : '', line)),
    ...gap(lines.length - first - shown.length),
  );
  reveal(byId('observed'), byId('observed').querySelector('.wrong'));
}

function start() {
  const { source, source_cut: isCut } = result.program;
  for (const line of linesOf(source)) byId('source').append(element('li', '', line));
  if (isCut) byId('code').append(element('p', 'gap', 'The rest of the source is left out.'));
  if (result.answer) showObserved();
  if (result.answer === 'forbidden') showVerdict();
  byId('player').hidden = !result.timeline;
  if (!result.timeline) return;

  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener('click', move);
  document.addEventListener('keydown', onKey);
  steps = stepsOf(result.timeline);
  const parting = steps.findIndex((step) => step.row?.role === 'expected');
  goTo(parting < 0 && result.answer === 'forbidden' ? steps.length : parting);
}

start();
