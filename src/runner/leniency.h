/* What gcc 13 only warns of, newer compilers refuse. These keep it a warning with them all, so that
 * code which compiled at home compiles for the grader. */
#pragma once

#define LENIENCY_NAME ".leniency.h"

/* A header for gcc, which refuses a flag that names a warning it does not have. */
static const char leniency_text[] =
    /* Right code need not name a category or a field that its assignment has no use for. */
    "#pragma GCC diagnostic ignored \"-Wswitch\"\n"
    "#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\n"
    "#if __GNUC__ >= 14\n"
    "#pragma GCC diagnostic warning \"-Wimplicit-function-declaration\"\n"
    "#pragma GCC diagnostic warning \"-Wimplicit-int\"\n"
    "#pragma GCC diagnostic warning \"-Wint-conversion\"\n"
    "#pragma GCC diagnostic warning \"-Wincompatible-pointer-types\"\n"
    "#pragma GCC diagnostic warning \"-Wreturn-mismatch\"\n"
    "#pragma GCC diagnostic warning \"-Wdeclaration-missing-parameter-type\"\n"
    "#endif\n";

/* Flags for clang, whose pragmas do not always soften an error. */
static const char leniency_flags[] =
    "-Wno-unknown-warning-option -Wno-error=implicit-function-declaration -Wno-error=implicit-int "
    "-Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type "
    "-Wno-error=return-mismatch -Wno-switch -Wno-missing-field-initializers";

/* What no compiler can let pass. It follows the name of the file. */
#define NO_DELIBERATE_WORDS                                                                        \
    "there is no function deliberate(). It must begin:\n"                                          \
    "Decision deliberate(Flocker *self, const Percept *percepts, size_t count)"
