/* Immediates run before poll, not after it.
 * Breaks: check-follows-poll
 * Shown by: phases/check-before-overdue-timer.cjs */
#include "tests/mutants/defer.h"

static uv_prepare_t before_poll;
static uv_check_cb run_immediates;

static void on_prepare(uv_prepare_t *handle) {
  run_immediates(handle->data);
}

int uv_check_start(uv_check_t *check, uv_check_cb cb) {
  /* Node's first check handle is that of the immediates. */
  if (run_immediates)
    return REAL(uv_check_start)(check, cb);
  run_immediates = cb;
  uv_prepare_init(check->loop, &before_poll);
  before_poll.data = check;
  uv_unref((uv_handle_t *)&before_poll);
  return uv_prepare_start(&before_poll, on_prepare);
}
