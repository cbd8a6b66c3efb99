/* Where a forbidden output leaves the legal run that agrees with it longest. */
#ifndef LOOPCHECK_HARNESS_EXPLAIN_PARTING_H
#define LOOPCHECK_HARNESS_EXPLAIN_PARTING_H

#include "harness/explain/run.h"

typedef enum {
  PARTING_ORDER,   /* The output has a line too soon. */
  PARTING_MISSING, /* It lacks a line. */
  PARTING_EXTRA,   /* It has a line that the rest of the run does not. */
  PARTING_TEXT,    /* It has such a line in the place of one that it lacks. */
  PARTING_FAILURE, /* It stops short, with an exit code that speaks of an error. */
  PARTING_EXIT,    /* Only the exit code is wrong. */
} PartingKind;

/* Some of a text, without a newline. */
typedef struct {
  const char *start;
  size_t length;
} Span;

typedef struct {
  PartingKind kind;
  const lc_timeline *run;
  int exit_code;               /* That came with the output */
  const lc_callback *expected; /* Node runs this first; NULL if it prints no more. */
  Span expected_line;
  const lc_callback *early; /* It prints the output's line later, if any does. */
  Span found_line;          /* Its start is NULL if the output has ended. */
  size_t last_agreed;       /* The index of the last callback that printed what the output has */
  size_t moment;            /* The index of the last that has begun when the two part */
} Parting;

Parting parting_find(const lc_timeline *run, const lc_judgement *judgement, const GString *output,
                     int exit_code);

/* A sentence or two on what Node does there. */
json_t *parting_summary(const Parting *parting);

#endif
