#include "walk.h"

#include "../model/clock.h"
#include "../model/effects.h"
#include "../model/loop.h"

/* The clock and the memory are checked after this much work, counted in bytes of states. */
enum { WORK_BETWEEN_CHECKS = 1 << 18, STEP_WORK = 1 << 11 };

static size_t bytes_of(const GPtrArray *states) {
  size_t bytes = 0;
  for (guint i = 0; i < states->len; i++)
    bytes += lc_state_bytes(states->pdata[i]);
  return bytes;
}

static void check_limits(lc_walk *self) {
  lc_program *program = self->search->program;
  lc_pass *pass = self->pass;
  size_t bytes = lc_trie_bytes(self->search->trie) + self->branches.bytes +
                 bytes_of(self->model.running) + bytes_of(self->model.meeting) +
                 bytes_of(self->model.waiting);
  double now = lc_processor_seconds();
  bool is_full = bytes >> 20 >= (size_t)program->limits.memory_mib;
  bool only_states = lc_trie_bytes(self->search->trie) < bytes / 2;
  if (pass->seconds > 0 && self->has_waited)
    self->out_of_time = now > self->started + pass->seconds || (is_full && only_states);
  if (now > program->deadline)
    pass->limit = lc_program_out_of_time(program);
  else if (is_full && !self->out_of_time)
    pass->limit = lc_program_text(program, "the limit of %ld MiB of memory (--max-memory)",
                                  program->limits.memory_mib);
}

static bool is_within_limits(lc_walk *self, size_t work) {
  self->work += work;
  if (self->work >= WORK_BETWEEN_CHECKS) {
    self->work = 0;
    check_limits(self);
  }
  return !self->pass->limit && !self->out_of_time;
}

static void note_undecided(lc_walk *self, const char *reason) {
  if (!self->pass->undecided)
    self->pass->undecided = reason;
}

/* Whether the run goes on with what the step printed. */
static bool follow(lc_walk *self, lc_node *node, lc_progress *progress) {
  const lc_result *result = &node->result;
  if (!self->pass->target) {
    g_string_truncate(self->output, progress->offset);
    g_string_append_len(self->output, result->output, result->output_length);
    progress->offset = self->output->len;
    return true;
  }
  /* Only a slow reader lets a pipe fill, and a full one is at least half used. */
  bool may_be_cut = self->pass->bound.odd &&
                    self->pass->target->length >= self->search->program->setup.pipe_bytes / 2;
  if (lc_target_follow(self->pass->target, node, progress, may_be_cut))
    return true;
  note_undecided(self, result->guess ? result->guess : result->doubt);
  return false;
}

static void end_run(lc_walk *self, lc_node *node, lc_progress progress) {
  const lc_result *result = &node->result;
  self->pass->may_lose_output |= result->may_lose > 0;
  /* A doubted run is listed, but Node may do something else as well. */
  if (!self->pass->target)
    note_undecided(self, result->doubt);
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

static void branch_out(lc_walk *self, lc_node *node, lc_branch branch) {
  lc_model *model = &self->model;
  const lc_result *result = &node->result;
  self->node = node;
  self->progress = branch.progress;
  size_t work = branch.bytes / branch.states->len;
  while (branch.states->len > 0 && is_within_limits(self, work))
    lc_effects_apply(model, lc_states_take(branch.states), result->effects, result->effect_count,
                     result->queued);
  if (model->running->len > 0)
    work = lc_state_bytes(model->running->pdata[0]);
  while (lc_loop_advance(model))
    if (!is_within_limits(self, work / 4))
      return;
  note_undecided(self, model->undecided);
  if (model->hangs && self->pass->target) {
    note_undecided(self, result->guess ? result->guess : result->doubt);
    lc_program *program = self->search->program;
    if (g_hash_table_contains(program->apis, lc_program_text(program, "http")))
      note_undecided(self, "the program can wait for ever, unless an HTTP server drops a slow "
                           "request, which is not modelled");
  }
  self->pass->hangs |= model->hangs;
  model->hangs = false;
  branch.parent = node;
  branch.is_unproven = false;
  guint before = self->branches.stack->len;
  lc_branches_add(&self->branches, branch, model->waiting, self->search->plain);
  self->pass->forked |= self->branches.stack->len > before + 1;
}

static lc_node *take_step(lc_walk *self, const lc_branch *branch) {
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

static bool wants(void *walk, lc_step step) {
  lc_walk *self = walk;
  lc_pass *pass = self->pass;
  lc_node *node = pass->mark ? lc_trie_find(self->node, step)
                             : lc_trie_step(self->search->trie, self->node, step, true);
  if (pass->mark)
    return node && (node->mark == pass->mark || node->result.questions > 0);
  lc_progress progress = self->progress;
  return !node || node->result.questions > 0 || follow(self, node, &progress);
}

/* Counts the steps since a run last printed or let something finish. */
static void count_silence(lc_walk *self, const lc_node *node, lc_branch *branch) {
  if (node->result.output_length > 0 || node->step.kind == LC_STEP_TIMER ||
      node->step.kind == LC_STEP_JOB) {
    branch->silent_steps = 0;
  } else if (node->next_sibling || (node->parent && node->parent->first_child != node)) {
    branch->silent_steps += self->pass->forked;
  }
  self->has_waited |= is_waiting(branch->states);
}

static double least_elapsed(const GPtrArray *states) {
  double least = LC_CLOCK_HORIZON;
  for (guint i = 0; i < states->len; i++)
    least = MIN(least, lc_clock_elapsed(states->pdata[i]));
  return least;
}

static bool visit(lc_walk *self, lc_branch branch) {
  lc_pass *pass = self->pass;
  if (pass->timed && (pass->elapsed_ms = least_elapsed(branch.states)) > pass->most_ms)
    return false;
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
  count_silence(self, node, &branch);
  if (pass->patience && branch.silent_steps > pass->patience) {
    pass->starved = true;
    return false;
  }
  branch_out(self, node, branch);
  return lc_branches_return_to(&self->branches, node);
}

bool lc_walk_step(lc_walk *walk) {
  lc_branch branch = lc_branches_pop(&walk->branches);
  walk->pass->steps++;
  bool goes_on = visit(walk, branch);
  g_ptr_array_unref(branch.states);
  return goes_on;
}

bool lc_walk_is_over(lc_walk *walk) {
  return walk->pass->stopped || !is_within_limits(walk, STEP_WORK);
}

void lc_walk_begin(lc_walk *walk, lc_search *search, lc_pass *pass) {
  *walk = (lc_walk){search, pass, .branches = lc_branches_new(), .output = g_string_new(NULL),
                    .started = lc_processor_seconds()};
  lc_model *model = &walk->model;
  *model = (lc_model){lc_trie_profile(search->trie),
                      pass->bound.lag,
                      pass->bound.odd,
                      search->plain,
                      .timed = pass->timed,
                      .merging = pass->merging,
                      .search = walk,
                      .mistake = search->program->mistake};
  if (!search->plain && (pass->target || pass->mark))
    model->wants = wants;
  lc_loop_init(model);
  g_ptr_array_add(model->waiting, lc_clock_start(pass->bound.lag));
  lc_branches_add(&walk->branches, (lc_branch){0}, model->waiting, search->plain);
}

void lc_walk_end(lc_walk *walk) {
  walk->pass->starved |= walk->out_of_time || walk->model.merging.lost;
  walk->search->steps += walk->pass->steps;
  lc_loop_clear(&walk->model);
  lc_branches_clear(&walk->branches);
  g_string_free(walk->output, TRUE);
}
