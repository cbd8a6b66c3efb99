/* Trouble that the user can put right: bad usage, bad input, or a machine out of resources. */
#ifndef LOOPCHECK_RUNNER_ERROR_H
#define LOOPCHECK_RUNNER_ERROR_H

#include <glib.h>
#include <stdbool.h>

/* The code of an error that concerns one program alone. All others have 0. */
#define ERROR_BAD_PROGRAM 1

/* Sets `*error` and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for a failed system call: the message is "`subject`: what `code`, an errno, means". */
bool fail_system(GError **error, const char *subject, int code);

#endif
