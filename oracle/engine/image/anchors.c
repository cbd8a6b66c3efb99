#include "anchors.h"

#include <math.h>

/* engine.ld defines these. */
extern const char lc_engine_code[], lc_engine_code_end[];
extern const char lc_engine_tables[], lc_engine_tables_end[];

typedef void function(void);
#define OF(name) (function *)(name)

static function *const mathematics[] = {
    OF(acos),  OF(acosh), OF(asin), OF(asinh), OF(atan), OF(atan2), OF(atanh), OF(cbrt), OF(ceil),
    OF(cos),   OF(cosh),  OF(exp),  OF(expm1), OF(fabs), OF(floor), OF(log),   OF(log2), OF(log10),
    OF(log1p), OF(sin),   OF(sinh), OF(sqrt),  OF(tan),  OF(tanh),  OF(trunc)};

lc_anchor lc_anchor_of(const lc_engine *engine, uint32_t number) {
  enum { ENGINE, CODE, TABLES, FIRST_FUNCTION };
  if (number == ENGINE)
    return (lc_anchor){(uintptr_t)engine, (uintptr_t)(engine + 1)};
  if (number == CODE)
    return (lc_anchor){(uintptr_t)lc_engine_code, (uintptr_t)lc_engine_code_end};
  if (number == TABLES)
    return (lc_anchor){(uintptr_t)lc_engine_tables, (uintptr_t)lc_engine_tables_end};
  if (number - FIRST_FUNCTION >= G_N_ELEMENTS(mathematics))
    return (lc_anchor){0};
  uintptr_t address = (uintptr_t)mathematics[number - FIRST_FUNCTION];
  return (lc_anchor){address, address + 1};
}

int lc_anchor_at(const lc_engine *engine, uint64_t address) {
  lc_anchor anchor;
  for (uint32_t number = 0; (anchor = lc_anchor_of(engine, number)).start; number++)
    if (anchor.start <= address && address < anchor.end)
      return (int)number;
  return -1;
}
