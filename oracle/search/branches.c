#include "branches.h"

#include "../model/states.h"

lc_branches lc_branches_new(void) {
  return (lc_branches){g_array_new(FALSE, FALSE, sizeof(lc_branch)), 0};
}

void lc_branches_clear(lc_branches *branches) {
  while (branches->stack->len > 0)
    g_ptr_array_unref(lc_branches_pop(branches).states);
  g_array_unref(branches->stack);
}

void lc_branches_push(lc_branches *branches, lc_branch branch) {
  branch.bytes = 0;
  for (guint i = 0; i < branch.states->len; i++)
    branch.bytes += lc_state_bytes(branch.states->pdata[i]);
  branches->bytes += branch.bytes;
  g_array_append_val(branches->stack, branch);
}

lc_branch lc_branches_pop(lc_branches *branches) {
  lc_branch branch = g_array_index(branches->stack, lc_branch, --branches->stack->len);
  branches->bytes -= branch.bytes;
  return branch;
}

lc_branches lc_branches_take_first_fork(lc_branches *branches) {
  lc_branches fork = lc_branches_new();
  const lc_node *parent = lc_branches_at(branches, 0)->parent;
  for (guint i = 0; i < branches->stack->len && lc_branches_at(branches, i)->parent == parent; i++)
    lc_branches_push(&fork, *lc_branches_at(branches, i));
  g_array_remove_range(branches->stack, 0, fork.stack->len);
  branches->bytes -= fork.bytes;
  return fork;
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

void lc_branches_add(lc_branches *branches, lc_branch common, GPtrArray *waiting, bool plain) {
  if (waiting->len > 1)
    g_ptr_array_sort(waiting, compare_states);
  while (waiting->len > 0) {
    common.step = last_step(waiting);
    common.states = lc_states_new();
    do
      g_ptr_array_add(common.states, lc_states_take(waiting));
    while (!plain && waiting->len > 0 && compare_steps(last_step(waiting), common.step) == 0);
    lc_branches_push(branches, common);
  }
}

static void *copy_state(const void *state, void *unused G_GNUC_UNUSED) {
  return lc_state_copy(state);
}

lc_branch lc_branch_copy(const lc_branch *branch) {
  lc_branch copy = *branch;
  copy.states = g_ptr_array_copy(branch->states, copy_state, NULL);
  return copy;
}

/* Questions before the last yes belong to the branch that this one was copied from. */
void lc_branches_add_answers(lc_branches *branches, const lc_branch *branch,
                             const lc_result *result, bool odd) {
  for (int question = 0; question < result->questions; question++) {
    uint64_t yes = UINT64_C(1) << question;
    if (yes <= branch->step.answers || (result->odd & yes && !odd))
      continue;
    lc_branch other = lc_branch_copy(branch);
    other.step.answers |= yes;
    lc_branches_push(branches, other);
  }
}

bool lc_branches_return_to(const lc_branches *branches, const lc_node *node) {
  guint count = branches->stack->len;
  return count > 0 && lc_branches_at(branches, count - 1)->parent == node;
}
