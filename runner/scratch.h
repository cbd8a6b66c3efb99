/* Empty directories for cases to run in. Use them only while the runner is open. */
#ifndef LOOPCHECK_RUNNER_SCRATCH_H
#define LOOPCHECK_RUNNER_SCRATCH_H

#include <glib.h>

/* Returns the path of a new, empty directory. */
char *scratch_new(GError **error);

/* Removes the directory with its contents, and frees the path. NULL is ignored. */
void scratch_free(char *path);

void scratch_remove_all(void);

#endif
