/* Turns a Source into a module with the machine's compiler. */
#pragma once

#include "runner/brain.h"

void module_clear(Module *module);

bool compile(const Source *source, Build build, const BrainOptions *options, Module *module,
             GError **error);
