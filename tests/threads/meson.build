# Under ThreadSanitizer, every program gets glib-order.c. Otherwise only the linter reads it.
glib_order = static_library('glib-order', 'glib-order.c', dependencies: gio_dep,
  build_by_default: false)
threads_dep = declare_dependency()
if get_option('b_sanitize') == 'thread'
  wraps = []
  foreach name : ['g_mutex_lock', 'g_mutex_unlock', 'g_cond_wait', 'g_once_init_enter',
                  'g_once_init_leave', 'g_atomic_rc_box_release_full',
                  'g_object_unref', 'g_task_new',
                  'g_task_set_task_data', 'g_task_run_in_thread', 'g_task_return_boolean',
                  'g_task_return_pointer', 'g_task_return_error']
    wraps += '-Wl,--wrap=' + name
  endforeach
  threads_dep = declare_dependency(link_whole: glib_order, link_args: wraps)
endif
