/* What the shaken runs of a report came to. */
#ifndef LOOPCHECK_HARNESS_SHAKE_TALLY_H
#define LOOPCHECK_HARNESS_SHAKE_TALLY_H

#include <glib.h>
#include <jansson.h>

/* Appends a line with the share of allowed outcomes seen, and another if the library did not load.
 * Appends nothing if no run was shaken. */
void describe_shaking(GString *out, const json_t *report);

#endif
