/* The header of a case: the comment lines that give its title, rules, needs and claims. */
#ifndef LOOPCHECK_HARNESS_CASES_HEADER_H
#define LOOPCHECK_HARNESS_CASES_HEADER_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#include "oracle/oracle.h"

/* Ranges of versions, as lc_version_within() reads them. NULL stands for all. */
typedef struct {
  char *node;
  char *libuv;
} Range;

typedef enum { CLAIM_ALWAYS, CLAIM_SOMETIMES, CLAIM_NEVER, CLAIM_EXIT } ClaimKind;

typedef struct {
  ClaimKind kind;
  int line; /* In the file */
  Range range;
  bool calmly;
  bool without_io_uring; /* It is not for the releases that may use that. */
  bool exact;            /* The output is these lines, and does not only hold them in this order. */
  json_t *lines;         /* An array of strings */
  int exit_code;         /* CLAIM_EXIT */
} Claim;

typedef struct {
  char *title;
  json_t *rules; /* Arrays of strings */
  json_t *needs;
  int rules_line;
  Range range;
  GArray *claims;
} Header;

/* Leaves `*header` NULL for a program that has none. An error reads "LINE: cause". */
bool header_parse(const char *source, size_t length, Header **header, GError **error);
void header_free(Header *header);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Header, header_free)

/* The profile "any" is in a range if one of the releases that it stands for is. */
bool range_holds(const Range *range, const lc_release *release);

#endif
