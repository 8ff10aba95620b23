/* The one C that the page and the grader both take, whichever compiler each has. This holds the
 * flags, the order of a compile, and the words for one that fails. */
#pragma once

#include "runner/source.h"

/* Adds the flags that every compile has, as new strings. */
void language_add_arguments(GPtrArray *command, const Source *files, bool is_clang,
                            const char *const *defines);

/* Adds each of the words, which are parted by spaces. */
void language_add_words(GPtrArray *command, const char *words);

typedef enum { ATTEMPT_COMPILED, ATTEMPT_REFUSED, ATTEMPT_STOPPED } Attempt;

/* The first member of each platform's compiler. */
typedef struct Compiler Compiler;
struct Compiler {
    /* Compiles and links these files, and gives the messages for g_free. If `keeps_code`, what it
     * makes replaces what it made before. Only ATTEMPT_STOPPED sets the error. */
    Attempt (*attempt)(Compiler *compiler, const Source *files, bool keeps_code, char **messages,
                       GError **error);
    bool watches_percepts; /* percepts[-1] is to be a crash */
    bool lacks_zeros;      /* it cannot be trusted to zero the variables that are never set */
};

/* The student's files and ours, as the compiler is first given them. */
Source *language_files(const Source *source, GError **error);

/* Compiles `files`, which came from language_files(source), and which it may mend. Gives the
 * warnings, safe to show, or NULL. Text that does not compile gives ERROR_BRAIN. */
char *language_compile(Compiler *compiler, const Source *source, Source *files, GError **error);
