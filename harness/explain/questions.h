/* The oracle's side of an explanation. docs/explain.md describes the members of the answers. */
#ifndef LOOPCHECK_HARNESS_EXPLAIN_QUESTIONS_H
#define LOOPCHECK_HARNESS_EXPLAIN_QUESTIONS_H

#include "runner/questions.h"

/* Parameters: {outcomes: [{stdout, exit}], max_rows}, all of them allowed.
 * Answer: {outcomes, timeline?, hides_jobs?, reason?}, with those that have a timeline, and why
 * others do not.
 */
extern const Question QUESTION_TIMELINES;

/* Parameters: {stdout, exit, max_rows?}, which is forbidden.
 * Answer: {summary, rules, mistakes} and, with "max_rows", {waiting, timeline, hides_jobs?}; or
 * {reason}. The rules have only their ids. */
extern const Question QUESTION_PARTING;

#endif
