#include <criterion/criterion.h>
#include <string.h>

#include "harness/cases/header.h"

#define START "// title: T\n// rules: r\n"

static Header *parse(const char *source) {
  Header *header;
  g_autoptr(GError) error = NULL;
  bool parsed = header_parse(source, strlen(source), &header, &error);
  cr_assert(parsed, "%s", error ? error->message : "");
  return header;
}

static void assert_lines(const json_t *lines, const char *expected) {
  g_autofree char *text = json_dumps(lines, JSON_COMPACT);
  cr_assert(strcmp(text, expected) == 0, "%s, not %s", text, expected);
}

Test(header, reads_every_key) {
  g_autoptr(Header) header = parse("// title: A: b\n"
                                   "// rules: one, two\n"
                                   "// needs: fs/promises,process.nextTick\n"
                                   "// node: 20.3.0-24\n"
                                   "// libuv: 1.45-\n"
                                   "// always: calmly \"a\" before \"b \\\"c\\\"\" before \"d\"\n"
                                   "// sometimes: output \"a\", \"\" on libuv -1.48 on node 22\n"
                                   "// never: output\n"
                                   "// exit: 13 on node 16-\n"
                                   "console.log(1);\n");
  cr_assert_str_eq(header->title, "A: b");
  assert_lines(header->rules, "[\"one\",\"two\"]");
  assert_lines(header->needs, "[\"fs/promises\",\"process.nextTick\"]");
  cr_assert_str_eq(header->range.node, "20.3.0-24");
  cr_assert_str_eq(header->range.libuv, "1.45-");
  cr_assert_eq(header->claims->len, 4);

  const Claim *claims = &g_array_index(header->claims, Claim, 0);
  cr_assert(claims[0].kind == CLAIM_ALWAYS && claims[0].calmly && !claims[0].exact);
  cr_assert_eq(claims[0].line, 6);
  assert_lines(claims[0].lines, "[\"a\",\"b \\\"c\\\"\",\"d\"]");
  cr_assert(claims[1].kind == CLAIM_SOMETIMES && !claims[1].calmly && claims[1].exact);
  assert_lines(claims[1].lines, "[\"a\",\"\"]");
  cr_assert_str_eq(claims[1].range.node, "22");
  cr_assert_str_eq(claims[1].range.libuv, "-1.48");
  cr_assert(claims[2].kind == CLAIM_NEVER && claims[2].exact);
  assert_lines(claims[2].lines, "[]");
  cr_assert(claims[3].kind == CLAIM_EXIT && claims[3].exit_code == 13);
}

Test(header, is_absent_unless_the_first_comment_is_a_title) {
  const char *programs[] = {"", "let a;\n// title: T\n", "// author: A\n// title: T\n",
                            "// The title: T\n", "/* title: T */\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
    cr_assert_null(parse(programs[i]), "%s", programs[i]);
}

Test(header, is_found_in_a_file_as_users_save_it) {
  g_autoptr(Header) header =
      parse("\xEF\xBB\xBF#!/usr/bin/env node\r\n\r\n//\u00A0title:  Ünï  \r  // rules:\tr \r\n");
  cr_assert_str_eq(header->title, "Ünï");
  assert_lines(header->rules, "[\"r\"]");
  cr_assert_str_eq(header->range.node, "18-");
}

Test(header, ends_at_a_blank_line) {
  g_autoptr(Header) header = parse(START "\n// note: not a key\n");
  cr_assert_eq(header->claims->len, 0);
}

Test(header, errors_give_the_line_and_the_cause) {
  static const char *const rejected[][2] = {
      {"// title: T\n", "1: the header has no 'rules:'"},
      {"// title:\n", "1: the title is empty"},
      {START "// title: U\n", "3: 'title' is given twice"},
      {START "// Needs: fs\n", "3: unknown key 'Needs'"},
      {START "// needs: fs, fs\n", "3: 'fs' is listed twice"},
      {START "// needs: fs,\n", "3: expected a name"},
      {START "// needs: fs net\n", "3: expected the end of the line, but found 'net'"},
      {START "// node: new\n", "3: expected a range"},
      {START "// node: 18\n// node: 20\n", "4: the range is given twice"},
      {START "// always: a before b\n", "3: expected a JSON string"},
      {START "// always: \"a\"\n", "3: expected 'before'"},
      {START "// always: \"a\" before \"b\n", "3: expected a JSON string"},
      {START "// never: prints \"a\\nb\"\n", "3: a string stands for one line"},
      {START "// never: prints \"a\" on bun 1\n", "3: expected 'node' or 'libuv'"},
      {START "// exit: 256\n", "3: expected an exit code"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(rejected); i++) {
    Header *header;
    g_autoptr(GError) error = NULL;
    cr_assert_not(header_parse(rejected[i][0], strlen(rejected[i][0]), &header, &error), "%s",
                  rejected[i][0]);
    cr_assert(g_str_has_prefix(error->message, rejected[i][1]), "%s", error->message);
  }
}

Test(header, any_is_in_a_range_that_reaches_node_18) {
  lc_release any;
  cr_assert_null(lc_release_parse("any", NULL, &any));
  cr_assert(range_holds(&(Range){"26-", NULL}, &any));
  cr_assert(range_holds(&(Range){"-18", NULL}, &any));
  cr_assert_not(range_holds(&(Range){"-16", NULL}, &any));
}
