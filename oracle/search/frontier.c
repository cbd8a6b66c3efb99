#include "frontier.h"

#include "../model/states.h"

lc_frontier lc_frontier_new(void) {
  return (lc_frontier){g_array_new(FALSE, FALSE, sizeof(lc_branch)), 0};
}

void lc_frontier_clear(lc_frontier *frontier) {
  while (frontier->stack->len > 0)
    g_ptr_array_unref(lc_frontier_pop(frontier).states);
  g_array_unref(frontier->stack);
}

void lc_frontier_push(lc_frontier *frontier, lc_branch branch) {
  branch.bytes = lc_states_bytes(branch.states);
  frontier->bytes += branch.bytes;
  g_array_append_val(frontier->stack, branch);
}

lc_branch lc_frontier_pop(lc_frontier *frontier) {
  lc_branch branch = g_array_index(frontier->stack, lc_branch, --frontier->stack->len);
  frontier->bytes -= branch.bytes;
  return branch;
}

static bool goes_on_from(const lc_branch *branch, lc_history history) {
  return branch->history.last == history.last && branch->history.length == history.length;
}

bool lc_frontier_returns_to(const lc_frontier *frontier, lc_history history) {
  return frontier->stack->len > 0 && goes_on_from(lc_frontier_top(frontier), history);
}

lc_frontier lc_frontier_take_first_fork(lc_frontier *frontier) {
  lc_frontier fork = lc_frontier_new();
  lc_history history = lc_frontier_at(frontier, 0)->history;
  for (guint i = 0; i < frontier->stack->len && goes_on_from(lc_frontier_at(frontier, i), history);
       i++)
    lc_frontier_push(&fork, *lc_frontier_at(frontier, i));
  g_array_remove_range(frontier->stack, 0, fork.stack->len);
  frontier->bytes -= fork.bytes;
  return fork;
}

void lc_frontier_raise_job(lc_frontier *frontier) {
  const lc_branch *top = lc_frontier_top(frontier);
  guint index = frontier->stack->len - 1;
  while (index > 0 && lc_frontier_at(frontier, index)->step.kind == LC_STEP_TIMER)
    if (!goes_on_from(lc_frontier_at(frontier, --index), top->history))
      return;
  lc_branch job = *lc_frontier_at(frontier, index);
  if (job.step.kind != LC_STEP_JOB)
    return;
  g_array_remove_index(frontier->stack, index);
  g_array_append_val(frontier->stack, job);
}

static int compare_steps(lc_step a, lc_step b) {
  return a.kind != b.kind ? (int)a.kind - (int)b.kind : a.id - b.id;
}

static int compare_states(const void *a, const void *b) {
  return compare_steps((*(lc_state *const *)a)->step, (*(lc_state *const *)b)->step);
}

static lc_step last_step(const GPtrArray *states) {
  return ((const lc_state *)states->pdata[states->len - 1])->step;
}

/* How many steps and effects ago the callback of a branch was scheduled, up to a bound. */
static int age_of(const lc_branch *branch) {
  enum { OLD = 64 };
  lc_effect_kind kind = branch->step.kind == LC_STEP_JOB ? LC_EFFECT_JOB : LC_EFFECT_TIMER_SET;
  int age = 0;
  for (lc_history past = branch->history; past.last && age < OLD; age++) {
    const lc_result *result = &lc_history_pop(&past)->result;
    for (uint32_t i = result->effect_count; i-- > 0 && age < OLD; age++)
      if (result->effects[i].kind == kind && result->effects[i].id == branch->step.id)
        return age;
  }
  return OLD;
}

/* Real runs mostly take jobs and timers first in, first out. Their ids are reused, and so do not
 * tell that order. This is a stable insertion sort. */
static void put_oldest_on_top(lc_frontier *frontier, guint first) {
  guint count = frontier->stack->len - first;
  lc_branch *added = lc_frontier_at(frontier, first);
  for (guint i = 0; count > 1 && i < count; i++) {
    lc_branch next = added[i];
    next.age = next.step.kind == LC_STEP_JOB || next.step.kind == LC_STEP_TIMER ? age_of(&next) : 0;
    guint place = i;
    for (; place > 0 && added[place - 1].step.kind == next.step.kind &&
           added[place - 1].age > next.age;
         place--)
      added[place] = added[place - 1];
    added[place] = next;
  }
}

void lc_frontier_add(lc_frontier *frontier, lc_branch common, GPtrArray *waiting, bool plain) {
  guint first = frontier->stack->len;
  if (waiting->len > 1)
    g_ptr_array_sort(waiting, compare_states);
  common.is_choice |= waiting->len > 1 && compare_steps(((const lc_state *)waiting->pdata[0])->step,
                                                        last_step(waiting)) != 0;
  while (waiting->len > 0) {
    common.step = last_step(waiting);
    common.states = lc_states_new();
    do
      g_ptr_array_add(common.states, lc_states_take(waiting));
    while (!plain && waiting->len > 0 && compare_steps(last_step(waiting), common.step) == 0);
    lc_frontier_push(frontier, common);
  }
  put_oldest_on_top(frontier, first);
}

static void *copy_state(const void *state, void *unused G_GNUC_UNUSED) {
  return lc_state_copy(state);
}

lc_branch lc_branch_copy(const lc_branch *branch) {
  lc_branch copy = *branch;
  copy.states = g_ptr_array_copy(branch->states, copy_state, NULL);
  return copy;
}

/* A step first runs with every answer no. Each copy turns one later answer to yes, and is copied in
 * turn when it has run, so each combination comes up once. */
void lc_frontier_add_answers(lc_frontier *frontier, const lc_branch *branch,
                             const lc_result *result, bool odd) {
  for (int question = 0; question < result->questions; question++) {
    uint64_t yes = UINT64_C(1) << question;
    if (yes <= branch->step.answers || (result->odd & yes && !odd))
      continue;
    lc_branch other = lc_branch_copy(branch);
    other.step.answers |= yes;
    other.is_choice = true;
    lc_frontier_push(frontier, other);
  }
}
