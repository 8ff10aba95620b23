#include "runner/compile.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/paths.h"
#include "runner/confined.h"
#include "runner/leniency.h"
#include "runner/tool_folder.h"
#include "runner/unset.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Names that no file of the student's can have. */
#define MUTING_NAME ".muting.h"
#define MODULE_NAME ".brain.so"
#define ENTRY_MARK "flockwork_needs_deliberate"

/* Not every compiler has it, and clang before 16 wants to be asked twice. */
#define ZEROING_FLAG "-ftrivial-auto-var-init=zero"
#define INSISTING_FLAG "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"

#define USUAL_SECONDS 5.0
#define ENTRY_TYPE "(ssayd)" /* a Module in the cache: warnings, preload, code, seconds */

typedef enum { ZEROING_ASKED, ZEROING_INSISTED, ZEROING_NONE } Zeroing;

static const char common_flags[] =
    "-std=gnu17 -shared -fPIC -fno-semantic-interposition -I. "
    "-include " LENIENCY_NAME " -include flocker.h "
    "-Wall -Wextra -Wno-unused-parameter -fdiagnostics-color=never -fmax-errors=20 "
    /* The same numbers on every processor. */
    "-ffp-contract=off -fno-math-errno "
    /* A function that is only `inline` still gets a body, as most students expect. */
    "-fgnu89-inline "
    /* The same crashes on every distribution; and endless recursion is not made a loop. */
    "-U_FORTIFY_SOURCE -fstack-protector-strong -fno-optimize-sibling-calls "
    "-fno-delete-null-pointer-checks "
    /* The student's own step() or index() is the one that is called, and not the C library's. */
    "-Wl,-Bsymbolic -Wl,--defsym=" ENTRY_MARK "=deliberate -o " MODULE_NAME;

#define FAST_FLAGS "-O2 -g1 -fsanitize=bounds -fsanitize-undefined-trap-on-error -Wl,--no-undefined"

static const char *const build_flags[] = {
    [BUILD_FAST] = FAST_FLAGS " -DFLOCKWORK_KNOWS_DIRECTIONS",
    [BUILD_MUTED] = FAST_FLAGS " -w -fno-finite-loops -include " MUTING_NAME,
    [BUILD_DEBUG] = "-O0 -g -gdwarf-4 -Wl,--no-undefined",
    [BUILD_CHECKED] = ("-O0 -g1 -gdwarf-4 -w -fno-sanitize-recover=all "
                       "-fsanitize=address,bounds,null,integer-divide-by-zero"),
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
    const Source *source;
    Source *written; /* those files and ours */
    Build build;
    const BrainOptions *options;
    char *compiler;
    bool is_clang;
    Zeroing zeroing; /* how this compiler was found to take it */
    ToolFolder *tools;
    double seconds, spent; /* of CPU time, for all its programs */
} Compilation;

static void job_clear(Compilation *job)
{
    g_free(job->compiler);
    g_clear_pointer(&job->written, source_free);
    g_clear_pointer(&job->tools, tool_folder_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Compilation, job_clear)

void module_clear(Module *module)
{
    g_clear_pointer(&module->code, g_bytes_unref);
    g_clear_pointer(&module->warnings, g_free);
    g_clear_pointer(&module->preload, g_free);
}

/* ---- The compiler and its command ----------------------------------------------------------- */

static bool try_compiler(Compilation *job, const char *path)
{
    char *real = realpath(path, NULL);
    /* ccache stands in for cc on many machines, and needs files that a confined tool may not have.
     */
    bool usable = real != NULL && g_file_test(real, G_FILE_TEST_IS_EXECUTABLE) &&
                  !g_file_test(real, G_FILE_TEST_IS_DIR) && !g_str_has_suffix(real, "ccache");
    if (usable) {
        job->compiler = g_canonicalize_filename(path, NULL);
        job->is_clang = strstr(strrchr(real, '/'), "clang") != NULL;
    }
    free(real);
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

static void add_words(GStrvBuilder *builder, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_strv_builder_addv(builder, (const char **)words);
}

static GStrv command_for(const Compilation *job, const char *file)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, job->compiler);
    add_words(builder, common_flags);
    add_words(builder, build_flags[job->build]);
    if (job->is_clang) {
        add_words(builder, "-Qunused-arguments -gdwarf-4");
        add_words(builder, leniency_flags);
    } else if (job->build == BUILD_FAST) {
        add_words(builder, "--param=max-inline-insns-single=200"); /* enough for force_make */
    }
    if (job->zeroing != ZEROING_NONE) {
        add_words(builder,
                  job->zeroing == ZEROING_ASKED ? ZEROING_FLAG : ZEROING_FLAG " " INSISTING_FLAG);
    }
    /* A debugger then finds the student's own file. */
    const char *folder = job->build == BUILD_DEBUG ? job->source->folder : NULL;
    g_autofree char *map =
        g_strconcat("-fdebug-prefix-map=/proc/self/cwd=", folder != NULL ? folder : ".", NULL);
    g_strv_builder_add(builder, map);
    /* flocker.h goes first, so the file's own #define would come too late. */
    if (strstr(source_file(job->source, 0)->text, "define _GNU_SOURCE") != NULL) {
        g_strv_builder_add(builder, "-D_GNU_SOURCE=");
    }
    for (const char *const *define = job->options->defines; define && *define; define++) {
        g_strv_builder_add_many(builder, "-D", *define, NULL);
    }
    g_strv_builder_add_many(builder, "-x", "c", file, "-lm", NULL);
    return g_strv_builder_end(builder);
}

static void hash_text(GChecksum *hash, const char *text)
{
    g_checksum_update(hash, (const guchar *)text, (gssize)strlen(text) + 1);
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
    return find_compiler(&job, NULL) ? identity_of(&job) : NULL;
}

/* Everything that the module depends on. */
static char *key_for(const Compilation *job)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *identity = identity_of(job);
    hash_text(hash, flockwork_version());
    hash_text(hash, identity);
    hash_text(hash, INSISTING_FLAG);
    hash_text(hash, ENTRY_TYPE);
    g_auto(GStrv) command = command_for(job, "");
    for (size_t i = 0; command[i] != NULL; i++) {
        hash_text(hash, command[i]);
    }
    for (size_t i = 0; i < job->written->files->len; i++) {
        hash_text(hash, source_file(job->written, i)->name);
        hash_text(hash, source_file(job->written, i)->text);
    }
    return g_strdup(g_checksum_get_string(hash));
}

/* ---- Running it ----------------------------------------------------------------------------- */

static bool run(Compilation *job, const char *const *command, ToolResult *result, GError **error)
{
    bool ran = tool_folder_run(job->tools, command, MAX(job->seconds - job->spent, 0.01),
                               job->options->cancellable, result, error);
    job->spent += result->cpu_seconds;
    return ran;
}

static bool run_compiler(Compilation *job, const char *file, ToolResult *result, GError **error)
{
    for (;;) {
        g_auto(GStrv) command = command_for(job, file);
        if (!run(job, (const char *const *)command, result, error)) {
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
        "\\b(cc\\w{6}|[\\w.-]+-[0-9a-f]{6})\\.[so]\\b(:\\d+)?:? ?",
        ":?\\(\\.[\\w.]+\\+0x[0-9a-f]+\\)",
    };
    char *text = g_strdup(output);
    for (size_t i = 0; i < G_N_ELEMENTS(noise); i++) {
        g_autoptr(GRegex) regex = g_regex_new(noise[i], G_REGEX_MULTILINE, 0, NULL);
        char *shorter = g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
        if (shorter != NULL) {
            g_free(text);
            text = shorter;
        }
    }
    return g_strstrip(text);
}

static bool says(const ToolResult *result, const char *pattern)
{
    return g_regex_match_simple(pattern, result->output, G_REGEX_MULTILINE, 0);
}

/* A full disk or a broken compiler must not become a student's zero. */
static bool check_compiler(Compilation *job, GError **error)
{
    static const char text[] = "Decision deliberate(Flocker *self, const Percept *p, size_t n)\n"
                               "{ return (Decision){.speed = self->max_speed}; }\n";
    g_auto(ToolResult) result = {0};
    job->seconds = job->spent + USUAL_SECONDS;
    if (!tool_folder_put(job->tools, ".check.c", text, strlen(text), error) ||
        !run_compiler(job, ".check.c", &result, error)) {
        return false;
    }
    return result.succeeded ||
           fail(error, "%s cannot compile even an empty brain; FLOCKWORK_CC can name another:\n%s",
                job->compiler, g_strchomp(result.output));
}

static bool explain_failure(Compilation *job, const ToolResult *result, GError **error)
{
    const char *name = source_file(job->source, 0)->name;
    if (result->out_of_time) {
        return fail_as(error, ERROR_BRAIN,
                       "%s: the compiler was stopped at its limit of %.2g s of processor time",
                       name, job->seconds);
    }
    if (says(result, "^(cc1: out of memory|virtual memory exhausted|LLVM ERROR: out of memory)")) {
        return fail_as(error, ERROR_BRAIN, "%s: the compiler was stopped at its limit on memory",
                       name);
    }
    if (says(result, "^[^ :]+: .*File size limit exceeded")) {
        return fail_as(error, ERROR_BRAIN,
                       "%s: the compiler was stopped at its limit on the size of the program",
                       name);
    }
    if (says(result,
             "^[^ :]+: (fatal )?error: (Killed signal|unable to execute command: Killed)")) {
        return fail(error, "the compiler was killed; is the machine short of memory?");
    }
    if (!check_compiler(job, error)) {
        return false;
    }
    g_autofree char *words = tidied(result->output);
    if (says(result, "undefined symbol .deliberate.|symbol not found: deliberate")) {
        return fail_as(error, ERROR_BRAIN, "%s: " NO_DELIBERATE_WORDS, name);
    }
    bool refused = says(result, "Permission denied|file not found: |Could not find incbin");
    if (!refused && says(result, "undefined reference|undefined symbol")) {
        return fail_as(error, ERROR_BRAIN,
                       "%s does not compile:\n%s\nCheck the spelling. If it is in another .c file, "
                       "#include that file: only %s is compiled.",
                       name, words, name);
    }
    return fail_as(
        error, ERROR_BRAIN, "%s does not compile:\n%s%s%s", name, words,
        refused ? "\nThe compiler may read only flocker.h, the C library's headers and "
                  "your own headers beside the file."
                : "",
        job->source->has_other_header
            ? "\nYour flocker.h is not the same as ours. What you add to it is used, but "
              "its own types and helpers are always ours: changes to those are not."
            : "");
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
        if (!run(job, command, &result, error)) {
            return NULL;
        }
        if (!g_path_is_absolute(g_strstrip(result.output))) {
            fail(error, "%s has no sanitizers", job->compiler);
            return NULL;
        }
        g_string_append_printf(preload, "%s%s", i > 0 ? ":" : "", result.output);
    }
    return g_strdup(preload->str);
}

static bool read_code(const Compilation *job, GBytes **code, GError **error)
{
    g_autofree char *path = tool_folder_path(job->tools, MODULE_NAME);
    g_clear_pointer(code, g_bytes_unref);
    return (*code = file_bytes(path)) != NULL || fail(error, "%s: cannot read", path);
}

/* gcc 11 cannot zero variables, and gcc 14's optimiser treats its own zeros as undefined. */
static bool needs_written_zeros(const Compilation *job)
{
    bool optimised = job->build == BUILD_FAST || job->build == BUILD_MUTED;
    return job->build != BUILD_DEBUG &&
           (job->zeroing == ZEROING_NONE || (optimised && !job->is_clang));
}

/* Compiles again with the zeros written in. The first compile gave the messages, which quote the
 * student's own text, and its code stays if this fails. */
static bool zero_in_the_text(Compilation *job, GBytes **code, GError **error)
{
    bool changed = false;
    for (size_t i = 0; i < job->source->files->len; i++) {
        const SourceFile *file = source_file(job->source, i);
        g_autofree char *text = unset_zeroed(file->text);
        if (text != NULL && !tool_folder_put(job->tools, file->name, text, strlen(text), error)) {
            return false;
        }
        changed |= text != NULL;
    }
    g_auto(ToolResult) result = {0};
    return !changed || (run_compiler(job, source_file(job->source, 0)->name, &result, error) &&
                        (!result.succeeded || read_code(job, code, error)));
}

static char *warnings_of(const Compilation *job, const ToolResult *result)
{
    g_autofree char *compilers = tidied(result->output);
    GString *warnings = g_string_new(compilers);
    for (size_t i = 0; i < job->source->files->len; i++) {
        unset_warn(warnings, source_file(job->source, i)->name, source_file(job->source, i)->text);
    }
    char *clean = text_clean(warnings->str, warnings->len, 2 * warnings->len + 64);
    g_string_free(warnings, TRUE);
    return clean;
}

static bool build_module(Compilation *job, Module *module, GError **error)
{
    job->tools = tool_folder_new(error);
    bool ready = job->tools != NULL;
    for (size_t i = 0; ready && i < job->written->files->len; i++) {
        const SourceFile *file = source_file(job->written, i);
        ready = tool_folder_put(job->tools, file->name, file->text, strlen(file->text), error);
    }
    g_auto(ToolResult) result = {0};
    if (!ready || !run_compiler(job, source_file(job->source, 0)->name, &result, error)) {
        return false;
    }
    if (!result.succeeded) {
        return explain_failure(job, &result, error);
    }
    g_autofree char *preload = find_preload(job, error);
    g_autoptr(GBytes) code = NULL;
    if (preload == NULL || !read_code(job, &code, error) ||
        (needs_written_zeros(job) && !zero_in_the_text(job, &code, error))) {
        return false;
    }
    *module = (Module){g_steal_pointer(&code), warnings_of(job, &result), g_steal_pointer(&preload),
                       job->spent};
    return true;
}

static bool cache_find(const char *key, Module *module)
{
    g_autoptr(GBytes) bytes = confined_cache_find(key);
    if (bytes == NULL) {
        return false;
    }
    g_autoptr(GVariant) entry = g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_TYPE), bytes, false);
    g_autoptr(GVariant) code = NULL;
    g_variant_get(entry, "(ss@ayd)", &module->warnings, &module->preload, &code, &module->seconds);
    module->code = g_variant_get_data_as_bytes(code);
    return true;
}

static void cache_keep(const char *key, const Module *module)
{
    GVariant *code = g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, module->code, true);
    g_autoptr(GVariant) entry =
        g_variant_new("(ss@ayd)", module->warnings, module->preload, code, module->seconds);
    g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(entry);
    confined_cache_keep(key, bytes);
}

static bool find_or_build(Compilation *job, Module *module, GError **error)
{
    g_autofree char *key = job->options->no_cache ? NULL : key_for(job);
    if (key != NULL && cache_find(key, module)) {
        /* It is charged all the same, so that a grade does not depend on what is in the cache. */
        if (module->seconds <= job->seconds) {
            job->spent = module->seconds;
            return true;
        }
        module_clear(module);
    }
    if (job->seconds == 0) {
        return explain_failure(job, &(ToolResult){.out_of_time = true}, error);
    }
    if (!build_module(job, module, error)) {
        return false;
    }
    if (key != NULL) {
        cache_keep(key, module);
    }
    return true;
}

bool compile(const Source *source, Build build, const BrainOptions *options, Module *module,
             GError **error)
{
    g_auto(Compilation) job = {.source = source, .build = build, .options = options};
    RunnerMaker *maker = options->maker;
    job.seconds = options->cpu_seconds > 0 ? options->cpu_seconds : USUAL_SECONDS;
    job.seconds = maker != NULL ? CLAMP(maker->seconds_left, 0, job.seconds) : job.seconds;
    /* Variables that are never set hold zero, so that results repeat. valgrind must see them. */
    job.zeroing = build == BUILD_DEBUG ? ZEROING_NONE : ZEROING_ASKED;
    job.written = source_with(source, NULL, NULL);
    source_put(job.written, LENIENCY_NAME, leniency_text);
    source_put(job.written, MUTING_NAME, muting_text);
    bool built = source_put_our_header(job.written, error) && find_compiler(&job, error) &&
                 find_or_build(&job, module, error);
    if (maker != NULL) {
        maker->seconds_left -= job.spent;
    }
    return built;
}
