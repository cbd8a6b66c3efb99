#include "explorer.h"

#include "../model/clock.h"
#include "../model/cold.h"
#include "../model/effects.h"
#include "../model/loop.h"
#include "fixed_prints.h"
#include "keep_alive.h"
#include "successors.h"
#include "waypoint.h"

/* Rough costs, in the unit of exploration.h. */
static const double VISIT_WORK = 1;
static const double FREE_WORK_PER_MATCH = 100;

/* Where no wrong timer has to be run (fixed_prints.h), hulls that cost more than this should soon
 * give way to keeping only the order of readings. */
static const double FREE_WORK_PER_MATCH_OF_HULLS = 60;

enum {
  /* Histories that part at a fork and merge at all do so within a few steps of the last fork. */
  STEPS_TO_REJOIN = 24,

  /* A silent run looks for a cycle during this many steps each time that its length has grown
   * fourfold, much as in Brent's algorithm. One without choices begins later: it is rarely endless.
   */
  CYCLE_WINDOW = 16,
  LONG_SILENCE = 1 << 14,
};

bool lc_explorer_follow(lc_explorer *self, lc_history run, const lc_result *result,
                        lc_progress *progress) {
  lc_target *target = self->exploration->target;
  self->exploration->needs_keep_alive |=
      self->exploration->omits_keep_alive && run.last->shows_keep_alive;
  if (!target) {
    g_string_truncate(self->output, progress->offset);
    g_string_append_len(self->output, result->output, result->output_length);
    progress->offset = self->output->len;
    if (result->output_length > 0)
      progress->digest = lc_digest_extend(progress->digest, result->output, result->output_length);
    return true;
  }
  /* Only a slow reader lets a pipe fill, and a full one is at least half used. */
  bool may_be_cut =
      self->exploration->bound.odd && target->length >= self->search->program->setup.pipe_bytes / 2;
  if (lc_target_follow(target, run, result, progress, may_be_cut))
    return true;
  lc_explorer_doubt(self, result->guess ? result->guess : result->doubt);
  return false;
}

static void end_run(lc_explorer *self, lc_history run, lc_progress progress) {
  lc_exploration *exploration = self->exploration;
  const lc_result *result = &run.last->result;
  exploration->may_lose_output |= result->may_lose > 0;
  if (!exploration->target) {
    g_ptr_array_add(self->ends, run.last);
    lc_explorer_doubt(self, result->doubt); /* The run is listed, but Node may do more. */
  }
  if (result->end != LC_END_EXIT)
    lc_explorer_doubt(self, result->reason);
  else if (result->guess)
    lc_explorer_doubt(self, result->guess);
  else
    exploration->stopped = !exploration->found(exploration, run, self->output, progress);
}

/* Whether a state of the program is worth a fingerprint, which costs more than most steps. A search
 * that a target leads straight to its end takes none. */
static bool may_have_been_seen(const lc_explorer *self, const lc_branch *branch) {
  if (self->exploration->mark || branch->history.last->result.queued)
    return false;
  const GPtrArray *states = self->model.running;
  if (states->len > 0 && ((const lc_state *)states->pdata[0])->at.turn_continues)
    return false; /* No choice comes before the end of the turn. */
  bool had_choice = branch->since_choice < STEPS_TO_REJOIN;
  uint32_t silence = branch->since_output;
  if (had_choice && branch->follows_rival && !self->exploration->expects_no_joins)
    return true;
  if (silence < (had_choice ? CYCLE_WINDOW : LONG_SILENCE))
    return false;
  uint32_t power_of_four = 1U << ((g_bit_storage(silence) - 1) & ~1U);
  return silence - power_of_four < CYCLE_WINDOW;
}

/* Drops the states that the exploration has gone on from before. */
static void drop_visited(lc_explorer *self, lc_branch *branch) {
  lc_exploration *exploration = self->exploration;
  GPtrArray *states = self->model.running;
  bool remembers = !self->search->plain && exploration->strategy != LC_HILL_CLIMBING;
  if (remembers && may_have_been_seen(self, branch))
    lc_graph_merge(self->search->graph, branch->history);
  if (exploration->junctions && branch->history.last->original)
    branch->junction = lc_junctions_arrive(exploration->junctions, branch->junction,
                                           branch->history.last, branch->progress);
  lc_graph_pass_alias(self->search->graph, &branch->history);
  branch->history.last->is_expanded = true;
  if (!remembers || !branch->history.last->original)
    return;
  guint count = states->len;
  lc_explorer_spend(self, VISIT_WORK * count);
  lc_visited_filter(&self->visited, branch->history.last, branch->progress, states,
                    exploration->merging);
  exploration->merged |= states->len < count;
}

static void count_step(lc_explorer *self, lc_branch *branch) {
  const lc_node *node = branch->history.last;
  bool printed = node->result.output_length > 0;
  bool finished = node->step.kind == LC_STEP_TIMER || node->step.kind == LC_STEP_JOB;
  branch->postponements = printed || finished ? 0 : branch->postponements + branch->is_choice;
  self->search->silent_choices += branch->is_choice && !printed;
  branch->since_output = printed ? 0 : branch->since_output + 1;
  branch->since_choice = branch->is_choice ? 0 : branch->since_choice + 1;
  if (self->exploration->target && branch->progress.offset > self->furthest) {
    self->furthest = branch->progress.offset;
    lc_merging merging = self->exploration->merging;
    bool has_stand_in = merging.gains && !merging.keeps_order_only && branch->prints_are_fixed;
    self->allowance += has_stand_in ? FREE_WORK_PER_MATCH_OF_HULLS : FREE_WORK_PER_MATCH;
  }
}

static void apply_effects(lc_explorer *self, const lc_branch *branch) {
  lc_result result = branch->history.last->result;
  lc_model *model = &self->model;
  if (self->exploration->omits_keep_alive) {
    lc_omit_keep_alive(&result, self->effects);
    result.effects = (const lc_effect *)(void *)self->effects->data;
    result.effect_count = self->effects->len;
  }
  while (branch->states->len > 0) {
    lc_state *state = lc_states_take(branch->states);
    lc_explorer_spend(self, LC_WORK_PER_STATE_BYTE * (double)lc_state_bytes(state) *
                                (1 + model->running->len));
    lc_effects_apply(model, state, result.effects, result.effect_count, result.queued);
  }
  lc_explorer_doubt(self, model->undecided);
  for (guint i = 0; i < model->running->len; i++) {
    const lc_state *state = model->running->pdata[i];
    self->exploration->met_timer |= lc_length(state, LC_LISTS) > 0;
    self->exploration->met_many_timers |= lc_cold_has_timers(state);
    self->has_waited |= lc_length(state, LC_LISTS) > 0 || lc_length(state, LC_JOBS) > 0 ||
                        lc_length(state, LC_READY_LIST) > 0;
  }
}

static double least_elapsed(const GPtrArray *states) {
  double least = LC_CLOCK_HORIZON;
  for (guint i = 0; i < states->len; i++)
    least = MIN(least, lc_clock_elapsed(states->pdata[i]));
  return least;
}

/* Returns the node of a branch's step, or NULL if the run is not to be followed that far. */
static lc_node *run_step(lc_explorer *self, const lc_branch *branch) {
  lc_exploration *exploration = self->exploration;
  lc_program *program = self->search->program;
  if (exploration->timed &&
      (exploration->elapsed_ms = least_elapsed(branch->states)) > exploration->most_ms)
    return NULL;
  if (branch->history.length > program->limits.steps) {
    exploration->limit =
        lc_program_text(program, "the limit of %ld callbacks and drains in one run (--max-steps)",
                        program->limits.steps);
    return NULL;
  }
  if (lc_fixed_prints_rule_out(self, branch, branch->step))
    return NULL;
  lc_node *parent = branch->history.last;
  bool more = lc_frontier_returns_to(&self->frontier, branch->history);
  bool is_marked = exploration->mark && (!exploration->marked_steps ||
                                         branch->history.length < exploration->marked_steps);
  lc_node *node = is_marked && parent
                      ? lc_graph_find(parent, branch->step)
                      : lc_graph_step(self->search->graph, branch->history, branch->step, more);
  if (!node && !is_marked)
    exploration->limit = lc_program_out_of_time(program);
  if (!node)
    return NULL;
  lc_fixed_prints_learn(self, branch, node);
  lc_frontier_add_answers(&self->frontier, branch, &node->result, exploration->bound.odd);
  return !is_marked || node->mark == exploration->mark ? node : NULL;
}

/* Leaves in the model the states in which the run goes on after the branch's step. */
static void take_step(lc_explorer *self, lc_branch *branch) {
  lc_exploration *exploration = self->exploration;
  lc_history before = branch->history;
  lc_node *node = run_step(self, branch);
  self->search->steps++;
  branch->history = lc_history_then(before, node);
  if (!node || !lc_explorer_follow(self, branch->history, &node->result, &branch->progress))
    return;
  if (node->result.end != LC_END_NONE) {
    if (exploration->junctions)
      exploration->end =
          lc_junctions_arrive(exploration->junctions, branch->junction, node, branch->progress);
    end_run(self, branch->history, branch->progress);
    return;
  }
  if (lc_frontier_returns_to(&self->frontier, before)) {
    lc_frontier_top(&self->frontier)->follows_rival = true;
    branch->is_choice = true;
  }
  count_step(self, branch);
  lc_fixed_prints_update(branch);
  if (exploration->patience && branch->postponements > exploration->patience) {
    exploration->left_out = exploration->lost_patience = true;
    return;
  }
  apply_effects(self, branch);
  drop_visited(self, branch);
}

bool lc_explorer_step(lc_explorer *self) {
  if (!self->is_expanding) {
    lc_branch *branch = &self->current;
    *branch = lc_frontier_pop(&self->frontier);
    if (branch->follows_rival && lc_frontier_returns_to(&self->frontier, branch->history))
      lc_frontier_top(&self->frontier)->follows_rival = true;
    if (branch->ids_after == 0) {
      lc_waypoint_pass(self, branch);
      take_step(self, branch);
    }
    while (branch->ids_after > 0 && branch->states->len > 0)
      g_ptr_array_add(self->model.running, lc_states_take(branch->states));
    g_clear_pointer(&branch->states, g_ptr_array_unref);
    if (self->model.running->len > 0)
      lc_successors_begin(self);
  }
  bool goes_on = self->is_expanding && lc_successors_find(self);
  double engine_work = lc_graph_work(self->search->graph);
  lc_explorer_spend(self, VISIT_WORK + engine_work - self->engine_work);
  self->engine_work = engine_work;
  return goes_on;
}

lc_explorer *lc_explorer_new(lc_search *search, lc_exploration *exploration) {
  lc_explorer *self = g_new(lc_explorer, 1);
  *self = (lc_explorer){search,
                        exploration,
                        lc_search_model(search, exploration->bound),
                        lc_frontier_new(),
                        lc_visited_new(),
                        g_string_new(NULL),
                        .ends = g_ptr_array_new(),
                        .effects = g_array_new(FALSE, FALSE, sizeof(lc_effect))};
  lc_model *model = &self->model;
  model->plain = search->plain;
  model->timed = exploration->timed;
  model->merging = exploration->merging;
  model->wants = search->plain ? NULL : lc_successors_wants;
  model->drain_is_inert = search->plain ? NULL : lc_successors_drain_is_inert;
  model->search = self;
  g_ptr_array_add(model->waiting, lc_clock_start(exploration->bound.lag));
  lc_frontier_add(&self->frontier, (lc_branch){0}, model->waiting, search->plain);
  return self;
}

void lc_explorer_start_at(lc_explorer *self, lc_branch branch) {
  g_ptr_array_unref(lc_frontier_pop(&self->frontier).states);
  lc_frontier_push(&self->frontier, branch);
}

/* A run that joined another has not ended by that. It spins if no end can be reached from there. */
static bool can_spin(lc_explorer *self) {
  unsigned mark = ++self->search->last_mark;
  for (guint i = 0; i < self->ends->len; i++)
    lc_graph_mark_ancestors(self->ends->pdata[i], mark);
  return !lc_visited_all_marked(&self->visited, mark);
}

void lc_explorer_free(lc_explorer *self) {
  lc_exploration *exploration = self->exploration;
  exploration->left_out |=
      self->model.merging.lost ||
      (lc_explorer_has_more(self) && !exploration->stopped && !exploration->limit);
  if (exploration->merged && !exploration->target && !exploration->mark && !exploration->hangs &&
      lc_is_complete(exploration))
    exploration->spins = can_spin(self);
  self->search->held_bytes -= self->held_bytes;
  lc_loop_clear(&self->model);
  lc_frontier_clear(&self->frontier);
  lc_visited_clear(&self->visited);
  g_clear_pointer(&self->wide_fork, g_ptr_array_unref);
  g_ptr_array_unref(self->ends);
  g_array_unref(self->effects);
  g_string_free(self->output, TRUE);
  g_free(self);
}
