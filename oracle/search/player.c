#include "player.h"

#define SNAPSHOT_BUDGET_BYTES ((size_t)4 << 20)

/* A large program gets these few, even if they exceed the budget. */
enum { FEWEST_SNAPSHOTS = 3 };
#define LARGEST_SNAPSHOT_BYTES ((size_t)16 << 20)

struct lc_player {
  lc_program *program;
  lc_profile *profile;
  int variant;
  lc_engine *engine; /* NULL until first used */
  lc_node *at;       /* NULL if the engine is at no node */
  GQueue saved;      /* The nodes that have a snapshot, oldest first */
  size_t saved_bytes;
  GPtrArray *spares; /* Discarded snapshots: fresh memory costs more than the copying does. */
  GPtrArray *path;
};

lc_player *lc_player_new(lc_program *program, lc_profile *profile, int variant) {
  lc_player *player = g_new0(lc_player, 1);
  *player =
      (lc_player){program, profile, variant, .path = g_ptr_array_new(),
                  .spares = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref)};
  return player;
}

static void discard(lc_player *player, lc_node *node) {
  player->saved_bytes -= node->snapshots[player->variant]->len;
  g_ptr_array_add(player->spares, g_steal_pointer(&node->snapshots[player->variant]));
}

void lc_player_rest(lc_player *player) {
  while (player->saved.length > 0)
    discard(player, g_queue_pop_head(&player->saved));
  g_ptr_array_set_size(player->spares, 0);
  g_clear_pointer(&player->engine, lc_engine_free);
  player->at = NULL;
}

void lc_player_free(lc_player *player) {
  lc_player_rest(player);
  g_ptr_array_unref(player->spares);
  g_ptr_array_unref(player->path);
  g_free(player);
}

/* The search goes depth first, so it does not soon return to what lies deeper than `node`. Of the
 * rest, the first is worth keeping since every replay can start from it. */
static void save(lc_player *player, lc_node *node) {
  size_t size = lc_engine_size(player->engine);
  if (node->snapshots[player->variant] || size > LARGEST_SNAPSHOT_BYTES)
    return;
  GQueue *saved = &player->saved;
  while (saved->length > 0 && ((lc_node *)g_queue_peek_tail(saved))->depth >= node->depth)
    discard(player, g_queue_pop_tail(saved));
  while (saved->length >= FEWEST_SNAPSHOTS && player->saved_bytes + size > SNAPSHOT_BUDGET_BYTES)
    discard(player, g_queue_pop_nth(saved, 1));
  GPtrArray *spares = player->spares;
  GByteArray *snapshot =
      spares->len ? g_ptr_array_steal_index(spares, spares->len - 1) : g_byte_array_new();
  lc_engine_save(player->engine, snapshot);
  node->snapshots[player->variant] = snapshot;
  player->saved_bytes += size;
  g_queue_push_tail(saved, node);
}

/* Returns the result of a step that ended the run on the way; its end is otherwise LC_END_NONE. */
static lc_result seek(lc_player *player, lc_node *target) {
  lc_node *from = target;
  for (player->path->len = 0; from && from != player->at && !from->snapshots[player->variant];
       from = from->parent)
    g_ptr_array_add(player->path, from);
  if (from && from != player->at)
    lc_engine_restore(player->engine, from->snapshots[player->variant]);
  player->at = NULL;
  for (guint i = player->path->len; i-- > 0;) {
    lc_result result = lc_engine_run(player->engine, ((lc_node *)player->path->pdata[i])->step);
    if (result.end != LC_END_NONE)
      return (lc_result){.end = result.end, .reason = result.reason};
  }
  return (lc_result){0};
}

lc_result lc_player_run(lc_player *player, lc_node *parent, lc_step step, bool will_return) {
  if (!player->engine)
    player->engine = lc_engine_new(player->program, player->profile, player->variant);
  if (!player->engine)
    return (lc_result){.end = LC_END_UNDECIDED,
                       .reason = "the system refused the program's memory (--max-memory)"};
  lc_result stopped = seek(player, parent);
  if (stopped.end == LC_END_OUT_OF_TIME)
    return stopped;
  if (stopped.end != LC_END_NONE)
    return (lc_result){.end = LC_END_UNDECIDED,
                       .reason = stopped.reason ? stopped.reason
                                                : "the program did not do the same thing twice"};
  if (parent && will_return)
    save(player, parent);
  return lc_engine_run(player->engine, step);
}

void lc_player_arrive(lc_player *player, lc_node *node) {
  player->at = node->result.end == LC_END_NONE ? node : NULL;
}
