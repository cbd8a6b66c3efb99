/* Parses the options that commands share. */
#ifndef LOOPCHECK_HARNESS_CLI_OPTIONS_H
#define LOOPCHECK_HARNESS_CLI_OPTIONS_H

#include "harness/cli/command.h"

/* `argv` begins with the command's name. The result lasts until the process ends. With --help,
 * sets `*help` to the text to print and checks nothing else. */
const Options *options_parse(const Command *command, char **argv, GString **help, GError **error);

#endif
