#include "web/engine/checker/maker.h"

#include "base/error.h"
#include "runner/leniency.h"
#include "runner/source.h"
#include "runner/unset.h"
#include "text/text.h"
#include "web/engine/code_runner.h"
#include "web/engine/js.h"

#include <string.h>

enum { MOST_PRINTED = 2000, MOST_MESSAGES = 1 << 16 };

/* What a compile costs the allowance: about what the grader's takes. This compiler is slower. */
#define COMPILE_SECONDS 0.3

IMPORT(compiler_add_file) void compiler_add_file(const char *name, const char *text);

/* Compiles and links flocker.c, and forgets the files. Flags are parted by newlines. */
IMPORT(compiler_run) int compiler_run(const char *flags);
IMPORT(compiler_messages) char *compiler_messages(void);

/* The grader's flags, as far as they mean anything here. The student's functions are not inlined,
 * so that a fault's trail passes through each call, and DWARF 4 is what workers/symbols.ts reads.
 */
static const char own_flags[] =
    "-std=gnu17 -O2 -finline-hint-functions -gline-tables-only -gdwarf-4 -I. -include flocker.h "
    "-Wall -Wextra -Wno-unused-parameter -fno-color-diagnostics -ferror-limit=20 "
    "-ffp-contract=off -fno-math-errno -fgnu89-inline -ftrivial-auto-var-init=zero "
    "-fstack-protector-strong -fno-optimize-sibling-calls -fno-delete-null-pointer-checks "
    "-fno-finite-loops -fsanitize=array-bounds -fsanitize-trap=array-bounds -fno-sanitize-merge "
    "-D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS -D_WASI_EMULATED_GETPID";

static Source *gather(const char *text, OwnFiles *files, const GPtrArray *replaced)
{
    g_autoptr(Source) own = source_with(NULL, text, NULL);
    GHashTableIter each;
    void *name = NULL;
    void *its_text = NULL;
    for (g_hash_table_iter_init(&each, files); g_hash_table_iter_next(&each, &name, &its_text);) {
        if (!g_str_has_suffix(name, ".xml")) {
            source_put(own, name, its_text);
        }
    }
    return source_with(own, text, replaced);
}

static char *flags_for(const char *text, const char *const *defines)
{
    GString *flags = g_string_new(own_flags);
    g_string_append_printf(flags, " %s", leniency_flags);
    /* flocker.h goes first, so the file's own #define would come too late. */
    if (strstr(text, "define _GNU_SOURCE") != NULL) {
        g_string_append(flags, " -D_GNU_SOURCE=");
    }
    g_strdelimit(flags->str, " ", '\n');
    for (const char *const *define = defines; define != NULL && *define != NULL; define++) {
        g_string_append_printf(flags, "\n-D%s", *define);
    }
    return g_string_free(flags, FALSE);
}

static int compile(const Source *own, const char *const *defines, char **messages)
{
    const char *text = source_file(own, 0)->text;
    g_autoptr(Source) source = source_with(own, NULL, NULL);
    g_autoptr(GError) error = NULL;
    if (!source_put_our_header(source, &error)) {
        js_give_up(error->message);
    }
    for (size_t i = 0; i < source->files->len; i++) {
        compiler_add_file(source_file(source, i)->name, source_file(source, i)->text);
    }
    g_autofree char *flags = flags_for(text, defines);
    int code = compiler_run(flags);
    g_autofree char *said = compiler_messages();
    g_autoptr(GString) words = g_string_new(said);
    if (code != 0) {
        unset_warn(words, "flocker.c", source_file(source, 0)->text);
    } else if (strstr(said, "undefined symbol: deliberate") != NULL) {
        g_string_assign(words, "flocker.c: " NO_DELIBERATE_WORDS);
    } else {
        g_string_prepend(words, "flocker.c does not compile:\n");
    }
    *messages = text_clean(words->str, words->len, MOST_MESSAGES);
    return code;
}

int maker_compile(const char *text, OwnFiles *files, const char *const *defines, char **messages)
{
    g_autoptr(Source) source = gather(text, files, NULL);
    return compile(source, defines, messages);
}

typedef struct {
    RunnerMaker maker;
    OwnFiles *files;
} PageMaker;

static Runner *make(RunnerMaker *maker, const char *text, const RunnerOptions *options,
                    GError **error)
{
    PageMaker *own = (PageMaker *)maker;
    g_autofree char *messages = NULL;
    g_autoptr(Source) source = gather(text, own->files, options->files);
    int code = compile(source, options->defines, &messages);
    maker->seconds_left -= COMPILE_SECONDS;
    if (code == 0) {
        fail_as(error, ERROR_BRAIN, "%s", messages);
        return NULL;
    }
    return code_runner_new(
        code, &(CodeRunnerOptions){MOST_PRINTED, maker, g_steal_pointer(&source), messages});
}

RunnerMaker *maker_new(OwnFiles *files, double seconds)
{
    PageMaker *made = g_new(PageMaker, 1);
    *made = (PageMaker){{make, seconds, NULL}, files};
    return &made->maker;
}
