/* The compiler in the page: for a world, for a separate program, and as a RunnerMaker.
 * workers/compiler.ts is the other side. */
#include "runner/language.h"
#include "web/engine/checker/checker.h"
#include "web/engine/code_runner.h"

enum { MOST_PRINTED = 2000, MOST_PRINTED_BY_PROGRAM = 4 << 20 };

/* What a compile costs the allowance: about what the grader's takes. This compiler is slower. */
#define COMPILE_SECONDS 0.3

IMPORT(compiler_add_file) void compiler_add_file(const char *name, const char *text, bool is_unit);

/* Compiles the files, and forgets them. Flags are parted by newlines. If `keeps_code`, it links
 * them too, and compiler_take gives a handle for the result. */
IMPORT(compiler_run) bool compiler_run(const char *flags, bool keeps_code);
IMPORT(compiler_messages) char *compiler_messages(void);
IMPORT(compiler_take) int compiler_take(void);

static const char page_flags[] =
    /* DWARF 4 is what workers/symbols.ts reads. */
    "-O2 -gline-tables-only -gdwarf-4 -ftrivial-auto-var-init=zero "
    "-fno-finite-loops -fsanitize=array-bounds -fsanitize-trap=array-bounds -fno-sanitize-merge "
    /* A division that an `if` guards is not done early, or it could be blamed for a NaN. */
    "-mllvm -speculate-one-expensive-inst=false "
    /* gcc has none of these. */
    "-Werror=nullability-extension -Werror=bit-int-extension "
    "-D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS -D_WASI_EMULATED_GETPID";

typedef struct {
    Compiler language;
    const RunnerOptions *options; /* NULL for the code that runs a world */
} PageCompiler;

static Attempt attempt(Compiler *compiler, const Source *files, bool keeps_code, char **messages,
                       G_GNUC_UNUSED GError **error)
{
    for (size_t i = 0; i < files->files->len; i++) {
        const SourceFile *file = source_file(files, i);
        compiler_add_file(file->name, file->text, file->is_unit);
    }
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    const RunnerOptions *options = ((PageCompiler *)compiler)->options;
    language_add_arguments(command, files, true, options != NULL ? options->defines : NULL);
    language_add_words(command, page_flags);
    /* Grading follows a fault's trail through each call, so only a world's code is inlined. */
    if (options != NULL) {
        language_add_words(command, options->is_unoptimised ? "-O0 -w" : "-finline-hint-functions");
    }
    g_ptr_array_add(command, NULL);
    g_autofree char *flags = g_strjoinv("\n", (char **)command->pdata);
    bool compiled = compiler_run(flags, keeps_code);
    *messages = compiler_messages();
    return compiled ? ATTEMPT_COMPILED : ATTEMPT_REFUSED;
}

/* Gives a handle, or 0. The source is NULL after an error. */
static int compile(const Source *source, const RunnerOptions *options, char **warnings,
                   GError **error)
{
    g_autoptr(Source) files = source != NULL ? language_files(source, error) : NULL;
    if (files == NULL) {
        return 0;
    }
    bool is_optimised = options == NULL || !options->is_unoptimised;
    PageCompiler compiler = {{attempt, .watches_percepts = !source->is_program && is_optimised},
                             options};
    *warnings = language_compile(&compiler.language, source, files, error);
    return *warnings != NULL ? compiler_take() : 0;
}

/* Sends a handle for code_runner_new, or 0, with the errors or the warnings. */
EXPORT(compile) void page_compile(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *warnings = NULL;
    g_autoptr(Source) source = source_gather("flocker.c", own_files, &error);
    int code = compile(source, NULL, &warnings, &error);
    js_number("handle", code);
    js_text("messages", code != 0 ? warnings : error->message);
    js_send(NULL);
}

/* ---- A separate program --------------------------------------------------------------------- */

/* Makes it a brain whose deliberate() calls its main(), which may have any of three types. */
static void wrap_program(Source *source, char **arguments)
{
    const SourceFile *file = source_file(source, 0);
    g_autoptr(GString) text = g_string_new(file->text);
    g_string_append(text, "\n\nint flockwork_main(void) { char *flockwork_words[] = {");
    for (size_t i = 0; i == 0 || arguments[i - 1] != NULL; i++) {
        g_autofree char *word = g_strescape(i == 0 ? file->name : arguments[i - 1], NULL);
        g_string_append_printf(text, "(char[]){\"%s\"}, ", word);
    }
    g_string_append_printf(
        text,
        "0}; void *flockwork_start = (void *)main; return _Generic(&main,"
        " int (*)(void): ((int (*)(void))flockwork_start)(),"
        " void (*)(void): (((void (*)(void))flockwork_start)(), 0),"
        " default: ((int (*)(int, char **))flockwork_start)(%u, flockwork_words)); }\n",
        g_strv_length(arguments) + 1);
    source_put(source, file->name, text->str);
    source_put(
        source, ".main.c",
        "#undef deliberate\n#include <flocker.h>\n#include <stdlib.h>\nint flockwork_main(void);\n"
        "Decision deliberate(Flocker *self, const Percept *percepts, size_t count)\n"
        "{ exit(flockwork_main()); }\n")
        ->is_unit = true;
    source->is_program = true;
}

/* Runs it within the limits of one call of a brain. Gives why it failed, for g_free, or NULL. */
static char *run_program(int code, const char *name, unsigned seed, char **printed)
{
    g_autoptr(Runner) runner =
        code_runner_new(code, &(CodeRunnerOptions){.print_limit = MOST_PRINTED_BY_PROGRAM});
    runner_answer(runner, &(Situation){.random_state = seed}, 1, &(Response){0}, &(size_t){0},
                  NULL);
    *printed = runner_take_printed(runner);
    const Fault *fault = runner_fault(runner, true);
    if (fault->kind != FAULT_EXIT) {
        return g_strdup_printf("%s:%d: the program %s", fault->file != NULL ? fault->file : name,
                               MAX(fault->line, 1), fault->cause);
    }
    return fault->signal != 0 ? g_strdup_printf("%s ended with status %d.", name, fault->signal)
                              : NULL;
}

/* Compiles a file that has a main(), and runs it. `words` are its arguments, parted by newlines. */
EXPORT(run) void page_run(const char *name, const char *words, unsigned seed)
{
    /* A test of the student's may call their own deliberate(). */
    static const char *const defines[] = {"deliberate=your_deliberate", NULL};
    g_auto(GStrv) arguments = g_strsplit(words, "\n", -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_gather(name, own_files, &error);
    if (source != NULL) {
        wrap_program(source, arguments);
    }
    g_autofree char *warnings = NULL;
    g_autofree char *printed = NULL;
    int code = compile(source, &(RunnerOptions){.defines = defines}, &warnings, &error);
    g_autofree char *failure =
        code != 0 ? run_program(code, name, seed, &printed) : g_strdup(error->message);
    js_text("output", printed != NULL ? printed : "");
    js_text("messages", failure != NULL ? failure : warnings);
    js_flag("failed", failure != NULL);
    js_send(NULL);
}

/* ---- The maker ------------------------------------------------------------------------------ */

typedef struct {
    RunnerMaker maker;
    OwnFiles *files;
} PageMaker;

static Runner *make(RunnerMaker *maker, const char *text, const RunnerOptions *options,
                    GError **error)
{
    g_autoptr(Source) own = source_gather("flocker.c", ((PageMaker *)maker)->files, error);
    g_autoptr(Source) source = own != NULL ? source_with(own, text, options->files) : NULL;
    g_autofree char *messages = NULL;
    int code = compile(source, options, &messages, error);
    maker->seconds_left -= COMPILE_SECONDS;
    if (code == 0) {
        return NULL;
    }
    return code_runner_new(code, &(CodeRunnerOptions){MOST_PRINTED, maker, g_steal_pointer(&source),
                                                      g_steal_pointer(&messages)});
}

RunnerMaker *maker_new(OwnFiles *files, double seconds)
{
    PageMaker *made = g_new(PageMaker, 1);
    *made = (PageMaker){{make, seconds, NULL}, files};
    return &made->maker;
}
