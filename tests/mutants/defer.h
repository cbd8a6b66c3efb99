/* For mutants that stand in for a function of libuv's, and run its callback in the wrong phase. */
#ifndef LOOPCHECK_TESTS_MUTANTS_DEFER_H
#define LOOPCHECK_TESTS_MUTANTS_DEFER_H

#include <dlfcn.h>
#include <uv.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

typedef enum { BEFORE_POLL, AFTER_CHECK } Moment;

typedef void (*Callback)(void *subject, int status);

/* Keeps the callback that belongs to a handle or a request, until it is taken. */
void keep_callback(void *subject, void *callback);
void *take_callback(const void *subject);

/* Takes the subject's callback, and calls it when the default loop next comes to that moment. */
void defer(Moment moment, void *subject, int status);

#endif
