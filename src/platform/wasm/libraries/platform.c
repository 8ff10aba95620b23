/* The part of GLib that each platform supplies, for one that has a single thread and no clock. */
#include <glib.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

gboolean g_mem_gc_friendly;
void g_quark_init(void);
void g_error_init(void);

__attribute__((constructor(101))) static void start_glib(void)
{
    setlocale(LC_CTYPE, "C.UTF-8"); /* in any other, wasi-libc's iconv damages memory */
    g_quark_init();
    g_error_init();
}

/* clang-format off */
void g_mutex_lock(GMutex *mutex) {}
void g_mutex_unlock(GMutex *mutex) {}
void g_rw_lock_reader_lock(GRWLock *lock) {}
void g_rw_lock_reader_unlock(GRWLock *lock) {}
void g_rw_lock_writer_lock(GRWLock *lock) {}
void g_rw_lock_writer_unlock(GRWLock *lock) {}
gboolean (g_once_init_enter)(volatile void *done) { return *(volatile size_t *)done == 0; }
void (g_once_init_leave)(volatile void *done, size_t value) { *(volatile size_t *)done = value; }
gboolean (g_once_init_enter_pointer)(void *done) { return *(void **)done == NULL; }
void (g_once_init_leave_pointer)(void *done, void *value) { *(void **)done = value; }
void *g_private_get(GPrivate *key) { return key->p; }
void g_private_set(GPrivate *key, void *value) { key->p = value; }
void *g_private_set_alloc0(GPrivate *key, size_t size) { return key->p = g_malloc0(size); }

/* The slice allocator needs a clock. Since 2.76 it is only malloc anyway. */
void *g_slice_alloc(size_t size) { return g_malloc(size); }
void *g_slice_alloc0(size_t size) { return g_malloc0(size); }
void g_slice_free1(size_t size, void *block) { g_free(block); }

/* All text is UTF-8, and no file lists other names for it. */
const char *_g_locale_charset_raw(void) { return "UTF-8"; }
const char *_g_locale_charset_unalias(const char *name) { return name; }
const char *_g_locale_get_charset_aliases(void) { return ""; }

/* Messages are not translated. */
const char *glib_gettext(const char *text) { return text; }
const char *glib_pgettext(const char *text, size_t context_length) { return text + context_length; }
const char *g_dngettext(const char *domain, const char *one, const char *many, gulong count)
{ return count == 1 ? one : many; }
/* clang-format on */

void *g_once_impl(GOnce *once, GThreadFunc function, void *data)
{
    if (once->status != G_ONCE_STATUS_READY) {
        *once = (GOnce){.retval = function(data), .status = G_ONCE_STATUS_READY};
    }
    return once->retval;
}

void g_slice_free_chain_with_offset(size_t size, void *chain, size_t next_offset)
{
    while (chain != NULL) {
        void *next = G_STRUCT_MEMBER(void *, chain, next_offset);
        g_free(chain);
        chain = next;
    }
}

static int compare_by(const void *a, const void *b, void *compare)
{
    return ((GCompareFunc)compare)(a, b);
}

void g_array_sort(GArray *array, GCompareFunc compare)
{
    g_array_sort_with_data(array, compare_by, compare);
}

void g_ptr_array_sort(GPtrArray *array, GCompareFunc compare)
{
    g_ptr_array_sort_with_data(array, compare_by, compare);
}

void g_list_free_full(GList *list, GDestroyNotify destroy)
{
    for (; list != NULL; list = g_list_delete_link(list, list)) {
        destroy(list->data);
    }
}

void g_slist_free_full(GSList *list, GDestroyNotify destroy)
{
    for (; list != NULL; list = g_slist_delete_link(list, list)) {
        destroy(list->data);
    }
}

/* These are in GLib's logging and testing files, which need sockets, processes and a clock. */

int g_strcmp0(const char *a, const char *b)
{
    return a != NULL && b != NULL ? strcmp(a, b) : (a != NULL) - (b != NULL);
}

void g_log(const char *domain, GLogLevelFlags level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    if (level & G_LOG_LEVEL_ERROR) {
        abort();
    }
}

void g_return_if_fail_warning(const char *domain, const char *function, const char *test)
{
    g_critical("%s: assertion '%s' failed", function, test);
}

void g_warn_message(const char *domain, const char *file, int line, const char *function,
                    const char *test)
{
    g_warning("%s:%d: check '%s' failed", file, line, test != NULL ? test : "not reached");
}

void g_assertion_message_expr(const char *domain, const char *file, int line, const char *function,
                              const char *test)
{
    g_error("%s:%d: assertion '%s' failed", file, line, test != NULL ? test : "not reached");
}

void g_assertion_message_cmpnum(const char *domain, const char *file, int line,
                                const char *function, const char *test, long double a,
                                const char *comparison, long double b, char type)
{
    g_assertion_message_expr(domain, file, line, function, test);
}

void g_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}
