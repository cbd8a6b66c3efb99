/* An outcome's output as a list of lines. */
#ifndef LOOPCHECK_HARNESS_SUPPORT_LINES_H
#define LOOPCHECK_HARNESS_SUPPORT_LINES_H

#include <jansson.h>

/* The "stdout" of an outcome or an observation, as an array of strings without their newlines. */
json_t *lines_of(const json_t *outcome);

#endif
