/* The event loop on which child processes are watched, and the promise to leave nothing behind.
 *
 * Everything runs on one thread, which is what makes it safe to fork the oracle without an exec. */
#ifndef LOOPCHECK_RUNNER_RUNNER_H
#define LOOPCHECK_RUNNER_RUNNER_H

#include <glib.h>
#include <stdbool.h>
#include <uv.h>

/* Children may be started between these two calls, which nest. The outermost close, or a signal
 * that ends loopcheck, kills every descendant and removes every scratch directory. */
bool runner_open(GError **error);
void runner_close(void);

/* Waits until something happens to a child, and runs the callbacks for it. */
void runner_step(void);

/* How many more file descriptors the process may have than the least that the runner needs. */
int runner_spare_descriptors(void);

uv_loop_t *runner_loop(void);

#endif
