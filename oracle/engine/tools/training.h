/* Runs a program on a booted engine in one plausible order, without the model. See placement.h. */
#ifndef LOOPCHECK_ENGINE_TOOLS_TRAINING_H
#define LOOPCHECK_ENGINE_TOOLS_TRAINING_H

void lc_training_run(void *engine);

#endif
