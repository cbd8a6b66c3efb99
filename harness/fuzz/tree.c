#include "harness/fuzz/tree.h"

static void statement_free(void *data) {
  Statement *statement = data;
  g_free(statement->text);
  g_ptr_array_unref(statement->bodies);
  g_free(statement);
}

static Body *body_new(bool may_await) {
  Body *body = g_new(Body, 1);
  *body = (Body){may_await, g_ptr_array_new_with_free_func(statement_free)};
  return body;
}

static void body_free(void *data) {
  Body *body = data;
  g_ptr_array_unref(body->statements);
  g_free(body);
}

Program *program_new(bool is_module, bool logs_at_exit) {
  Program *program = g_new(Program, 1);
  *program = (Program){is_module, logs_at_exit, body_new(is_module)};
  return program;
}

void program_free(Program *program) {
  body_free(program->body);
  g_free(program);
}

Statement *body_add(Body *body, const Form *form, const char *text) {
  Statement *statement = g_new(Statement, 1);
  *statement = (Statement){form, g_strdup(text), g_ptr_array_new_with_free_func(body_free)};
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  Slot slot;
  for (char **line = lines; *line; line++)
    if (slot_parse(*line, &slot))
      g_ptr_array_add(statement->bodies, body_new(slot.may_await));
  g_ptr_array_add(body->statements, statement);
  return statement;
}

static void collect(const Body *body, GPtrArray *all) {
  for (guint i = 0; i < body->statements->len; i++) {
    Statement *statement = body->statements->pdata[i];
    g_ptr_array_add(all, statement);
    for (guint k = 0; k < statement->bodies->len; k++)
      collect(statement->bodies->pdata[k], all);
  }
}

GPtrArray *program_statements(const Program *program) {
  GPtrArray *all = g_ptr_array_new();
  collect(program->body, all);
  return all;
}

static void copy_into(Body *target, const Body *source, const Edit *edit) {
  for (guint i = 0; i < source->statements->len; i++) {
    const Statement *statement = source->statements->pdata[i];
    if (statement == edit->remove || (statement->form->awaits && !target->may_await))
      continue;
    bool unwrapped = statement == edit->unwrap || statement->form == edit->unwrap_all;
    Statement *copy = unwrapped ? NULL : body_add(target, statement->form, statement->text);
    for (guint k = 0; k < statement->bodies->len; k++)
      copy_into(copy ? copy->bodies->pdata[k] : target, statement->bodies->pdata[k], edit);
  }
}

Program *program_edited(const Program *program, Edit edit) {
  Program *copy = program_new(program->is_module && !edit.as_script,
                              program->logs_at_exit && !edit.log_at_once);
  copy_into(copy->body, program->body, &edit);
  return copy;
}
