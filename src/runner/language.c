#include "runner/language.h"

#include "runner/calls/serve.h"
#include "runner/rewrite.h"
#include "text/text.h"

#include <string.h>

enum { MOST_MENDS = 6, MOST_MESSAGES = 1 << 16 };

static const char common_flags[] =
    "-std=gnu17 -iquote . -I" LIBRARY_FOLDER " -idirafter . -include " PRELUDE
    " -Wall -Wextra -Wno-unused-parameter -fdiagnostics-color=never "
    /* The same numbers on every processor. */
    "-ffp-contract=off -fno-math-errno -fsigned-char "
    /* A function that is only `inline` still gets a body, as most students expect. */
    "-fgnu89-inline "
    /* The same crashes on every system; and endless recursion is not made a loop. */
    "-U_FORTIFY_SOURCE -fstack-protector-strong -fno-optimize-sibling-calls "
    "-fno-delete-null-pointer-checks "
    /* ISO C leaves these names to the student, so the compiler must assume nothing of them. */
    "-Ulinux -Uunix -fno-builtin-j0 -fno-builtin-j1 -fno-builtin-jn -fno-builtin-y0 "
    "-fno-builtin-y1 -fno-builtin-yn -fno-builtin-gamma -fno-builtin-index -fno-builtin-rindex "
    "-fno-builtin-drem -fno-builtin-finite -fno-builtin-significand -fno-builtin-scalb "
    "-fno-builtin-ffs";

/* What gcc 13 only warns of, newer compilers refuse. These keep it a warning. gcc is told in the
 * prelude, because it refuses a flag that names a warning which it does not have. */
static const char clang_flags[] =
    "-ferror-limit=20 -Wno-unknown-warning-option -Wno-error=implicit-function-declaration "
    "-Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types "
    "-Wno-error=return-type -Wno-error=return-mismatch";

static const char prelude[] =
    "#if __GNUC__ >= 14\n"
    "#pragma GCC diagnostic warning \"-Wimplicit-function-declaration\"\n"
    "#pragma GCC diagnostic warning \"-Wimplicit-int\"\n"
    "#pragma GCC diagnostic warning \"-Wint-conversion\"\n"
    "#pragma GCC diagnostic warning \"-Wincompatible-pointer-types\"\n"
    "#pragma GCC diagnostic warning \"-Wreturn-mismatch\"\n"
    "#pragma GCC diagnostic warning \"-Wdeclaration-missing-parameter-type\"\n"
    "#endif\n"
    /* clang works out sizes and cases that gcc refuses. The page must mend them as a grader does.
     */
    "#ifdef __wasm__\n"
    "#pragma clang diagnostic error \"-Wgnu-folding-constant\"\n"
    "#endif\n"
    /* Only one end of the percepts can touch unreadable memory. An index that runs off the other
     * is sent there too, so that it crashes when it is used, and not when it is only worked out. */
    "#define FLOCKWORK_INDEX(array, ...) flockwork_index((const void *)(array), (__VA_ARGS__) | 0,"
    " sizeof *(array) == sizeof(Percept) ? sizeof(Percept) : 0)\n"
    "__attribute__((no_sanitize_address)) static inline long\n"
    "flockwork_index(const void *array, long index, unsigned long size)\n"
    "{ return __builtin_expect(index < 0, 0) && size > 0 &&\n"
    "  ((const volatile unsigned long long *)array)[-1] == " G_STRINGIFY(
        BEFORE_PERCEPTS_MARK) "\n"
                              "  ? (long)(" G_STRINGIFY(FENCE_SIZE) " / size) - 1 : index; }\n";

/* What the page's clang has and gcc 12 lacks. It has thousands of builtins, so this takes in all of
 * them but the common ones that the two share. */
static const char clangs_own[] =
    "(?|#\\s*(embed)|\\b(_Countof|__typeof_unqual(?:__)?|__c11_atomic_\\w+|__fp16|ext_vector_type|"
    "overloadable(?=\\s*\\)\\))|__builtin_(?!(?:expect|unreachable|trap|constant_p|choose_expr|"
    "classify_type|types_compatible_p|offsetof|alloca|prefetch|va_\\w+|\\w+_overflow|bswap\\d+|"
    "(?:popcount|clz|ctz|ffs|parity)l*|mem(?:set|cpy|move|cmp)|str(?:len|cmp)|s?n?printf|l*abs|"
    "is(?:nan|inf|finite)|(?:a?(?:sin|cos|tan)|atan2|sqrt|hypot|pow|exp|log|fabs|fmin|fmax|fmod|"
    "floor|ceil|round|copysign|inf|nan|huge_val)f?)\\b)\\w+))\\b";

void language_add_words(GPtrArray *command, const char *words)
{
    g_autofree char **each = g_strsplit(words, " ", -1);
    for (size_t i = 0; each[i] != NULL; i++) {
        g_ptr_array_add(command, each[i]);
    }
}

void language_add_arguments(GPtrArray *command, const Source *files, bool is_clang,
                            const char *const *defines)
{
    language_add_words(command, common_flags);
    language_add_words(command, is_clang ? clang_flags : "-fmax-errors=20");
    if (!files->is_program) {
        language_add_words(command, "-include " OUR_HEADER);
    }
    bool wants_gnu = false;
    for (size_t i = 0; i < files->files->len; i++) {
        wants_gnu |= strstr(source_file(files, i)->text, "define _GNU_SOURCE") != NULL;
    }
    if (wants_gnu) { /* flocker.h goes first, so the file's own #define would come too late */
        language_add_words(command, "-D_GNU_SOURCE=");
    }
    for (; defines != NULL && *defines != NULL; defines++) {
        g_ptr_array_add(command, g_strconcat("-D", *defines, NULL));
    }
}

/* Makes each use of such a word an error in the page, unless an #if leaves it out. */
static void forbid_clangs_own(GString *preface, const char *text)
{
    g_autofree char *code = text_bare_code(text);
    g_autoptr(GRegex) regex = g_regex_new(clangs_own, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(regex, code, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        g_string_append_printf(preface, "#ifdef __wasm__\n#pragma GCC poison %s\n#endif\n", word);
    }
}

Source *language_files(const Source *source, GError **error)
{
    g_autofree char *header = source_our_header(error);
    if (header == NULL) {
        return NULL;
    }
    g_autoptr(GString) preface = g_string_new(prelude);
    for (size_t i = 0; i < source->files->len; i++) {
        forbid_clangs_own(preface, source_file(source, i)->text);
    }
    Source *files = source_with(source, NULL, NULL);
    source_put(files, PRELUDE, preface->str);
    source_put(files, OUR_HEADER, header);
    return files;
}

/* ---- Watching the percepts ------------------------------------------------------------------ */

/* Adds the names that are declared as in "const Percept *seen" or "(const Percept seen[])". */
static void find_percept_arrays(const char *text, GHashTable *arrays)
{
    g_autoptr(GArray) tokens = c_tokens_of(text, C_TOKENS_CODE);
    for (const CToken *at = c_tokens_first(tokens); at->length > 0; at++) {
        const CToken *name = at + 1;
        bool is_pointer = false;
        for (; c_token_is(at, "Percept") && c_token_is(name, "* const restrict"); name++) {
            is_pointer |= c_token_is(name, "*");
        }
        if (c_token_is(at, "Percept") && c_token_is_name(name) &&
            (is_pointer || (c_token_is(name + 1, "[") && c_token_is(at - 1, "const ( ,")))) {
            g_hash_table_insert(arrays, g_strndup(name->start, name->length),
                                GUINT_TO_POINTER(NAME_DEFINED));
        }
    }
}

/* The token after the index in "seen[best]" or "percepts + best"; NULL if this is neither. */
static const CToken *index_end(const CToken *array)
{
    bool is_declared = c_token_is_name(array - 1) && !c_token_is(array - 1, "return else do");
    if (is_declared || c_token_is(array - 1, ". ->") || !c_token_is(array + 1, "[ +") ||
        c_token_is(array + 2, "]")) {
        return NULL;
    }
    const CToken *end = c_token_expression_end(array + 2);
    bool is_single = end == array + 3;
    if (is_single && !c_token_is_name(array + 2)) {
        return NULL;
    }
    return c_token_is(array + 1, "[") ? (c_token_is(end, "]") ? end : NULL)
                                      : (is_single && c_token_is(array, "percepts") ? end : NULL);
}

static char *indexes_watched(const char *text, GHashTable *arrays, GHashTable *declared)
{
    g_autoptr(GArray) tokens = c_tokens_of(text, C_TOKENS_CODE);
    GString *copy = g_string_new(NULL);
    for (const CToken *at = c_tokens_first(tokens), *end = NULL; at->length > 0; at++) {
        if (at[1].length > 0 && c_token_is(at + 1, "(") &&
            (c_token_is(at, "assert") || (names_use(declared, at) & NAME_QUOTING) != 0)) {
            at = c_token_closing(at + 1) - 1; /* the student will read these words */
        } else if (names_use(arrays, at) != 0 && (end = index_end(at)) != NULL) {
            copy_up_to(copy, &text, at[2].start);
            g_string_append_printf(copy, "FLOCKWORK_INDEX(%.*s, ", (int)at->length, at->start);
            copy_up_to(copy, &text, end[-1].start + end[-1].length);
            g_string_append_c(copy, ')');
            at = end - 1;
        }
    }
    return g_string_free(g_string_append(copy, text), FALSE);
}

/* The files as they should run; NULL if that is as they are. */
static Source *hardened(const Compiler *compiler, const Source *files, size_t own, bool *has_zeros)
{
    g_autoptr(Source) copy = source_with(files, NULL, NULL);
    g_autoptr(GHashTable) arrays = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) declared = names_declared(files, own);
    for (size_t i = 0; compiler->watches_percepts && i < own; i++) {
        find_percept_arrays(source_file(files, i)->text, arrays);
    }
    bool differs = false;
    for (size_t i = 0; i < own; i++) {
        SourceFile *file = source_file(copy, i);
        g_autofree char *zeroed = compiler->lacks_zeros ? unset_zeroed(file->text) : NULL;
        g_autofree char *before = file->text;
        file->text = indexes_watched(zeroed != NULL ? zeroed : before, arrays, declared);
        differs |= !g_str_equal(file->text, before);
        *has_zeros |= zeroed != NULL;
    }
    return differs ? g_steal_pointer(&copy) : NULL;
}

/* ---- The words for a compile that fails ------------------------------------------------------ */

static const char *const advice[][2] = {
    {"Permission denied|file not found|Could not find incbin",
     "The compiler may read only flocker.h, the C library's headers and your own headers beside "
     "the file."},
    {"undefined (reference|symbol)",
     "Check the spelling. If it is in another .c file, that file must lie beside this one and have "
     "no main(), and the name must not be static there."},
    {"initializer element is not (a compile-time )?constant",
     "A global or static variable cannot start with the result of a function or another variable. "
     "In place of `const double PI = acos(-1);`, write `#define PI (acos(-1))`, or give the "
     "variable its value inside a function."},
    {"function definition is not allowed here",
     "Write each function outside the others, and check that the one above ends with its }."},
    {"variable-sized object may not be initialized",
     "Leave out the = {...} of an array whose size varies, and fill it with a loop."},
    {"fields must have a constant size",
     "Give an array in a struct a fixed size, as in `double angles[100];`."},
    {"previous implicit declaration",
     "Write the function above the first line that calls it, or put its prototype there."},
    {"is a Clang extension|_BitInt",
     "Other compilers, such as the grader's, do not have that. Write it in standard C."},
    {"poisoned identifier", "The grader's compiler may not have that. Write it in standard C."},
    {"error: .*gnu-folding-constant",
     "The size of an array, a case or a value in an enum cannot come from an array, a struct or a "
     "function. Write a plain number, or give that a name, as in `#define COUNT 5`."},
};

/* wasm-ld names no line, so this finds the first that uses the name inside a function. */
static gboolean place_undefined(const GMatchInfo *match, GString *words, void *data)
{
    const Source *source = data;
    g_autofree char *name = g_match_info_fetch(match, 1);
    for (size_t i = 0; i < source->files->len; i++) {
        g_autoptr(GArray) tokens = c_tokens_of(source_file(source, i)->text, C_TOKENS_CODE);
        int depth = 0;
        for (const CToken *at = c_tokens_first(tokens); at->length > 0; at++) {
            depth += (int)c_token_is(at, "{") - (int)c_token_is(at, "}");
            if (depth > 0 && c_token_is(at, name)) {
                g_string_append_printf(words, "%s:%d: error: undefined symbol: %s",
                                       source_file(source, i)->name, at->line, name);
                return false;
            }
        }
    }
    g_string_append_printf(words, "%s: error: undefined symbol: %s", source_file(source, 0)->name,
                           name);
    return false;
}

static void refuse(const Source *source, const char *messages, GError **error)
{
    const char *name = source_file(source, 0)->name;
    if (has_match(messages, "undefined symbol:? .?deliberate\\b|symbol not found: deliberate")) {
        fail_as(error, ERROR_BRAIN,
                "%s: there is no function deliberate(). It must begin:\n"
                "Decision deliberate(Flocker *self, const Percept *percepts, size_t count)",
                name);
        return;
    }
    g_autoptr(GRegex) undefined =
        g_regex_new("wasm-ld: error: .*undefined symbol: (\\w+)", G_REGEX_RAW, 0, NULL);
    g_autofree char *placed =
        g_regex_replace_eval(undefined, messages, -1, 0, 0, place_undefined, (void *)source, NULL);
    g_autoptr(GString) words = g_string_new(g_strchomp(placed));
    for (size_t i = 0; i < G_N_ELEMENTS(advice); i++) {
        if (has_match(messages, advice[i][0])) {
            g_string_append_printf(words, "\n%s", advice[i][1]);
        }
    }
    if (source->has_other_header) {
        g_string_append(words,
                        "\nYour flocker.h is not the same as ours. What you add to it is used, but "
                        "its own types and helpers are always ours: changes to those are not.");
    }
    g_autofree char *clean = text_clean(words->str, words->len, MOST_MESSAGES);
    fail_as(error, ERROR_BRAIN, "%s does not compile:\n%s", name, clean);
}

/* ---- The order of a compile ------------------------------------------------------------------ */

static size_t count_errors(const char *messages)
{
    size_t count = 0;
    for (; (messages = strstr(messages, "error: ")) != NULL; messages++) {
        count++;
    }
    return count;
}

/* Compiles the text as the student wrote it, and mends it for as long as that helps. If it never
 * compiles, the messages are the first that had the fewest errors. */
static Attempt compile_mending(Compiler *compiler, Source *files, size_t own, bool keeps_code,
                               bool *was_mended, char **messages, GError **error)
{
    for (int round = 0;; round++) {
        g_autofree char *said = NULL;
        Attempt result = compiler->attempt(compiler, files, keeps_code, &said, error);
        if (result == ATTEMPT_STOPPED) {
            return result;
        }
        if (result == ATTEMPT_COMPILED || round == 0 ||
            count_errors(said) < count_errors(*messages)) {
            g_free(*messages);
            *messages = g_strdup(said);
        }
        if (result == ATTEMPT_COMPILED || round == MOST_MENDS || !mend(files, own, said)) {
            return result;
        }
        *was_mended = true;
    }
}

char *language_compile(Compiler *compiler, const Source *source, Source *files, GError **error)
{
    size_t own = source->files->len;
    bool has_zeros = false;
    bool was_mended = false;
    g_autofree char *messages = NULL;
    g_autoptr(Source) hard = hardened(compiler, files, own, &has_zeros);
    Attempt result =
        hard != NULL ? compiler->attempt(compiler, hard, true, &messages, error) : ATTEMPT_REFUSED;
    /* Messages must quote the student's own text, and written zeros hide some warnings. */
    if (result == ATTEMPT_REFUSED ||
        (result == ATTEMPT_COMPILED && (has_zeros || *messages != '\0'))) {
        result = compile_mending(compiler, files, own, result == ATTEMPT_REFUSED, &was_mended,
                                 &messages, error);
    }
    if (result == ATTEMPT_REFUSED) {
        refuse(source, messages, error);
    }
    if (result != ATTEMPT_COMPILED) {
        return NULL;
    }
    g_autoptr(Source) mended = was_mended ? hardened(compiler, files, own, &has_zeros) : NULL;
    g_autofree char *unused = NULL;
    if (mended != NULL &&
        compiler->attempt(compiler, mended, true, &unused, error) == ATTEMPT_STOPPED) {
        return NULL;
    }
    g_autoptr(GString) warnings = g_string_new(g_strchomp(messages));
    for (size_t i = 0; i < own; i++) {
        unset_warn(warnings, source_file(source, i)->name, source_file(source, i)->text);
    }
    return text_clean(warnings->str, warnings->len, MOST_MESSAGES);
}
