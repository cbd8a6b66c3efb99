#include "harness/fuzz/generate.h"

#include <string.h>

/* Each program draws on a few areas only, so that its statements meet each other. */
#define CHANCE_OF_CORE_AREA 0.75
#define CHANCE_OF_OTHER_AREA 0.22
#define CHANCE_OF_MODULE 0.25
#define CHANCE_OF_CATCHING 0.85
#define CHANCE_OF_TOP_LEVEL 0.3
#define CHANCE_OF_LOGGING_AT_EXIT 0.2

/* A program that prints nothing until it ends gives a search nothing to steer by. */
#define MAX_SIZE_LOGGING_AT_EXIT 6

static const char *const core_areas[] = {"ticks", "microtasks", "timers", "immediates", NULL};

/* These are always there, so that no body is left without a form to choose. */
static const char *const constant_areas[] = {"ticks", "microtasks", NULL};

typedef struct {
  GRand *random;
  GHashTable *emphasis; /* From area to a factor for its weights, which may be zero */
  GPtrArray *bodies;    /* All that the program has so far */
} Generator;

static bool chance(Generator *generator, double probability) {
  return g_rand_double(generator->random) < probability;
}

static int below(Generator *generator, guint count) {
  return g_rand_int_range(generator->random, 0, (int)count);
}

static void choose_areas(Generator *generator, const Recipe *recipe) {
  for (char **area = (char **)grammar()->areas->pdata; *area; area++) {
    bool is_core = g_strv_contains(core_areas, *area);
    bool drawn = chance(generator, is_core ? CHANCE_OF_CORE_AREA : CHANCE_OF_OTHER_AREA);
    bool wanted = recipe->areas ? g_strv_contains((const char **)recipe->areas, *area) : drawn;
    int factor = wanted ? 2 + below(generator, 5) : g_strv_contains(constant_areas, *area);
    g_hash_table_insert(generator->emphasis, *area, GINT_TO_POINTER(factor));
  }
}

static int weight_of(const Generator *generator, const Form *form, const Body *body) {
  int factor = GPOINTER_TO_INT(g_hash_table_lookup(generator->emphasis, form->area));
  return form->awaits && !body->may_await ? 0 : factor * form->weight;
}

static const Form *choose_form(Generator *generator, const Body *body) {
  const GPtrArray *forms = grammar()->forms;
  int total = 0;
  for (guint i = 0; i < forms->len; i++)
    total += weight_of(generator, forms->pdata[i], body);
  int ticket = below(generator, total);
  guint index = 0;
  while ((ticket -= weight_of(generator, forms->pdata[index], body)) >= 0)
    index++;
  return forms->pdata[index];
}

static char *choose_alternatives(Generator *generator, const char *text) {
  GString *chosen = g_string_new(NULL);
  for (const char *open; (open = strstr(text, "<<"));) {
    const char *close = strstr(open, ">>");
    g_autofree char *choice = g_strndup(open + 2, close - open - 2);
    g_auto(GStrv) alternatives = g_strsplit(choice, "|", -1);
    g_string_append_len(chosen, text, open - text);
    g_string_append(chosen, alternatives[below(generator, g_strv_length(alternatives))]);
    text = close + 2;
  }
  return g_string_free(g_string_append(chosen, text), FALSE);
}

static void add_statement(Generator *generator, Body *body, const Form *form) {
  g_autofree char *text = choose_alternatives(generator, form->text->str);
  g_ptr_array_extend(generator->bodies, body_add(body, form, text)->bodies, NULL, NULL);
}

Program *program_generate(const Recipe *recipe, int index) {
  g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){recipe->seed, index}, 2);
  g_autoptr(GHashTable) emphasis = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) bodies = g_ptr_array_new();
  Generator generator = {random, emphasis, bodies};
  choose_areas(&generator, recipe);

  int size = recipe->size - below(&generator, recipe->size * 2 / 3 + 1);
  bool is_module = chance(&generator, CHANCE_OF_MODULE);
  bool quiet = size <= MAX_SIZE_LOGGING_AT_EXIT && chance(&generator, CHANCE_OF_LOGGING_AT_EXIT);
  Program *program = program_new(is_module, quiet);
  g_ptr_array_add(bodies, program->body);

  /* Without a listener, the first exception would end most programs before they did much. */
  const Form *catcher = form_named("catch-exceptions");
  if (weight_of(&generator, catcher, program->body) && chance(&generator, CHANCE_OF_CATCHING)) {
    add_statement(&generator, program->body, catcher);
    size--;
  }
  for (; size > 0; size--) {
    int place = chance(&generator, CHANCE_OF_TOP_LEVEL) ? 0 : below(&generator, bodies->len);
    add_statement(&generator, bodies->pdata[place], choose_form(&generator, bodies->pdata[place]));
  }
  return program;
}
