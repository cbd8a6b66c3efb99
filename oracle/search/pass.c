#include "pass.h"

#include "climb.h"
#include "narrow.h"

bool lc_pass_stop(lc_pass *pass G_GNUC_UNUSED, lc_node *last G_GNUC_UNUSED,
                  const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  return false;
}

void lc_pass_run(lc_search *search, lc_pass *pass) {
  lc_walk walk;
  lc_walk_begin(&walk, search, pass);
  if (pass->strategy == LC_NARROW)
    lc_narrow(&walk);
  else if (pass->strategy == LC_CLIMB)
    lc_climb(&walk);
  else
    while (walk.branches.stack->len > 0 && !lc_walk_is_over(&walk))
      lc_walk_step(&walk);
  lc_walk_end(&walk);
}
