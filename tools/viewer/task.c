#include "task.h"

static void hear_warning(void *user, const char *message)
{
    text_list_add_new(&((task *)user)->warnings, message);
}

static bool hear_progress(void *user, const char *stage, float done)
{
    task *t = user;
    pthread_mutex_lock(&t->lock);
    snprintf(t->progress.stage, sizeof t->progress.stage, "%s", stage);
    t->progress.done = done;
    pthread_mutex_unlock(&t->lock);
    return !t->cancelled;
}

static void hear_of_input(void *user, const char *path)
{
    watch_add(&((task *)user)->inputs, path);
}

static void *run(void *argument)
{
    task *t = argument;
    sinew_context_options options = t->limits ? *t->limits : sinew_context_defaults();
    options.warn = hear_warning;
    options.progress = hear_progress;
    options.reading = hear_of_input;
    options.user = t;
    sinew_context *for_pool = sinew_context_create(NULL);
    sinew_pool *pool = for_pool ? sinew_pool_create(for_pool, t->thread_count) : NULL;
    if (pool)
        options.workers = sinew_pool_workers(pool);
    t->context = sinew_context_create(&options);
    t->succeeded = t->context ? t->work(t, t->data) : FAULT(&t->why, "out of memory");
    sinew_context_destroy(t->context);
    sinew_pool_destroy(pool);
    sinew_context_destroy(for_pool);
    t->finished = true;
    return NULL;
}

void task_start(task *t, task_work *work, void *data)
{
    *t = (task){data, t->thread_count, t->limits, .work = work};
    pthread_mutex_init(&t->lock, NULL);
    t->has_thread = pthread_create(&t->thread, NULL, run, t) == 0;
    if (!t->has_thread)
        run(t);
}

void task_cancel(task *t)
{
    t->cancelled = true;
}

task_progress task_how_far(task *t)
{
    pthread_mutex_lock(&t->lock);
    const task_progress progress = t->progress;
    pthread_mutex_unlock(&t->lock);
    return progress;
}

void *task_clear(task *t)
{
    void *data = t->data;
    if (!data)
        return NULL;
    if (t->has_thread)
        pthread_join(t->thread, NULL);
    pthread_mutex_destroy(&t->lock);
    text_list_clear(&t->warnings);
    watch_clear(&t->inputs);
    t->data = NULL;
    return data;
}

bool task_fail(task *t, const char *place)
{
    const char *cause = sinew_context_status(t->context) == SINEW_OK
                            ? "out of memory"
                            : sinew_context_error(t->context);
    return FAULT(&t->why, "%s%s%s", place ? place : "", place ? ": " : "", cause);
}
