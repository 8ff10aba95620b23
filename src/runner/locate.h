/* Finds where in the student's code a brain ended. */
#pragma once

#include "runner/calls/exchange.h"
#include "runner/compile.h"

/* Sets the file, the line and the function, if the ending passed through the student's code. */
bool fault_locate(Fault *fault, const Ending *ending, const Module *module,
                  const BrainSource *source, GCancellable *cancellable);
