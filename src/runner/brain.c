#include "runner/brain.h"

#include "base/paths.h"
#include "text/text.h"

void module_clear(Module *module)
{
    g_clear_pointer(&module->code, g_bytes_unref);
    g_clear_pointer(&module->warnings, g_free);
    g_clear_pointer(&module->preload, g_free);
}

static void brain_clear(void *data)
{
    Brain *brain = data;
    g_free(brain->name);
    module_clear(&brain->module);
    for (size_t i = 0; i < BUILD_COUNT; i++) {
        module_clear(&brain->later[i]);
    }
    g_clear_pointer(&brain->source, source_free);
    g_strfreev((char **)brain->options.defines);
    g_mutex_clear(&brain->lock);
}

static Brain *brain_new(const char *name)
{
    Brain *brain = g_atomic_rc_box_new0(Brain);
    brain->name = g_strdup(name);
    g_mutex_init(&brain->lock);
    return brain;
}

Brain *brain_ref(Brain *brain)
{
    return g_atomic_rc_box_acquire(brain);
}

void brain_unref(Brain *brain)
{
    g_atomic_rc_box_release_full(brain, brain_clear);
}

const char *brain_default_name(void)
{
    if (g_file_test("flocker.c", G_FILE_TEST_EXISTS)) {
        return "flocker.c";
    }
    bool is_in_bundle =
        !brain_has_reference() && g_file_test("student/flocker.c", G_FILE_TEST_EXISTS);
    return is_in_bundle ? "student/flocker.c" : BRAIN_REFERENCE;
}

bool brain_is_reference(const char *name)
{
    return g_strcmp0(name, BRAIN_REFERENCE) == 0 || g_strcmp0(name, BRAIN_REFERENCE_COURSE) == 0;
}

static const char *solution;
static bool is_prebuilt = true;

void brain_set_reference(const char *text, bool prebuilt)
{
    solution = text;
    is_prebuilt = prebuilt;
}

/* The reference of this name that was built with flockwork; NULL if there is none to use. */
static char *prebuilt_path(const char *name)
{
    g_autofree char *relative = g_strconcat("grader/assignments/", name, ".so", NULL);
    g_autofree char *path = paths_built(relative);
    return is_prebuilt && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

bool brain_has_reference(void)
{
    g_autofree char *path = prebuilt_path(BRAIN_REFERENCE);
    return solution != NULL || path != NULL;
}

/* Without its source, so that no message can quote it. */
static Brain *compile_reference(const char *name, GError **error)
{
    const char *course[] = {g_str_equal(name, BRAIN_REFERENCE) ? NULL : "COURSE_READING", NULL};
    g_autoptr(GError) wrong = NULL;
    Brain *brain = brain_compile(source_with(NULL, solution, NULL),
                                 &(BrainOptions){.defines = course}, &wrong);
    if (brain == NULL) {
        g_assert(wrong != NULL);
        fail(error, "the assignment's solution does not compile.\n%s", wrong->message);
        return NULL;
    }
    g_clear_pointer(&brain->source, source_free);
    g_free(brain->name);
    brain->name = g_strdup(name);
    return brain;
}

static Brain *open_reference(const char *name, GError **error)
{
    g_autofree char *path = prebuilt_path(name);
    if (path == NULL && solution == NULL) {
        fail(error,
             "this copy of flockwork has no \"%s\" brain, as that is the answer to the assignment; "
             "run it in the folder of your flocker.c, or give --brain FILE",
             name);
        return NULL;
    }
    if (path == NULL) {
        return compile_reference(name, error);
    }
    char *code = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &code, &size, error)) {
        return NULL;
    }
    Brain *brain = brain_new(name);
    brain->module = (Module){g_bytes_new_take(code, size), g_strdup(""), g_strdup(""), 0};
    return brain;
}

Brain *brain_compile(Source *source, const BrainOptions *options, GError **error)
{
    if (source == NULL) {
        return NULL;
    }
    BrainOptions chosen = options != NULL ? *options : (BrainOptions){0};
    g_autoptr(Brain) brain = brain_new(source_file(source, 0)->name);
    brain->source = source;
    brain->options = chosen;
    brain->options.defines = (const char *const *)g_strdupv((char **)chosen.defines);
    brain->options.cancellable = NULL;
    Build build = chosen.for_debugger ? BUILD_DEBUG : chosen.is_quick ? BUILD_QUICK : BUILD_FAST;
    return module_compile(source, build, &chosen, &brain->module, error) ? g_steal_pointer(&brain)
                                                                         : NULL;
}

Brain *brain_open(const char *name, const BrainOptions *options, GError **error)
{
    static const char *const references[] = {BRAIN_REFERENCE, BRAIN_REFERENCE_COURSE, NULL};
    name = name != NULL ? name : brain_default_name();
    if (brain_is_reference(name)) {
        return open_reference(name, error);
    }
    const char *meant = text_nearest(name, references);
    if (meant != NULL && !g_file_test(name, G_FILE_TEST_EXISTS)) {
        fail(error, "%s: there is no such file; did you mean \"%s\"?", name, meant);
        return NULL;
    }
    return brain_compile(source_read(name, error), options, error);
}

const char *const *brain_files(const Brain *brain)
{
    static const char *const none[] = {NULL};
    return brain->source != NULL ? (const char *const *)brain->source->paths->pdata : none;
}

const Module *brain_build(Brain *brain, Build build, GCancellable *cancellable)
{
    Module *later = &brain->later[build];
    g_mutex_lock(&brain->lock);
    if (brain->source != NULL && !brain->tried[build]) {
        BrainOptions options = brain->options;
        options.cancellable = cancellable;
        module_compile(brain->source, build, &options, later, NULL);
        brain->tried[build] = later->code != NULL || !g_cancellable_is_cancelled(cancellable);
    }
    const Module *module = later->code != NULL ? later : &brain->module;
    g_mutex_unlock(&brain->lock);
    return module;
}
