/* What the oracle can be asked, with each answer as JSON. */
#ifndef LOOPCHECK_RUNNER_QUESTIONS_H
#define LOOPCHECK_RUNNER_QUESTIONS_H

#include <jansson.h>

#include "oracle/oracle.h"

typedef struct {
  /* Runs in the oracle's process, so all that it needs must be in the parameters. */
  json_t *(*answer)(lc_oracle *oracle, const json_t *parameters);

  /* The answer, as JSON text, if that process crashes or overruns. "reason" is added to it. */
  const char *unanswered;
} Question;

/* Parameters: from list_parameters().
 * Answer: {complete, can_end, reason?, steps, apis,
 *          outcomes: [{stdout, exit, lag_ms, calm, duration_ms}]} */
extern const Question QUESTION_LIST;
json_t *list_parameters(lc_scope scope);

/* Parameters: any object with "stdout" (see field_set_bytes()) and "exit", and "took_ms" if the
 * run's length is to be judged too.
 * Answer: {answer: "allowed", lag_ms, lag_floor_ms, calm, reformatted, cut_short?, duration_ms?}
 *         {answer: "forbidden", line, found, allowed_next, allowed_exits}
 *         {answer: "undecided", reason} */
extern const Question QUESTION_JUDGE;

/* The JSON form of a judgement, for questions that build on one. */
json_t *judgement_to_json(const lc_judgement *judgement);

#endif
