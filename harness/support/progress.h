/* A progress bar on standard error. It shows only on a terminal. */
#ifndef LOOPCHECK_HARNESS_SUPPORT_PROGRESS_H
#define LOOPCHECK_HARNESS_SUPPORT_PROGRESS_H

#include <stddef.h>

void progress_show(size_t done, size_t total, size_t failed);
void progress_clear(void);

#endif
