/* The last digit of `**`. QuickJS calls the C library's pow, which the build wraps. V8's result is
 * one of the two numbers next to the true value, and not always the nearer. The two variants of the
 * engine get one each, so a program that can tell them apart is undecided. */
#include "host.h"

#include <math.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
double __real_pow(double base, double exponent);
double __wrap_pow(double base, double exponent);

double __wrap_pow(double base, double exponent) {
  double nearer = __real_pow(base, exponent);
  lc_engine *engine = lc_engine_watched();
  if (!engine || !isfinite(nearer) || nearer == 0)
    return nearer;
  long double precise = powl(base, exponent);
  if (precise == nearer)
    return nearer;
  if (!lc_has(engine->profile, LC_power_is_faithful))
    lc_engine_stop(engine, LC_END_UNDECIDED,
                   "the last digits of a power are not modelled for this Node release");
  engine->run->varied = "the last digit of a power";
  return engine->variant == 0 ? nearer : nextafter(nearer, precise > nearer ? INFINITY : -INFINITY);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
