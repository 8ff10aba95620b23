/* Turns a Source into a module with the machine's compiler. */
#include "base/disk.h"
#include "base/paths.h"
#include "runner/child/open_guard.h"
#include "runner/confined.h"
#include "runner/language.h"
#include "runner/process.h"
#include "runner/rewrite.h"
#include "runner/tool_folder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

/* Names that no file of the student's can have. */
#define MUTING_NAME ".muting.h"
#define MODULE_NAME ".brain.so"
#define ENTRY_MARK "flockwork_needs_deliberate"

/* Not every compiler has it, and clang before 16 wants to be asked twice. */
#define ZEROING_FLAG "-ftrivial-auto-var-init=zero"
#define INSISTING_FLAG "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"

/* A compile may take the first. One that takes less than the second is counted as the third at
 * most, which is what an ordinary machine needs for a small brain. */
#define USUAL_SECONDS 5.0
#define LONG_SECONDS 1.0
#define SMALL_SECONDS 0.15

typedef enum { ZEROING_ASKED, ZEROING_INSISTED, ZEROING_NONE } Zeroing;
static const char *const zeroing_flags[] = {ZEROING_FLAG, (ZEROING_FLAG " " INSISTING_FLAG), ""};

static const char native_flags[] =
    "-shared -fPIC -fno-semantic-interposition "
    /* The student's own step() or index() is the one that is called, and not the C library's. Of
     * two definitions, as when two files include one header, the first is used, as in the page. */
    "-Wl,-Bsymbolic -Wl,--allow-multiple-definition -Wl,--defsym=" ENTRY_MARK
    "=deliberate -o " MODULE_NAME;

#define FAST_FLAGS "-O2 -g1 -fsanitize=bounds -fsanitize-undefined-trap-on-error -Wl,--no-undefined"

static const char *const build_flags[] = {
    [BUILD_FAST] = FAST_FLAGS " -DFLOCKWORK_KNOWS_DIRECTIONS",
    [BUILD_MUTED] = FAST_FLAGS " -w -fno-finite-loops -include " MUTING_NAME,
    /* With a stack protector, gdb stops at a function's brace and not at its first statement. */
    [BUILD_DEBUG] = "-O0 -g -gdwarf-4 -fno-stack-protector -Wl,--no-undefined",
    [BUILD_CHECKED] = ("-O0 -g1 -gdwarf-4 -w -fno-sanitize-recover=all "
                       "-fsanitize=address,bounds,null,integer-divide-by-zero"),
    [BUILD_QUICK] =
        "-O0 -w -fsanitize=bounds -fsanitize-undefined-trap-on-error -Wl,--no-undefined",
};

/* The header that goes before a brain which floods its output. With no call left in it, a loop that
 * only prints is optimised away, unless it is endless. */
static const char muting_text[] =
    "#include <stdio.h>\n"
    "static inline int flockwork_mute(int none, ...) { return 1; }\n"
    "extern inline __attribute__((gnu_inline, always_inline))\n"
    "ssize_t write(int to, const void *bytes, size_t size)\n"
    "{ return to == 1 || to == 2 ? (ssize_t)size : -1; }\n"
    "#define FLOCKWORK_MUTE(to, otherwise, ...) ({ FILE *flockwork_to = (to); \\\n"
    "    flockwork_to == stdout || flockwork_to == stderr \\\n"
    "        ? flockwork_mute(0, __VA_ARGS__) : otherwise; })\n"
    "#define FLOCKWORK_FIRST(f, to, ...) FLOCKWORK_MUTE(to, f(flockwork_to, __VA_ARGS__), "
    "__VA_ARGS__)\n"
    "#define FLOCKWORK_LAST(f, to, ...) FLOCKWORK_MUTE(to, f(__VA_ARGS__, flockwork_to), "
    "__VA_ARGS__)\n"
    "#define printf(...) flockwork_mute(0, __VA_ARGS__)\n"
    "#define vprintf(...) flockwork_mute(0, __VA_ARGS__)\n"
    "#define dprintf(...) flockwork_mute(0, __VA_ARGS__)\n"
    "#define puts(text) flockwork_mute(0, text)\n"
    "#define putchar(byte) flockwork_mute(0, byte)\n"
    "#define fprintf(...) FLOCKWORK_FIRST(fprintf, __VA_ARGS__)\n"
    "#define vfprintf(...) FLOCKWORK_FIRST(vfprintf, __VA_ARGS__)\n"
    "#define fputs(text, to) FLOCKWORK_LAST(fputs, to, text)\n"
    "#define fputc(byte, to) FLOCKWORK_LAST(fputc, to, byte)\n"
    "#define putc(byte, to) FLOCKWORK_LAST(putc, to, byte)\n"
    "#define fwrite(items, size, count, to) FLOCKWORK_LAST(fwrite, to, items, size, count)\n"
    "#define fflush(to) FLOCKWORK_MUTE(to, fflush(flockwork_to), 0)\n";

typedef struct {
    Compiler language;
    const Source *source;
    Source *written; /* those files and ours */
    Build build;
    const BrainOptions *options;
    char *compiler;
    bool is_clang;
    Zeroing zeroing; /* how this compiler was found to take it */
    ToolFolder *tools;
    double seconds, spent; /* of CPU time for all its programs, on an ordinary machine */
    double slowness;       /* how many times longer this machine takes; 0 until that is measured */
    GBytes *code;
} Compilation;

static void job_clear(Compilation *job)
{
    g_free(job->compiler);
    g_clear_pointer(&job->code, g_bytes_unref);
    g_clear_pointer(&job->written, source_free);
    g_clear_pointer(&job->tools, tool_folder_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compilation, job_clear)

/* ---- The compiler and its command ----------------------------------------------------------- */

static bool try_compiler(Compilation *job, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    /* ccache often stands in for cc, and needs files that a confined tool may not have. */
    bool usable = real != NULL && g_file_test(real, G_FILE_TEST_IS_EXECUTABLE) &&
                  !g_file_test(real, G_FILE_TEST_IS_DIR) && !g_str_has_suffix(real, "ccache");
    if (usable) {
        job->compiler = g_canonicalize_filename(path, NULL);
        job->is_clang = strstr(strrchr(real, '/'), "clang") != NULL;
    }
    return usable;
}

static bool find_compiler(Compilation *job, GError **error)
{
    const char *chosen = g_getenv("FLOCKWORK_CC");
    chosen = chosen != NULL && chosen[0] != '\0' ? chosen : NULL;
    if (chosen != NULL && g_path_is_absolute(chosen) && try_compiler(job, chosen)) {
        return true;
    }
    const char *names[] = {chosen != NULL ? chosen : "cc", "gcc", "clang"};
    g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "/usr/bin", ":", -1);
    for (size_t n = 0; n < (chosen != NULL ? 1 : G_N_ELEMENTS(names)); n++) {
        for (size_t i = 0; folders[i] != NULL; i++) {
            g_autofree char *path = g_build_filename(folders[i], names[n], NULL);
            if (g_path_is_absolute(path) && try_compiler(job, path)) {
                return true;
            }
        }
    }
    return chosen != NULL
               ? fail(error, "FLOCKWORK_CC is \"%s\", but there is no such compiler", chosen)
               : fail(error, "there is no C compiler on the PATH; install gcc");
}

static GPtrArray *command_for(const Compilation *job, const Source *files)
{
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup(job->compiler));
    language_add_arguments(command, files, job->is_clang, job->options->defines);
    language_add_words(command, native_flags);
    language_add_words(command, build_flags[job->build]);
    if (job->is_clang) {
        language_add_words(command, "-Qunused-arguments -gdwarf-4");
    } else if (job->build == BUILD_FAST) { /* This is enough to inline force_make. */
        language_add_words(command, "--param=max-inline-insns-single=200");
    }
    language_add_words(command, zeroing_flags[job->zeroing]);
    /* A debugger then finds the student's own file. */
    const char *folder = job->build == BUILD_DEBUG ? job->source->folder : NULL;
    g_ptr_array_add(command, g_strconcat("-fdebug-prefix-map=/proc/self/cwd=",
                                         folder != NULL ? folder : ".", NULL));
    language_add_words(command, "-x c");
    for (size_t i = 0; i < files->files->len; i++) {
        if (source_file(files, i)->is_unit) {
            g_ptr_array_add(command, g_strdup(source_file(files, i)->name));
        }
    }
    language_add_words(command, "-lm");
    g_ptr_array_add(command, NULL);
    return command;
}

/* The file alone would miss a wrapper that now calls another compiler. */
static char *identity_of(const Compilation *job)
{
    struct stat about = {0};
    stat(job->compiler, &about);
    char *command[] = {job->compiler, "--version", NULL};
    g_auto(GStrv) variables = g_environ_setenv(g_get_environ(), "LC_ALL", "C", true);
    g_autofree char *version = NULL;
    g_spawn_sync(NULL, command, variables, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &version, NULL,
                 NULL, NULL);
    return g_strdup_printf("%s %jd %jd.%09ld %s", job->compiler, (intmax_t)about.st_size,
                           (intmax_t)about.st_mtime, about.st_mtim.tv_nsec,
                           version != NULL ? version : "");
}

char *compiler_identity(void)
{
    g_auto(Compilation) job = {0};
    find_compiler(&job, NULL);
    return job.compiler != NULL ? identity_of(&job) : NULL;
}

/* Everything that the module depends on. */
static char *key_for(const Compilation *job)
{
    g_autoptr(GPtrArray) texts = command_for(job, job->written);
    texts->pdata[texts->len - 1] = identity_of(job); /* in place of the NULL that ends it */
    g_ptr_array_add(texts, g_strconcat(flockwork_version(), INSISTING_FLAG, MODULE_ENTRY, NULL));
    for (size_t i = 0; i < job->written->files->len; i++) {
        g_ptr_array_add(texts, g_strdup(source_file(job->written, i)->name));
        g_ptr_array_add(texts, g_strdup(source_file(job->written, i)->text));
    }
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t i = 0; i < texts->len; i++) {
        g_checksum_update(hash, texts->pdata[i], (gssize)strlen(texts->pdata[i]) + 1);
    }
    return g_strdup(g_checksum_get_string(hash));
}

/* ---- Running it ----------------------------------------------------------------------------- */

static bool run_compiler(Compilation *job, const Source *files, double seconds, ToolResult *result,
                         GError **error)
{
    for (size_t i = 0; i < files->files->len; i++) {
        const SourceFile *file = source_file(files, i);
        if (!tool_folder_put(job->tools, file->name, file->text, strlen(file->text), error)) {
            return false;
        }
    }
    for (;;) {
        g_autoptr(GPtrArray) command = command_for(job, files);
        if (!tool_folder_run(job->tools, (const char *const *)command->pdata, seconds,
                             job->options->cancellable, result, error)) {
            return false;
        }
        if (job->zeroing == ZEROING_NONE || result->succeeded || result->out_of_time ||
            strstr(result->output, ZEROING_FLAG) == NULL) {
            return true;
        }
        bool insist = job->zeroing == ZEROING_ASKED && strstr(result->output, INSISTING_FLAG);
        job->zeroing = insist ? ZEROING_INSISTED : ZEROING_NONE;
    }
}

/* Leaves out what differs from run to run, and what only the linker cares about. */
static char *tidied(const char *output)
{
    static const char *const noise[] = {
        "^(collect2: |clang\\S*: error: linker command|.*: in function `).*\\n",
        "^/\\S*\\bld(\\.\\w+)?: ",
        "(?<=^|[ '`])(\\./)+",
        "(\\bcc\\w{6}|[\\w\\x80-\\xff.-]+-[0-9a-f]{6})\\.[so]\\b(:\\d+)?:? ?",
        ":?\\(\\.[\\w.]+\\+0x[0-9a-f]+\\)",
    };
    char *text = g_strdup(output);
    for (size_t i = 0; i < G_N_ELEMENTS(noise); i++) {
        g_autofree char *longer = text;
        text = replace_matches(longer, noise[i], "");
    }
    return g_strstrip(text);
}

/* Compiles an empty brain, which shows that the compiler works, and how slow it is. */
static bool check_compiler(Compilation *job, GError **error)
{
    static const char text[] = "Decision deliberate(Flocker *self, const Percept *p, size_t n)\n"
                               "{ return (Decision){.speed = self->max_speed}; }\n";
    if (job->slowness > 0) {
        return true;
    }
    g_autoptr(Source) empty = source_with(NULL, NULL, NULL);
    source_put(empty, ".check.c", text);
    g_autoptr(Source) files = language_files(empty, error);
    g_auto(ToolResult) result = {0};
    /* In a folder of its own, where nothing of the student's can get in its way. */
    g_autoptr(ToolFolder) tools = files != NULL ? tool_folder_new(error) : NULL;
    Compilation check = *job;
    check.tools = tools;
    if (tools == NULL || !run_compiler(&check, files, 4 * USUAL_SECONDS, &result, error)) {
        return false;
    }
    job->slowness = MAX(1, 1.5 * result.cpu_seconds / SMALL_SECONDS);
    return result.succeeded ||
           fail(error, "%s cannot compile even an empty brain; FLOCKWORK_CC can name another:\n%s",
                job->compiler, g_strchomp(result.output));
}

/* Runs the compiler within what is left of the time, which a slow machine gets more of. */
static bool run_timed(Compilation *job, const Source *files, ToolResult *result, GError **error)
{
    double left = MAX(job->seconds - job->spent, 0.01);
    double granted = left * MAX(job->slowness, 1);
    if (!run_compiler(job, files, granted, result, error) ||
        ((result->out_of_time || result->cpu_seconds > LONG_SECONDS) &&
         !check_compiler(job, error)) ||
        (result->out_of_time && left * job->slowness > 2 * granted &&
         !run_compiler(job, files, left * job->slowness, result, error))) {
        return false;
    }
    job->spent += job->slowness > 0 ? result->cpu_seconds / job->slowness
                                    : MIN(result->cpu_seconds, SMALL_SECONDS);
    return true;
}

/* Whether the tools spoke of a failure of the machine, in words that are not the student's own. */
static bool machine_failed(const Source *files, const ToolResult *result)
{
    static const char *const signs[] = {
        "No space left on device",
        "Disk quota exceeded",
        "Input/output error",
        "Read-only file system",
        "Cannot allocate memory",
        "Too many open files",
        "Resource temporarily unavailable",
        "signal terminated program",
        "terminated with signal",
        "failed due to signal",
        "unable to execute command",
        "internal compiler error",
        "error while loading shared libraries",
        "flockwork-host: ",
        "memory exhausted",
        "out of memory",
        "File too large",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        bool is_said = strstr(result->output, signs[i]) != NULL;
        for (size_t f = 0; is_said && f < files->files->len; f++) {
            is_said = strstr(source_file(files, f)->text, signs[i]) == NULL;
        }
        if (is_said) {
            return true;
        }
    }
    return result->was_killed || result->output[0] == '\0';
}

/* False if the compile failed for another reason than a mistake in the text. A limit is the
 * student's fault only if it is ours, and not a lower one of the machine's. */
static bool check_failure(Compilation *job, const Source *files, const ToolResult *result,
                          GError **error)
{
    const char *name = source_file(job->source, 0)->name;
    struct rlimit file_size = {0};
    getrlimit(RLIMIT_FSIZE, &file_size);
    if (result->out_of_time) {
        return fail_as(error, ERROR_BRAIN,
                       "%s: the compiler was stopped at its limit of %.2g s of processor time",
                       name, job->seconds);
    }
    if (has_match(result->output,
                  "^(cc1: out of memory|virtual memory exhausted|LLVM ERROR: out of memory)") &&
        machine_has_memory(2 * (size_t)TOOL_MEMORY)) {
        return check_compiler(job, error) &&
               fail_as(error, ERROR_BRAIN, "%s: the compiler was stopped at its limit on memory",
                       name);
    }
    if (has_match(result->output, "File size limit exceeded|File too large") &&
        file_size.rlim_max >= TOOL_FILE_SIZE) {
        return fail_as(error, ERROR_BRAIN,
                       "%s: the compiler was stopped at its limit on the size of the program",
                       name);
    }
    if (machine_failed(files, result)) {
        return check_compiler(job, error) &&
               fail(error,
                    "the compiler was killed, or the machine is short of disk space or memory:\n%s",
                    g_strchomp(result->output));
    }
    return true;
}

static Attempt attempt(Compiler *compiler, const Source *files, bool keeps_code, char **messages,
                       GError **error)
{
    Compilation *job = (Compilation *)compiler;
    g_auto(ToolResult) result = {0};
    if (!run_timed(job, files, &result, error) ||
        (!result.succeeded && !check_failure(job, files, &result, error))) {
        return ATTEMPT_STOPPED;
    }
    if (result.succeeded && keeps_code) {
        g_autofree char *path = g_build_filename(job->tools, MODULE_NAME, NULL);
        g_clear_pointer(&job->code, g_bytes_unref);
        if ((job->code = file_bytes(path)) == NULL) {
            fail(error, "%s: cannot read what the compiler made", path);
            return ATTEMPT_STOPPED;
        }
    }
    *messages = tidied(result.output);
    return result.succeeded ? ATTEMPT_COMPILED : ATTEMPT_REFUSED;
}

/* The sanitizers' libraries have to be in the host from its start. */
static char *find_preload(Compilation *job, GError **error)
{
#ifdef __aarch64__
    const char *clang_library = "-print-file-name=libclang_rt.asan-aarch64.so";
#else
    const char *clang_library = "-print-file-name=libclang_rt.asan-x86_64.so";
#endif
    const char *questions[] = {job->is_clang ? clang_library : "-print-file-name=libasan.so",
                               job->is_clang ? NULL : "-print-file-name=libubsan.so", NULL};
    g_autoptr(GString) preload = g_string_new(NULL);
    for (size_t i = 0; job->build == BUILD_CHECKED && questions[i] != NULL; i++) {
        const char *command[] = {job->compiler, questions[i], NULL};
        g_auto(ToolResult) result = {0};
        if (!tool_folder_run(job->tools, command, USUAL_SECONDS, job->options->cancellable, &result,
                             error) ||
            (!result.succeeded && !fail(error, "%s was killed", job->compiler))) {
            return NULL;
        }
        if (!g_path_is_absolute(g_strstrip(result.output))) {
            /* This is so for every student, and the grade goes on without them. */
            fail_as(error, ERROR_BRAIN, "%s has no sanitizers", job->compiler);
            return NULL;
        }
        g_string_append_printf(preload, "%s%s", i > 0 ? ":" : "", result.output);
    }
    return g_strdup(preload->str);
}

static bool build_module(Compilation *job, Module *module, GError **error)
{
    job->tools = tool_folder_new(error);
    g_autofree char *preload = job->tools != NULL ? find_preload(job, error) : NULL;
    if (preload == NULL) {
        return false;
    }
    /* gcc 11 cannot zero variables, and gcc 14's optimiser treats its own zeros as undefined. */
    bool is_hardened = job->zeroing != ZEROING_NONE;
    job->language = (Compiler){attempt, .watches_percepts = is_hardened,
                               .lacks_zeros = is_hardened && !job->is_clang};
    g_autoptr(GError) cause = NULL;
    char *warnings = language_compile(&job->language, job->source, job->written, &cause);
    if (warnings != NULL) {
        *module =
            (Module){g_steal_pointer(&job->code), warnings, g_steal_pointer(&preload), job->spent};
    } else if (!g_error_matches(cause, FLOCKWORK_ERROR, ERROR_BRAIN) ||
               check_compiler(job, error)) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return warnings != NULL;
}

static bool find_or_build(Compilation *job, Module *module, GError **error)
{
    g_autofree char *key = job->options->no_cache ? NULL : key_for(job);
    if (key != NULL && cache_find_module(key, module)) {
        /* It is charged all the same, so that a grade does not depend on what is in the cache. */
        if (module->seconds <= job->seconds) {
            job->spent = module->seconds;
            return true;
        }
        module_clear(module);
    }
    if (job->seconds == 0) {
        return check_failure(job, job->written, &(ToolResult){.out_of_time = true}, error);
    }
    if (!build_module(job, module, error)) {
        return false;
    }
    if (key != NULL) {
        cache_keep_module(key, module);
    }
    return true;
}

bool module_compile(const Source *source, Build build, const BrainOptions *options, Module *module,
                    GError **error)
{
    g_auto(Compilation) job = {.source = source, .build = build, .options = options};
    RunnerMaker *maker = options->maker;
    job.seconds = options->cpu_seconds > 0 ? options->cpu_seconds : USUAL_SECONDS;
    job.seconds = maker != NULL ? CLAMP(maker->seconds_left, 0, job.seconds) : job.seconds;
    /* Variables that are never set hold zero, so that results repeat. valgrind must see them. */
    job.zeroing = build == BUILD_DEBUG || build == BUILD_QUICK ? ZEROING_NONE : ZEROING_ASKED;
    g_autoptr(GError) cause = NULL;
    job.written = language_files(source, &cause);
    if (job.written != NULL) {
        source_put(job.written, MUTING_NAME, muting_text);
    }
    bool built =
        job.written != NULL && find_compiler(&job, &cause) && find_or_build(&job, module, &cause);
    if (maker != NULL) {
        maker->seconds_left -= job.spent;
        runner_maker_note(maker, cause);
    }
    if (!built) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return built;
}
