/* Holds what a case's header says against what the oracle finds, so that neither is its own judge.
 *
 * Each check takes `findings`: an array with, for each release in the case's range, the oracle's
 * complete listing at any lag, to which {node, libuv} have been added. It appends a string to
 * `problems` for each fault. */
#ifndef LOOPCHECK_HARNESS_CASES_CLAIMS_H
#define LOOPCHECK_HARNESS_CASES_CLAIMS_H

#include "harness/cases/header.h"

/* The always, sometimes, never and exit lines. */
void check_claims(const Header *header, const json_t *findings, json_t *problems);

/* `needs` must name just the APIs that the case uses. */
void check_needs(const Header *header, const json_t *findings, json_t *problems);

/* A case that allows every order of its lines tests nothing. */
void check_can_fail(const Header *header, const json_t *findings, json_t *problems);

#endif
