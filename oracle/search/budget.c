/* Keeps an explorer within its budget of work, and within the limits on time and memory. */
#include "explorer.h"

#include <math.h>

/* Reading the clock is a system call, so the limits are checked only after this much work. */
static const double WORK_BETWEEN_CHECKS = 400;

static size_t bytes_held(const lc_explorer *self) {
  return self->frontier.bytes + self->visited.bytes + lc_states_bytes(self->model.running) +
         lc_states_bytes(self->model.meeting) + lc_states_bytes(self->model.gathering) +
         lc_states_bytes(self->model.waiting);
}

static void check_limits(lc_explorer *self) {
  lc_program *program = self->search->program;
  size_t graph_bytes = lc_graph_bytes(self->search->graph);
  size_t bytes = graph_bytes + self->search->held_bytes + bytes_held(self);
  bool is_full = bytes >> 20 >= (size_t)program->limits.memory_mib;

  /* Other explorations can use the memory of this one's states, but the graph stays. */
  self->is_too_large = is_full && graph_bytes < bytes / 2 && self->allowance < INFINITY;
  if (lc_processor_seconds() > program->deadline)
    self->exploration->limit = lc_program_out_of_time(program);
  else if (is_full && !self->is_too_large)
    self->exploration->limit = lc_program_text(
        program, "the limit of %ld MiB of memory (--max-memory)", program->limits.memory_mib);
}

void lc_explorer_spend(lc_explorer *self, double work) {
  self->exploration->work += work;
  if (self->has_waited)
    self->allowance -= work;
}

static bool has_ended(const lc_explorer *self) {
  const lc_exploration *exploration = self->exploration;
  return exploration->stopped || exploration->limit || exploration->needs_keep_alive ||
         self->is_too_large;
}

bool lc_explorer_may_go_on(lc_explorer *self) {
  lc_exploration *exploration = self->exploration;
  if (exploration->work >= self->checked_at + WORK_BETWEEN_CHECKS) {
    self->checked_at = exploration->work;
    check_limits(self);
  }
  return !has_ended(self) && self->allowance > 0;
}

void lc_explorer_wake(lc_explorer *self, double budget) {
  self->allowance = budget;
  self->engine_work = lc_graph_work(self->search->graph);
  self->search->held_bytes -= self->held_bytes;
}

bool lc_explorer_pause(lc_explorer *self) {
  self->search->held_bytes += self->held_bytes = bytes_held(self);
  return lc_explorer_has_more(self) && !has_ended(self);
}
