/* Finds the rules of cases/rules.json that a forbidden output breaks. */
#ifndef LOOPCHECK_HARNESS_EXPLAIN_BLAME_H
#define LOOPCHECK_HARNESS_EXPLAIN_BLAME_H

#include "harness/cases/suite.h"
#include "harness/explain/parting.h"

/* An array of up to three {id}, the most specific first. */
json_t *blame_rules(const Parting *parting);

/* Adds to each of these what the catalogue says of it, if the suite can be found. */
void rules_cite(const json_t *rules, Suite *suite);

#endif
