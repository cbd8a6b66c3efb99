/* The loop starts with poll, not with the timers.
 * Breaks: timers-first
 * Shown by: phases/timers-first.cjs */
#include "tests/mutants/defer.h"

int uv_run(uv_loop_t *loop, uv_run_mode mode) {
  if (mode != UV_RUN_DEFAULT)
    return REAL(uv_run)(loop, mode);
  while (REAL(uv_run)(loop, UV_RUN_ONCE))
    continue;
  return 0;
}
