/* What generated programs are made of: the entries of grammar.txt, which is compiled in. */
#ifndef LOOPCHECK_HARNESS_FUZZ_GRAMMAR_H
#define LOOPCHECK_HARNESS_FUZZ_GRAMMAR_H

#include <glib.h>
#include <regex.h>
#include <stdbool.h>

/* A pattern for what comes before a variable's name, and not before a member's or a string's. */
#define BEFORE_A_NAME "[^[:alnum:]_.']"

/* A kind of statement. */
typedef struct {
  const char *name;
  const char *area;
  const char *rule;
  int weight;
  bool awaits;
  GString *text;
} Form;

/* A name that statements use, and that the program declares or imports first. */
typedef struct {
  regex_t mention;
  const char *word;
  const char *module; /* Or NULL, if `text` declares it */
  GString *text;
} Declaration;

typedef struct {
  GPtrArray *forms;
  GPtrArray *declarations; /* Each may mention those before it. */
  GPtrArray *areas;        /* Names, ending in NULL */
} Grammar;

/* Read on first use, and kept. */
const Grammar *grammar(void);

/* NULL if there is none of that name. */
const Form *form_named(const char *name);

/* A line of a form that stands for a body. */
typedef struct {
  int indent;
  bool may_await;
  const char *label;
} Slot;

bool slot_parse(const char *line, Slot *slot);

#endif
