/* The command that runs one program again, with the options that bear on its verdict. */
#ifndef LOOPCHECK_HARNESS_VERDICTS_REPRODUCE_H
#define LOOPCHECK_HARNESS_VERDICTS_REPRODUCE_H

#include "harness/verdicts/gate.h"

char *command_to_run(const GateSettings *settings, const char *path);

/* As a JSON string, with a suite's case given by its name. */
json_t *command_to_reproduce(const GateSettings *settings, const Case *program);

#endif
