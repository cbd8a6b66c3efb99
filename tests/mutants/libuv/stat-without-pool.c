/* fs.stat does its work at once, and calls back before the next poll.
 * Breaks: poll-one-snapshot
 * Shown by: poll/signal-from-file-callback.cjs */
#include "tests/mutants/defer.h"

int uv_fs_stat(uv_loop_t *loop, uv_fs_t *req, const char *path, uv_fs_cb cb) {
  int status = REAL(uv_fs_stat)(loop, req, path, NULL);
  if (!cb)
    return status;
  keep_callback(req, cb);
  defer(BEFORE_POLL, req, 0);
  return 0;
}
