/* Brings an engine to any node of a trie, from the nearest snapshot above it. */
#ifndef LOOPCHECK_SEARCH_PLAYER_H
#define LOOPCHECK_SEARCH_PLAYER_H

#include "trie.h"

typedef struct lc_player lc_player;

lc_player *lc_player_new(lc_program *program, lc_profile *profile, int variant);
void lc_player_free(lc_player *player);

/* Frees the engine and the snapshots. */
void lc_player_rest(lc_player *player);

/* Runs a step after `parent`. If `will_return`, keeps a snapshot of the parent first. */
lc_result lc_player_run(lc_player *player, lc_node *parent, lc_step step, bool will_return);

/* Names the node that was made for the step just run. */
void lc_player_arrive(lc_player *player, lc_node *node);

#endif
