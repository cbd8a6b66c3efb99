/* A TCP connect is reported after the immediates.
 * Breaks: connect-in-poll
 * Shown by: net/check-follows-connect.cjs */
#include "tests/mutants/defer.h"

static void on_connect(uv_connect_t *request, int status) {
  defer(AFTER_CHECK, request, status);
}

int uv_tcp_connect(uv_connect_t *req, uv_tcp_t *handle, const struct sockaddr *addr,
                   uv_connect_cb cb) {
  keep_callback(req, cb);
  return REAL(uv_tcp_connect)(req, handle, addr, on_connect);
}
