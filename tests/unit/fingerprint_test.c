/* Runs four callbacks in all 24 orders, and counts the states that the fingerprints tell apart. Too
 * few would lose outcomes. Too many show that QuickJS's private structures have moved. */
#include "search/step_graph.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>

enum { CALLBACKS = 4, ALL = (1 << CALLBACKS) - 1, ORDERS = 24 };

typedef struct {
  const char *before;
  const char *callback; /* Of `i`, from 0 to 3 */
  guint states;
} example;

static lc_history then(lc_graph *graph, lc_history run, lc_step_kind kind, int32_t id) {
  return lc_history_then(run,
                         lc_graph_step(graph, run, (lc_step){kind, id, 0}, kind == LC_STEP_TIMER));
}

/* Each history is run to its end before it is merged, so that no state hides another. */
/* NOLINTNEXTLINE(misc-no-recursion): a level for each callback */
static void run_orders(lc_graph *graph, lc_history run, unsigned done, GHashTable *states) {
  cr_assert_eq(run.last->result.end, LC_END_NONE, "%s", run.last->result.reason);
  if (run.last->result.queued) {
    run_orders(graph, then(graph, run, LC_STEP_DRAIN, 0), done, states);
    return;
  }
  for (int i = 0; i < CALLBACKS; i++)
    if (!(done & 1U << i))
      run_orders(graph, then(graph, run, LC_STEP_TIMER, i + 1), done | 1U << i, states);
  if (done == ALL) {
    lc_graph_merge(graph, run);
    g_hash_table_add(states, lc_node_original(run.last));
  }
}

static guint count_states(example given) {
  g_autofree char *source =
      g_strdup_printf("%s;\nfor (let i = 0; i < 4; i++) setTimeout(() => { %s; }, 1 + i);\n"
                      "globalThis.keep = () => typeof x;\n",
                      given.before, given.callback);
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("loopcheck-XXXXXX.cjs", &path, NULL), NULL);
  cr_assert(g_file_set_contents(path, source, -1, NULL));

  g_autoptr(GHashTable) apis = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) remembered = g_hash_table_new(NULL, NULL);
  g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
  lc_program program = {
      path,  {.memory_mib = 256}, lc_processor_seconds() + 60,  &(lc_notes){.apis = apis},
      texts, remembered,          .setup.pipe_bytes = 64 << 10, .environment = (char *[]){NULL}};
  lc_release release;
  cr_assert_null(lc_release_parse("22", NULL, &release));
  lc_profile profile = lc_profile_of(&release);
  lc_graph *graph = lc_graph_new(&program, &profile, false);
  lc_history loaded = then(graph, (lc_history){0}, LC_STEP_LOAD, 0);
  g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
  run_orders(graph, then(graph, loaded, LC_STEP_MAIN, 0), 0, states);
  lc_graph_free(graph);
  cr_assert_eq(g_remove(path), 0);
  return g_hash_table_size(states);
}

static void check_one(example each) {
  guint states = count_states(each);
  cr_expect_eq(states, each.states, "%s; %s: %u states, not %u", each.before, each.callback, states,
               each.states);
}

static void check(const example *examples, size_t count) {
  for (size_t i = 0; i < count; i++)
    check_one(examples[i]);
}

Test(fingerprint, is_the_same_where_callbacks_commute) {
  static const example examples[] = {
      {"let x = 0", "x += i", 1},
      {"let x = 0n", "x += 2n ** 70n * BigInt(i)", 1},
      {"const x = []", "x[i] = { i }", 1},
      {"const x = {}", "x[i * 1000] = 'a'.repeat(50 + i)", 1},
      {"const x = new Set([0, 1, 2, 3])", "x.delete(i)", 1},
      {"const x = new Float64Array(4)", "x[i] = i / 3", 1},
      {"let x", "const a = {}; a.a = a", 1},
      {"const r = [], x = Promise.all([0, 1, 2, 3].map(() => new Promise((f) => r.push(f))))",
       "r[i](i)", 1},
      {"const x = [0, 1, 2, 3].map(function* () { let n = 0; for (;;) yield () => n++; })",
       "x[i].next().value()", 1},
      {"let x", "clearTimeout(setTimeout(() => {}, 5)); new Error('e').message", 1},
  };
  check(examples, G_N_ELEMENTS(examples));
}

Test(fingerprint, differs_where_a_program_could_tell) {
  static const example examples[] = {
      {"const x = []", "x.push(i)", ORDERS},
      {"let x = ''", "x += i", ORDERS},
      {"let x = 'a'.repeat(9000)", "x += String(i).repeat(900)", ORDERS},
      {"let x = 0.5", "x = x * 4 + i", ORDERS},
      {"let x = 2n ** 70n", "x = x * 4n + BigInt(i)", ORDERS},
      {"let x = null", "x = { i, x }", ORDERS},
      {"let x = () => 0", "const f = x; x = () => f(i)", ORDERS},
      {"const x = {}", "x['abcd'[i]] = 0", ORDERS},
      {"const x = {}", "x['made' + i] = 0", ORDERS},
      {"const x = {}", "x[Symbol(i)] = 0", ORDERS},
      {"const x = new Set()", "x.add(i)", ORDERS},
      {"const x = new Map([0, 1, 2, 3].map((k) => [k, 0]))", "x.delete(i); x.set(i, 0)", ORDERS},
      {"const x = [new WeakMap(), {}]", "x[0].set(x[1], i)", 4},
      {"const x = new Uint8Array(4); let n = 0", "x[n++] = i", ORDERS},
      {"const x = (function* () { let n = 0; for (;;) n = n * 4 + (yield); })(); x.next()",
       "x.next(i)", ORDERS},
      {"const r = [], x = Promise.race([0, 1, 2, 3].map(() => new Promise((f) => r.push(f))))",
       "r[i](i)", 4},
      {"const x = /a/g", "x.lastIndex = i", 4},
      {"const x = {}, p = [{}, {}, {}, {}]", "Object.setPrototypeOf(x, p[i])", 4},
      {"let x; const s = [Symbol(), Symbol(), Symbol(), Symbol()]", "x = s[i]", 4},
      {"let x", "x = { ['made' + i]: 0 }", 4},
      {"let x", "x = i < 2 ? 0 : -0", 2},
      {"let x", "x = i < 2 ? [undefined, 0] : [, 0]", 2},
      {"let x", "const a = {}; x = i < 2 ? [a, a] : [a, {}]", 2},
      /* QuickJS appends in place to a string with one reference, even one that has been a key. */
      {"const x = [['q', 'z'].join('')]; ({})[x[0]]", "x.push(x.pop() + 'abcd'[i])", ORDERS},
      /* Only the shape changes here, and in place. */
      {"const x = { a: 0, unique: 0 }", "Object.defineProperty(x, 'a', { enumerable: i < 2 })", 2},
      {"const s = new Set([0, 1]), x = [s.keys(), s.keys()]; let n = 0",
       "if (n++ === 0) x[i & 1].next()", 2},
      /* The collector runs. */
      {"const x = []", "for (let n = 0; n < 3e4; n++) { const a = [n]; a.push(a); } x.push(i)",
       ORDERS},
  };
  check(examples, G_N_ELEMENTS(examples));
}
