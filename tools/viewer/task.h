/* Work on a thread of its own, with its own context, so that the window never waits for it. */
#ifndef SINEW_VIEWER_TASK_H
#define SINEW_VIEWER_TASK_H

#include "device/fault.h"
#include "watch.h"

#include <pthread.h>
#include <sinew/assets.h>
#include <stdatomic.h>

typedef struct task task;
typedef bool task_work(task *t, void *data);

typedef struct task_progress {
    char stage[32];
    float done;
} task_progress;

/* Zeroed, it is idle. */
struct task {
    void *data;            /* from its start until it is cleared */
    uint32_t thread_count; /* that its work is spread over, set beforehand; 0 is every core */
    const sinew_context_options *limits; /* set beforehand too; NULL is the defaults */

    /* These are the work's until it has finished. */
    sinew_context *context;
    bool succeeded;
    fault why;
    text_list warnings;
    watch inputs;

    task_work *work;
    pthread_t thread;
    bool has_thread;
    atomic_bool finished, cancelled;
    pthread_mutex_t lock; /* for the progress */
    task_progress progress;
};

void task_start(task *t, task_work *work, void *data);
/* The work fails at its next report of progress. */
void task_cancel(task *t);
task_progress task_how_far(task *t);

static inline bool task_has_finished(task *t)
{
    return t->data && t->finished;
}

/* Waits for the work to finish, if it has not, and makes the task idle. Returns its data. */
void *task_clear(task *t);

/* For the work. Is false, and gives the context's error as the reason, after `place` unless NULL.
 */
bool task_fail(task *t, const char *place);

#endif
