/* One page that needs nothing else. page.js draws it from the result. */
#include "harness/explain/formats.h"
#include "harness/report/markup.h"

static const char style[] = {
#include "page.css.inc"
};

static const char body[] = {
#include "page.html.inc"
};

static const char script[] = {
#include "page.js.inc"
};

/* Nothing in a script element can end it once it has no "<". */
static void append_data(GString *out, const json_t *result) {
  g_autofree char *json = json_dumps(result, JSON_COMPACT);
  for (const char *at = json; *at; at++) {
    if (*at == '<')
      g_string_append(out, "\\u003c");
    else
      g_string_append_c(out, *at);
  }
}

static void set_described(json_t *words, const char *key,
                          void (*describe)(GString *out, const json_t *result),
                          const json_t *result) {
  g_autoptr(GString) text = g_string_new(NULL);
  describe(text, result);
  json_object_set_new(words, key, json_string(g_strchomp(text->str)));
}

void explain_html(GString *out, const json_t *result) {
  json_auto_t *words =
      json_pack("{sO}", "name", json_object_get(json_object_get(result, "program"), "name"));
  set_described(words, "heading", explain_heading, result);
  set_described(words, "likenesses", explain_likenesses, result);
  set_described(words, "caveats", explain_caveats, result);
  markup_fill(out,
              "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<title>{name}: loopcheck explain</title>\n",
              words);
  g_string_append_printf(out, "<style>\n%s</style>\n", style);
  markup_fill(out, body, words);
  append_data(g_string_append(out, "<script id=\"data\" type=\"application/json\">"), result);
  g_string_append_printf(out, "</script>\n<script>\n%s</script>\n</html>\n", script);
}
