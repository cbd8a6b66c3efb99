/* A generated program, as a tree of statements. */
#ifndef LOOPCHECK_HARNESS_FUZZ_TREE_H
#define LOOPCHECK_HARNESS_FUZZ_TREE_H

#include "harness/fuzz/grammar.h"

typedef struct {
  bool may_await;
  GPtrArray *statements;
} Body;

typedef struct {
  const Form *form;
  char *text;        /* The form's, with its alternatives chosen */
  GPtrArray *bodies; /* One for each slot in the text */
} Statement;

typedef struct {
  bool is_module;
  bool logs_at_exit; /* Printing takes long enough to hide close races. */
  Body *body;
} Program;

Program *program_new(bool is_module, bool logs_at_exit);
void program_free(Program *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* Adds a statement, with empty bodies, to the end of a body. */
Statement *body_add(Body *body, const Form *form, const char *text);

/* All its statements, each before those inside it. The array does not own them. */
GPtrArray *program_statements(const Program *program);

/* A way to make a program simpler. Members that are not set change nothing. */
typedef struct {
  const Statement *remove; /* With all that is inside it */
  const Statement *unwrap; /* What is inside it takes its place. */
  const Form *unwrap_all;
  bool as_script;
  bool log_at_once;
} Edit;

/* A copy with the edit made. An `await` that lands where it may not stand is dropped. */
Program *program_edited(const Program *program, Edit edit);

#endif
