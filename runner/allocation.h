/* Ends the process cleanly when an allocation fails. Left alone, GLib would abort with a message of
 * its own, and Jansson would leave values out of an answer or a report. */
#ifndef LOOPCHECK_RUNNER_ALLOCATION_H
#define LOOPCHECK_RUNNER_ALLOCATION_H

/* By default the process says that it is out of memory, and exits with 2. After this call it says
 * nothing, and exits with `status`. Neither holds in a build with sanitizers. */
void allocation_fail_silently(int status);

#endif
