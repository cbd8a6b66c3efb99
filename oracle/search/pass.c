#include "pass.h"

#include "../model/clock.h"
#include "../model/effects.h"
#include "../model/loop.h"
#include "../model/states.h"
#include "branches.h"

/* The clock and the memory are checked after this much work, counted in bytes of states. */
enum { WORK_BETWEEN_CHECKS = 1 << 18 };

typedef struct {
  lc_search *search;
  lc_pass *pass;
  lc_model model;
  lc_branches branches;
  GString *output;
  long first_dead_end; /* The count of steps at it, or 0 */
  size_t work;
} walk;

static size_t bytes_of(const GPtrArray *states) {
  size_t bytes = 0;
  for (guint i = 0; i < states->len; i++)
    bytes += lc_state_bytes(states->pdata[i]);
  return bytes;
}

static bool is_within_limits(walk *self, size_t work) {
  self->work += work;
  if (self->work < WORK_BETWEEN_CHECKS)
    return true;
  self->work = 0;
  lc_program *program = self->search->program;
  size_t bytes = lc_trie_bytes(self->search->trie) + self->branches.bytes +
                 bytes_of(self->model.running) + bytes_of(self->model.meeting) +
                 bytes_of(self->model.waiting);
  if (bytes >> 20 >= (size_t)program->limits.memory_mib)
    self->pass->limit = lc_program_text(program, "the limit of %ld MiB of memory (--max-memory)",
                                        program->limits.memory_mib);
  else if (lc_processor_seconds() > program->deadline)
    self->pass->limit = lc_program_out_of_time(program);
  return !self->pass->limit;
}

static void note_undecided(walk *self, const char *reason) {
  if (!self->pass->undecided)
    self->pass->undecided = reason;
}

/* Whether the run goes on with what the step printed. */
static bool follow(walk *self, lc_node *node, lc_progress *progress) {
  const lc_result *result = &node->result;
  if (!self->pass->target) {
    g_string_truncate(self->output, progress->offset);
    g_string_append_len(self->output, result->output, result->output_length);
    progress->offset = self->output->len;
    return true;
  }
  if (lc_target_follow(self->pass->target, node, progress))
    return true;
  note_undecided(self, result->guess ? result->guess : result->doubt);
  return false;
}

static void end_run(walk *self, lc_node *node, lc_progress progress) {
  const lc_result *result = &node->result;
  if (result->end != LC_END_EXIT)
    note_undecided(self, result->reason);
  else if (result->guess)
    note_undecided(self, result->guess);
  else
    self->pass->stopped = !self->pass->found(self->pass, node, self->output, progress);
}

/* Whether the run could do something else by waiting. */
static bool is_waiting(const GPtrArray *states) {
  const lc_state *state = states->pdata[0];
  return lc_length(state, LC_TIMERS) > 0 || lc_length(state, LC_JOBS) > 0 ||
         lc_length(state, LC_READY_LIST) > 0;
}

static void branch_out(walk *self, lc_node *node, lc_branch branch) {
  lc_model *model = &self->model;
  const lc_result *result = &node->result;
  size_t work = branch.bytes / branch.states->len;
  while (branch.states->len > 0 && is_within_limits(self, work))
    lc_effects_apply(model, lc_states_take(branch.states), result->effects, result->effect_count,
                     result->queued);
  if (model->running->len > 0)
    work = lc_state_bytes(model->running->pdata[0]);
  while (lc_loop_advance(model))
    if (!is_within_limits(self, work / 8))
      return;
  note_undecided(self, model->undecided);
  if (model->hangs && self->pass->target)
    note_undecided(self, result->guess ? result->guess : result->doubt);
  self->pass->hangs |= model->hangs;
  model->hangs = false;
  branch.parent = node;
  lc_branches_add(&self->branches, branch, model->waiting, self->search->plain);
}

static lc_node *take_step(walk *self, const lc_branch *branch) {
  lc_search *search = self->search;
  if (branch->parent && branch->parent->depth >= search->program->limits.steps) {
    self->pass->limit = lc_program_text(
        search->program, "the limit of %ld callbacks and drains in one run (--max-steps)",
        search->program->limits.steps);
    return NULL;
  }
  bool more = lc_branches_return_to(&self->branches, branch->parent);
  if (self->pass->mark && branch->parent)
    return lc_trie_find(branch->parent, branch->step);
  lc_node *node = lc_trie_step(search->trie, branch->parent, branch->step, more);
  if (!node)
    self->pass->limit = lc_program_out_of_time(search->program);
  return node;
}

/* Returns whether the run goes on. */
static bool visit(walk *self, lc_branch branch) {
  lc_pass *pass = self->pass;
  lc_node *node = take_step(self, &branch);
  if (!node)
    return false;
  lc_branches_add_answers(&self->branches, &branch, &node->result, pass->bound.odd);
  if ((pass->mark && node->mark != pass->mark) || !follow(self, node, &branch.progress))
    return false;
  if (node->result.end != LC_END_NONE) {
    end_run(self, node, branch.progress);
    return false;
  }
  branch.silent_steps = node->result.output_length > 0 || node->step.kind == LC_STEP_TIMER ||
                                node->step.kind == LC_STEP_JOB
                            ? 0
                            : branch.silent_steps + is_waiting(branch.states);
  if (pass->patience && branch.silent_steps > pass->patience) {
    pass->starved = true;
    return false;
  }
  branch_out(self, node, branch);
  return lc_branches_return_to(&self->branches, node);
}

static bool is_over(walk *self) {
  lc_pass *pass = self->pass;
  if (self->branches.stack->len == 0 || pass->stopped || pass->limit)
    return true;
  if (pass->budget && self->first_dead_end && pass->steps - self->first_dead_end > pass->budget)
    return pass->starved = true;
  return !is_within_limits(self, sizeof(lc_state));
}

void lc_pass_run(lc_search *search, lc_pass *pass) {
  walk self = {search, pass, .branches = lc_branches_new(), .output = g_string_new(NULL)};
  self.model = (lc_model){lc_trie_profile(search->trie), pass->bound.lag, pass->bound.odd,
                          search->plain, .notes = NULL};
  lc_loop_init(&self.model);
  g_ptr_array_add(self.model.waiting, lc_clock_start(pass->bound.lag));
  lc_branches_add(&self.branches, (lc_branch){0}, self.model.waiting, search->plain);

  while (!is_over(&self)) {
    lc_branch branch = lc_branches_pop(&self.branches);
    pass->steps++;
    if (!visit(&self, branch) && !self.first_dead_end)
      self.first_dead_end = pass->steps;
    g_ptr_array_unref(branch.states);
  }
  search->steps += pass->steps;
  lc_loop_clear(&self.model);
  lc_branches_clear(&self.branches);
  g_string_free(self.output, TRUE);
}
