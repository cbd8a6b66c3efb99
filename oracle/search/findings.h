/* The outcomes that a listing has found, as a hash set by output and exit code. */
#ifndef LOOPCHECK_SEARCH_FINDINGS_H
#define LOOPCHECK_SEARCH_FINDINGS_H

#include "history.h"

typedef struct {
  lc_outcome outcome;
  GPtrArray *ends;      /* The last node of each history that gives it */
  GPtrArray *junctions; /* Likewise, until its duration is known; see junctions.h. */
  unsigned libraries;   /* Those, as bits, under which it has been found */
  unsigned sought;      /* The mark of the last exploration that looked for it */
  unsigned seen;        /* The mark of the last exploration that reached it */
} lc_finding;

GHashTable *lc_findings_new(void);

/* The finding for a run that has ended at `last`, or NULL. */
lc_finding *lc_findings_look_up(GHashTable *findings, const lc_node *last, const GString *output);
lc_finding *lc_findings_add(GHashTable *findings, const lc_node *last, const GString *output);

/* Orders outcomes by output, and then by exit code. */
int lc_compare_results(const lc_outcome *a, const lc_outcome *b);

#endif
