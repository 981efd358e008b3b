/* Tells ThreadSanitizer the order that GLib gives to threads. GLib's locks are futexes, and its
 * reference counts change in code that is not instrumented, so without this all looks like a race.
 *
 * The linker's --wrap sends only our own calls here. The locks that GLib takes for itself thus stay
 * unseen, and cannot hide a race by ordering it by chance. */
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

#define ERRAND_KEY "sc-errand"

/* Each name must be in meson.build too. */
#define WRAP(name)                                                                                 \
    __typeof__(name) __real_##name;                                                                \
    __typeof__(name) __wrap_##name

WRAP(g_mutex_lock);
WRAP(g_mutex_unlock);
WRAP(g_cond_wait);
WRAP(g_atomic_rc_box_release_full);
WRAP(g_task_run_in_thread);
WRAP(g_task_set_task_data);
WRAP(g_task_return_boolean);
WRAP(g_task_return_error);
WRAP(g_task_return_pointer);
WRAP(g_object_unref);
WRAP(g_task_new);
WRAP(g_once_init_enter);
WRAP(g_once_init_leave);

void __wrap_g_mutex_lock(GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

void __wrap_g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean __wrap_g_once_init_enter(volatile void *location)
{
    const gboolean first = __real_g_once_init_enter(location);
    __tsan_acquire((void *)location);
    return first;
}

void __wrap_g_once_init_leave(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    __real_g_once_init_leave(location, result);
}

/* Whoever drops the last reference comes after all who dropped theirs. */
static _Thread_local GDestroyNotify clear_box;

static void clear_last(gpointer box)
{
    __tsan_acquire(box);
    clear_box(box);
}

void __wrap_g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
    clear_box = clear;
    __tsan_release(box);
    __real_g_atomic_rc_box_release_full(box, clear_last);
}

void __wrap_g_object_unref(gpointer object)
{
    __tsan_release(object);
    __real_g_object_unref(object);
}

/* A task's data goes to its thread, and comes back to the callback when that returns a result.
 * Whichever thread is the last to hold the task frees the data, and may be the last to hold its
 * source object too. */
typedef struct {
    GAsyncReadyCallback callback;
    gpointer callback_data;
    gpointer source;
    GTaskThreadFunc work;
    gpointer data;
    GDestroyNotify free_data;
} Errand;

static void free_errand(gpointer data)
{
    Errand *errand = data;
    __tsan_acquire(errand);
    if (errand->free_data != NULL)
        errand->free_data(errand->data);
    if (errand->source != NULL) {
        __tsan_acquire(errand->source);
        __real_g_object_unref(errand->source);
    }
    g_free(errand);
}

static Errand *errand_of(GTask *task)
{
    return g_object_get_data(G_OBJECT(task), ERRAND_KEY);
}

static void call_back(GObject *source, GAsyncResult *task, gpointer data)
{
    Errand *errand = data;
    __tsan_acquire(errand);
    if (errand->callback != NULL)
        errand->callback(source, task, errand->callback_data);
    __tsan_release(errand);
}

GTask *__wrap_g_task_new(gpointer source, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer data)
{
    Errand *errand = g_new(Errand, 1);
    *errand = (Errand){callback, data, source != NULL ? g_object_ref(source) : NULL};
    GTask *task = __real_g_task_new(source, cancellable, call_back, errand);
    g_object_set_data_full(G_OBJECT(task), ERRAND_KEY, errand, free_errand);
    return task;
}

void __wrap_g_task_set_task_data(GTask *task, gpointer data, GDestroyNotify free_data)
{
    errand_of(task)->data = data;
    errand_of(task)->free_data = free_data;
    __real_g_task_set_task_data(task, data, NULL);
}

static void run_errand(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    __tsan_acquire(errand_of(task));
    errand_of(task)->work(task, source, data, cancellable);
}

void __wrap_g_task_run_in_thread(GTask *task, GTaskThreadFunc work)
{
    errand_of(task)->work = work;
    __tsan_release(errand_of(task));
    __real_g_task_run_in_thread(task, run_errand);
}

void __wrap_g_task_return_boolean(GTask *task, gboolean result)
{
    __tsan_release(errand_of(task));
    __real_g_task_return_boolean(task, result);
}

void __wrap_g_task_return_pointer(GTask *task, gpointer result, GDestroyNotify free_result)
{
    __tsan_release(errand_of(task));
    __real_g_task_return_pointer(task, result, free_result);
}

void __wrap_g_task_return_error(GTask *task, GError *error)
{
    __tsan_release(errand_of(task));
    __real_g_task_return_error(task, error);
}
