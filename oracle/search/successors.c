#include "successors.h"

#include "../model/loop.h"
#include "fixed_prints.h"
#include "keep_alive.h"

/* The rough cost of a move of the model, apart from the size of its state. */
static const double MOVE_WORK = 0.1;

enum {
  /* With more jobs or ready descriptors than this, a fork is worked out a few at a time. */
  WIDE_FORK = 16,

  /* A run is printing if it has within this many steps. */
  SHORT_SILENCE = 3,
};

/* While a run is printing, most steps would print the wrong line. To run one ahead of its turn and
 * see then costs less than to work out the states for it. */
static bool may_be_followed(lc_explorer *self, lc_step step) {
  unsigned mark = self->exploration->mark;
  lc_node *parent = self->current.history.last;
  if (!mark && !self->exploration->target)
    return true;
  if (lc_fixed_prints_rule_out(self, &self->current, step))
    return false;
  lc_node *node =
      mark || self->current.since_output > SHORT_SILENCE
          ? lc_graph_find(parent, step)
          : lc_graph_step(self->search->graph, self->current.history, step, self->had_rivals);
  if (mark)
    return node && (node->mark == mark || node->result.questions > 0);
  if (node)
    lc_fixed_prints_learn(self, &self->current, node);
  lc_progress progress = self->current.progress;
  return !node || node->result.questions > 0 ||
         lc_explorer_follow(self, lc_history_then(self->current.history, node), &node->result,
                            &progress);
}

static bool can_be_put_off(lc_step step) {
  return step.kind == LC_STEP_JOB || step.kind == LC_STEP_POLL_TURN ||
         step.kind == LC_STEP_HANG_UP_TURN;
}

/* A fork that is worked out again leaves out the steps that have had their branches. */
static bool is_untried(const lc_branch *branch, lc_step step) {
  return branch->ids_after == 0 || (can_be_put_off(step) && step.id > branch->ids_after);
}

/* Each of n jobs in flight can finish first, so a run of them would keep n^2 states on the
 * frontier. At a wide fork only the first that is wanted gets a branch, and one more stands for the
 * rest. When that comes up, it takes as many again as have been tried. */
bool lc_successors_wants(void *explorer, lc_step step) {
  lc_explorer *self = explorer;
  if (!is_untried(&self->current, step))
    return false;
  if (!can_be_put_off(step) || !self->wide_fork)
    return may_be_followed(self, step);
  self->has_put_off |= step.id > self->last_id;
  if (step.id > self->last_id || !may_be_followed(self, step))
    return false;
  if (self->last_id == INT32_MAX)
    self->last_id = step.id + self->current.ids_after;
  return true;
}

bool lc_successors_drain_is_inert(void *explorer) {
  const lc_explorer *self = explorer;
  lc_history run = self->current.history;
  lc_step drain = {LC_STEP_DRAIN, 0, 0};
  const lc_node *node = self->exploration->mark
                            ? lc_graph_find(run.last, drain)
                            : lc_graph_step(self->search->graph, run, drain, false);
  return node && node->result.end == LC_END_NONE && node->result.effect_count == 0 &&
         node->result.questions == 0 && !node->result.queued;
}

void lc_successors_begin(lc_explorer *self) {
  GPtrArray *running = self->model.running;
  const lc_state *sample = running->pdata[0];
  self->is_expanding = true;
  self->move_work = MOVE_WORK + LC_WORK_PER_STATE_BYTE * (double)lc_state_bytes(sample);
  self->last_id = INT32_MAX;
  self->has_put_off = false;
  int width = lc_length(sample, LC_JOBS) + (self->model.odd ? lc_length(sample, LC_READY_LIST) : 0);
  if (width > WIDE_FORK && !self->search->plain)
    self->wide_fork = lc_branch_copy(&(lc_branch){.states = running}).states;
}

static void note_hang(lc_explorer *self) {
  const lc_result *result = &self->current.history.last->result;
  self->exploration->hangs = true;
  self->exploration->needs_keep_alive |= self->exploration->omits_keep_alive;
  if (!self->exploration->target)
    return;
  lc_explorer_doubt(self, result->guess ? result->guess : result->doubt);
  if (lc_uses_http(self->search->program))
    lc_explorer_doubt(self, "the program can wait for ever, unless an HTTP server drops a slow "
                            "request, which is not modelled");
}

static bool finish_expanding(lc_explorer *self) {
  lc_model *model = &self->model;
  lc_explorer_doubt(self, model->undecided);
  if (model->hangs)
    note_hang(self);
  model->hangs = self->is_expanding = false;
  const lc_node *child = self->current.history.last->first_child;
  if (child)
    self->had_rivals = child->next_sibling != NULL;

  lc_branch next = self->current;
  for (guint i = model->waiting->len; i-- > 0;) {
    lc_step step = ((const lc_state *)model->waiting->pdata[i])->step;
    if (!is_untried(&next, step) ||
        (self->has_put_off && can_be_put_off(step) && step.id > self->last_id))
      g_ptr_array_remove_index_fast(model->waiting, i);
  }
  guint before = self->frontier.stack->len;
  next.is_choice = self->has_put_off || next.ids_after > 0;
  next.is_set_aside = false;
  if (self->has_put_off) {
    next.ids_after = self->last_id;
    next.states = g_steal_pointer(&self->wide_fork);
    lc_frontier_push(&self->frontier, next);
  }
  g_clear_pointer(&self->wide_fork, g_ptr_array_unref);
  next.ids_after = 0;
  lc_frontier_add(&self->frontier, next, model->waiting, self->search->plain);
  self->exploration->forked |= self->frontier.stack->len > before + 1;
  return self->frontier.stack->len > before;
}

bool lc_successors_find(lc_explorer *self) {
  lc_model *model = &self->model;
  while (lc_loop_advance(model)) {
    /* A state that waits to merge is compared with each of the others. */
    lc_explorer_spend(self, self->move_work * (1 + model->meeting->len / 4.0));
    if (!lc_explorer_may_go_on(self))
      return false;
  }
  return finish_expanding(self);
}
