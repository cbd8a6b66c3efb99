/* A program to judge: a case, which has a header, or a user's own program, which need not. */
#ifndef LOOPCHECK_HARNESS_CASES_CASE_H
#define LOOPCHECK_HARNESS_CASES_CASE_H

#include "harness/cases/header.h"
#include "harness/cases/suite.h"

#define CASE_MAX_SOURCE_MIB 8

typedef struct {
  char *name; /* "<area>/<file>" in the suite; elsewhere the path as it was given */
  char *path; /* Absolute */
  bool in_suite;
  GString *source;
  Header *header;    /* Or NULL */
  const char *level; /* The weakest of its rules' levels, or NULL without a header */
} Case;

/* Reads the file and checks its header. The suite must outlive the case. */
Case *case_load(Suite *suite, const char *path, GError **error);

/* The same without the rule catalogue: no rule is checked, and there is no level. */
Case *case_read(Suite *suite, const char *path, GError **error);

/* Fails if the header names a rule that the catalogue lacks. */
bool case_check_rules(const Case *program, Suite *suite, GError **error);

void case_free(Case *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Case, case_free)

/* SHA-256 of the source, the same whichever way its lines end. */
char *case_hash(const Case *program);

/* {name, path} and, with a header, {title, level, rules, needs, node, libuv?} */
json_t *case_to_json(const Case *program);

#endif
