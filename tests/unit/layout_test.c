/* What may differ when another runtime prints an object, and what may not. */
#include "search/layout.h"

#include <criterion/criterion.h>
#include <string.h>

typedef struct {
  const char *node;
  const char *other;
} prints;

static gssize match(prints pair) {
  return lc_layout_match(pair.node, strlen(pair.node), pair.other, strlen(pair.other));
}

Test(layout, and_the_kind_of_quote_may_differ) {
  static const prints same[] = {
      {"{ a: 'b', c: [ 1, 2 ] }", "{\n  a: \"b\",\n  c: [1,2],\n}"},
      {"[ \"it's\", 'a\"b', `'\"` ]", "[ 'it\\'s', \"a\\\"b\", \"'\\\"\" ]"},
      {"[ 'a\\x1B\\n' ]", "[ \"a\\u001b\\n\" ]"},
      {"[\n  'one\\n' +\n    'two'\n]", "[ \"one\\ntwo\" ]"},
      {"{ '1': 2, 'a-b': 3, c: 4 }", "{ 1: 2, \"a-b\": 3, \"c\": 4 }"},
      {"Map(1) { 'a' => 1 }", "Map(1) {\n  \"a\": 1,\n}"},
      {"[ /a, '/g, Symbol(b, c), 'd' ]", "[/a, '/g,Symbol(b, c),\"d\"]"},
      {"│    0    │ 'a' │\n└──┘", "│ 0       │ \"a\" │\n└──┘"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
    cr_expect_eq(match(same[i]), (gssize)strlen(same[i].other), "%s", same[i].other);
}

Test(layout, values_may_not) {
  static const prints different[] = {
      {"[ 'a,', 'b' ]", "[ 'a,b' ]"},
      {"[ 'a', 'b' ]", "[ 'a' 'b' ]"},
      {"[ 'a', 'b' ]", "[ 'a, b' ]"},
      {"{ v: '1' }", "{ v: 1 }"},
      {"{ e: null }", "{ e: 'null' }"},
      {"[ '', 'a' ]", "[ 'a' ]"},
      {"[ '', 'a' ]", "[ , 'a' ]"},
      {"[]", "[,]"},
      {"[ 1 ]", "[ 1,, ]"},
      {"[ ' ' ]", "[ '' ]"},
      {"[ 'a  b' ]", "[ 'a b' ]"},
      {"[ 'a\\n' ]", "[ 'an' ]"},
      {"[ 'a\\\\n' ]", "[ 'a\\n' ]"},
      {"[ 1, 2 ]", "[ 12 ]"},
      {"[ -1 ]", "[ - 1 ]"},
      {"{ a: 1 }", "{ a => 1 }"},
      {"Map(1) { '1' => 2 }", "Map(1) { 1: 2 }"},
      {"{ Symbol(a): 1 }", "{ 'Symbol(a)': 1 }"},
      {"[ /a, b/ ]", "[ /a,b/ ]"},
      {"[ Symbol(a: b) ]", "[ Symbol(a:b) ]"},
      {"[ 1970-01-01T00:00:00.000Z ]", "[ 1970-01-01T00 : 00 : 00.000Z ]"},
      {"[Function: f]", "['Function': f]"},
      {"[ 1 ]", "\n[ 1 ]"},
      {"[ 'a' ]", "[ 'a"},
      {"[ 'a' ]", "[ 'a\\"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(different); i++)
    cr_expect_eq(match(different[i]), -1, "%s", different[i].other);
}

Test(layout, ends_where_the_object_does) {
  cr_expect_eq(match((prints){"[ 'a' ]", "[\"a\"] , next\n"}), 5);
}
