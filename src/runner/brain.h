/* A Brain is a compiled flocker.c. Errors are as in runner.h, and G_IO_ERROR_CANCELLED comes from
 * the caller's GCancellable. Every options pointer may be NULL, and a zero field is the default. */
#pragma once

#include "runner/source.h"

#include <gio/gio.h>

typedef enum {
    BUILD_FAST,
    BUILD_MUTED,   /* that, with printing compiled out */
    BUILD_DEBUG,   /* unoptimised, with symbols, for RunOptions.in_process */
    BUILD_CHECKED, /* that, and the sanitizers */
    BUILD_QUICK,   /* as soon as can be, for a copy with taps, which zero its variables */
    BUILD_COUNT,
} Build;

/* One build of a brain, which a host can load. */
typedef struct {
    GBytes *code;
    char *warnings; /* the compiler's, safe to show; "" if there are none */
    char *preload;  /* the libraries that a host must start with, or "" */
    double seconds; /* that compiling it cost */
} Module;

typedef struct {
    const char *const *defines; /* "NAME" or "NAME=VALUE", ending with NULL */
    bool no_cache;              /* neither read the cache nor write it */
    bool for_debugger;          /* use BUILD_DEBUG */
    bool is_quick;              /* use BUILD_QUICK */
    double cpu_seconds;         /* for all the programs of one compile; 5 */
    RunnerMaker *maker;         /* that pays for its compiles and calls, on one thread; or NULL */
    GCancellable *cancellable;
} BrainOptions;

/* References to it are counted, and any thread may use one. */
struct Brain {
    char *name;     /* "flocker.c", "reference" */
    Source *source; /* NULL for a reference, so that no message can quote it */
    Module module;

    /* For the other builds, which are made when they are first needed. */
    BrainOptions options;
    GMutex lock;
    bool tried[BUILD_COUNT];
    Module later[BUILD_COUNT];
};

#define BRAIN_REFERENCE "reference"
#define BRAIN_REFERENCE_COURSE "reference-course"

/* What BRAIN means when it is left out: "flocker.c" if that file is here, else "reference". At the
 * top of the students' bundle it is "student/flocker.c". */
const char *brain_default_name(void);
bool brain_is_reference(const char *name);

/* The references are this text, which must last, or NULL; or else the two that were built with
 * flockwork, as they are at first. */
void brain_set_reference(const char *text, bool prebuilt);

/* False in the students' bundle. */
bool brain_has_reference(void);

/* `name` is a C file, a reference, or NULL for the default. A file that is not text, does not
 * compile or has no deliberate() gives ERROR_BRAIN, with the compiler's words in the message.
 * Messages name the file without its folder, so they are the same wherever it lies. */
Brain *brain_open(const char *name, const BrainOptions *options, GError **error);

/* Takes the source, which may be NULL after an error. */
Brain *brain_compile(Source *source, const BrainOptions *options, GError **error);

Brain *brain_ref(Brain *brain);
void brain_unref(Brain *brain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Brain, brain_unref)

/* Another build, which lasts as long as the brain. It is &brain->module if it cannot be made. */
const Module *brain_build(Brain *brain, Build build, GCancellable *cancellable);

/* The paths that it was read from, for watching, then NULL. Empty for a reference and for text. */
const char *const *brain_files(const Brain *brain);

/* Turns a Source into a module with the machine's compiler. */
bool module_compile(const Source *source, Build build, const BrainOptions *options, Module *module,
                    GError **error);
void module_clear(Module *module);

/* A text that changes when the compiler does, or NULL if there is none. Free with g_free. */
char *compiler_identity(void);
