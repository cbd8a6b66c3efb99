/* The loop spins while it waits for a timer.
 * Breaks: poll-sleeps-when-idle
 * Shown by: phases/poll-sleeps-until-timer.cjs */
#include "tests/mutants/defer.h"

static void on_idle(uv_idle_t *handle) {
  (void)handle;
}

int uv_run(uv_loop_t *loop, uv_run_mode mode) {
  static uv_idle_t spinner;
  if (loop == uv_default_loop() && !spinner.loop) {
    uv_idle_init(loop, &spinner);
    uv_idle_start(&spinner, on_idle);
    uv_unref((uv_handle_t *)&spinner);
  }
  return REAL(uv_run)(loop, mode);
}
