/* Tells a process that is blocked from one that is only kept from running. */
#ifndef LOOPCHECK_RUNNER_ACTIVITY_H
#define LOOPCHECK_RUNNER_ACTIVITY_H

#include <stdbool.h>
#include <sys/types.h>

/* Whether all of its threads are asleep. One that waits for a processor or a disk, or is stopped,
 * is not. */
bool process_is_asleep(pid_t pid);

#endif
