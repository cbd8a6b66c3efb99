/* Chooses the plans for one program's shaken runs, to bring out an outcome not yet seen. */
#ifndef LOOPCHECK_HARNESS_SHAKE_AIM_H
#define LOOPCHECK_HARNESS_SHAKE_AIM_H

#include <glib.h>
#include <jansson.h>

#include "shaker/board.h"

typedef struct Aim Aim;

Aim *aim_new(guint32 seed);
void aim_free(Aim *aim);

/* `target` is one of the oracle's outcomes, or NULL to try something new at random. The first plan
 * is always that of the ideal machine. Returns false if no untried plan was found. */
bool aim_next_plan(Aim *aim, const json_t *target, Plan *plan);

/* Says what became of the last plan. */
void aim_learn(Aim *aim, const Trace *trace, const GString *output);

#endif
