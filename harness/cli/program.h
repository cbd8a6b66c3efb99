/* For the commands that put one FILE to the oracle. */
#ifndef LOOPCHECK_HARNESS_CLI_PROGRAM_H
#define LOOPCHECK_HARNESS_CLI_PROGRAM_H

#include "harness/cli/command.h"
#include "runner/oracle_child.h"

/* Loads the first argument, a path or the name of a case in the suite, and parses its header. */
Case *program_load(const Options *options, GError **error);

/* An oracle in which the program sees the user's directory. */
OracleChild *program_oracle(const Options *options, const Case *program, GError **error);

/* Asks a new one of those, and checks the header's rules. Adds "profile" and "setup" to the answer.
 */
json_t *program_ask(const Options *options, const Case *program, const lc_release *release,
                    const Question *question, const json_t *parameters, GError **error);

/* {stdout, exit} from a file, or from standard input if `path` is NULL. */
json_t *observation_read(const Options *options, const char *path, int exit_code, GError **error);

/* If a line was wrong, adds "damage": what an editor or a shell may have done to the output. */
void judgement_note_damage(json_t *judgement, const json_t *observation);

Status judgement_status(const json_t *judgement);

/* The option --max-lag, and the outcomes that it selects. */
#define MAX_LAG_OPTION(target)                                                                     \
  {                                                                                                \
    "max-lag", 0, 0, G_OPTION_ARG_FILENAME, (target),                                              \
        "Outcomes up to this lag, or all (the calm ones)", "MS|none"                               \
  }
bool scope_from_max_lag(const char *max_lag, lc_scope *scope, GError **error);

/* Adds "max_lag_ms", which is null for no bound, and "calm_only". */
void result_set_scope(json_t *result, lc_scope scope, const Options *options);

#endif
