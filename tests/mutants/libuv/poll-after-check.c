/* The callbacks of file requests run after the immediates, not before them.
 * Breaks: poll-runs-io */
#include "tests/mutants/defer.h"

static void on_done(uv_fs_t *request) {
  defer(AFTER_CHECK, request, 0);
}

static uv_fs_cb divert(uv_fs_t *request, uv_fs_cb callback) {
  if (!callback)
    return NULL;
  keep_callback(request, callback);
  return on_done;
}

int uv_fs_stat(uv_loop_t *loop, uv_fs_t *req, const char *path, uv_fs_cb cb) {
  return REAL(uv_fs_stat)(loop, req, path, divert(req, cb));
}

int uv_fs_access(uv_loop_t *loop, uv_fs_t *req, const char *path, int mode, uv_fs_cb cb) {
  return REAL(uv_fs_access)(loop, req, path, mode, divert(req, cb));
}

int uv_fs_close(uv_loop_t *loop, uv_fs_t *req, uv_file file, uv_fs_cb cb) {
  return REAL(uv_fs_close)(loop, req, file, divert(req, cb));
}
