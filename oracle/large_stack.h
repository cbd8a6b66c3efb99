/* QuickJS recurses, and needs a larger stack than a caller's thread is sure to have. */
#ifndef LOOPCHECK_LARGE_STACK_H
#define LOOPCHECK_LARGE_STACK_H

/* Runs the work on a stack of LC_ENGINE_STACK_BYTES, which takes a thread unless the caller is on
 * one already. Does nothing if the system refuses the thread. */
void lc_run_on_large_stack(void *(*work)(void *), void *data);

/* For a process that only asks the oracle: moves this thread onto such a stack for good, and runs
 * the work, which must end the process. Returns only if the system refuses the memory. */
void lc_move_to_large_stack(void (*work)(void));

#endif
