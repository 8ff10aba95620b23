/* Turns a BrainSource into a module that a host can load. */
#pragma once

#include "runner/brain.h"
#include "runner/source.h"

typedef enum {
    BUILD_FAST,
    BUILD_MUTED,   /* that, with printing compiled out */
    BUILD_DEBUG,   /* unoptimised, with symbols */
    BUILD_CHECKED, /* that, and the sanitizers */
} Build;

typedef struct {
    GBytes *code;
    char *warnings;
    char *preload;  /* the libraries that a host must start with, or "" */
    double seconds; /* of CPU time that compiling it took */
} Module;

void module_clear(Module *module);

bool compile(const BrainSource *source, Build build, const BrainOptions *options, Module *module,
             GError **error);

/* Modules that were compiled before. Every failure here is silent: it only costs a compile. */
bool cache_find(const char *key, Module *module);
void cache_keep(const char *key, const Module *module);

/* What a Host needs of a Brain. */
const Module *brain_module(const Brain *brain);
const BrainSource *brain_source(const Brain *brain); /* NULL for a reference */

/* The closest watch that this machine's compiler can keep on it. It lasts as long as the brain. */
const Module *brain_checked_module(Brain *brain, GCancellable *cancellable);

/* The same for BUILD_MUTED. Each gives brain_module where it has nothing better. */
const Module *brain_muted_module(Brain *brain, GCancellable *cancellable);

bool brain_has_allowance(const Brain *brain);

/* Takes CPU time from its allowance, if it has one. */
void brain_charge(const Brain *brain, double seconds);
