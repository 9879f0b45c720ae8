/* Even frames: how many a clip gets by default, and the fewest that hold a budget.
 *
 * The error does not fall steadily with the rate, since frames that land on keys do far better. So
 * every count is tried in turn, first at the times where earlier ones failed, which rules most out
 * at once. */
#include "bake/make/baker.h"

enum {
    LEAST_DEFAULT_RATE = 48,
    UNKEYED_RATE = 60,
    SENSIBLE_RATE = 120,      /* past which, and past the keys' own, frames become uneven */
    HIGHEST_EVEN_RATE = 1000, /* for a layout that has only even ones */
    MOST_STEPS = 1 << 30,
    STEPS_PER_JOB = 4,
    MOST_HARD_TIMES = 8
};

/* A count that is whole but for rounding must not gain one. */
static uint32_t round_up(double count)
{
    return (uint32_t)fmin(fmax(ceil(count * (1 - 1e-5)), 1), MOST_STEPS);
}

uint32_t sinew_default_steps(const take *t, float rate)
{
    const double period = t->info.period;
    if (period == 0)
        return 0;
    if (rate > 0 || t->key_steps == 0)
        return round_up(period * (rate > 0 ? rate : UNKEYED_RATE));
    return round_up((double)t->key_steps * round_up(LEAST_DEFAULT_RATE * period / t->key_steps));
}

typedef struct trial {
    const baker *b;
    const take *t;
    uint32_t steps, first_step;
    uint32_t hard_count;
    float hard_times[MOST_HARD_TIMES]; /* the latest first */
} trial;

/* Leaves the time of a failure in the bench. */
static bool steps_hold(const trial *tr, bench *own, uint32_t first, uint32_t count)
{
    const float allowance = tr->b->allowance;
    decoded_frame frames[2] = {own->frames[0], own->frames[1]};
    for (uint32_t step = first; step <= first + count; step++) {
        const decoded_frame older = frames[0];
        frames[0] = frames[1];
        frames[1] = older;
        frames[1].at = even_time(tr->t, step, tr->steps);
        sinew_baker_rehearse(tr->b, own, tr->t, &frames[1]);
        if (step == first)
            continue;
        if (sinew_error_between(tr->b, own, tr->t, frames, allowance) > allowance)
            return false;
        own->worst_time = (frames[0].at.time + frames[1].at.time) / 2;
        if (sinew_error_on(tr->b, own, tr->t, &frames[1]) > allowance)
            return false;
    }
    return true;
}

/* A bench's error marks that it has met a failure. */
static void try_steps(void *data, uint32_t index, uint32_t worker)
{
    const trial *tr = data;
    bench *own = &tr->b->benches[worker];
    uint32_t first = tr->first_step + index * STEPS_PER_JOB;
    if (own->error.between_frames == 0 &&
        !steps_hold(tr, own, first, SINEW_MIN(STEPS_PER_JOB, tr->steps - first)))
        own->error.between_frames = INFINITY;
}

static void remember(trial *tr, uint32_t place, float time)
{
    memmove(tr->hard_times + 1, tr->hard_times, place * sizeof time);
    tr->hard_times[0] = time;
}

static bool holds_at_hard_times(trial *tr)
{
    for (uint32_t i = 0; i < tr->hard_count; i++) {
        uint32_t step = (uint32_t)((double)tr->hard_times[i] / tr->t->info.period * tr->steps);
        if (!steps_hold(tr, tr->b->benches, SINEW_MIN(step, tr->steps - 1), 1)) {
            remember(tr, i, tr->hard_times[i]);
            return false;
        }
    }
    return true;
}

static bool run_trial(trial *tr, bool *holds)
{
    const baker *b = tr->b;
    const uint32_t workers = sinew_worker_count(b->context), batch = 4 * workers * STEPS_PER_JOB;
    *holds = holds_at_hard_times(tr);
    for (tr->first_step = 0; *holds && tr->first_step < tr->steps; tr->first_step += batch) {
        if (!sinew_progress(b->context, "choosing frames",
                            (float)(tr->t - b->takes) / (float)b->take_count))
            return false;
        for (uint32_t i = 0; i < workers; i++)
            b->benches[i].error.between_frames = 0;
        sinew_parallel_for(b->context, try_steps, tr,
                           (SINEW_MIN(batch, tr->steps - tr->first_step) - 1) / STEPS_PER_JOB + 1);
        for (const bench *own = b->benches; own < b->benches + workers; own++) {
            if (own->error.between_frames == 0)
                continue;
            *holds = false;
            tr->hard_count = SINEW_MIN(tr->hard_count + 1, MOST_HARD_TIMES);
            remember(tr, tr->hard_count - 1, own->worst_time);
        }
    }
    return true;
}

bool sinew_holds_evenly(baker *b, const take *t, uint32_t steps, bool *holds)
{
    return run_trial(&(trial){b, t, steps}, holds);
}

/* Of a long clip, counts a thousandth apart, and every one that lands on the keys. */
static uint32_t next_steps(const take *t, uint32_t steps)
{
    uint32_t next = steps + 1 + steps / 1000;
    return t->key_steps > 0 ? SINEW_MIN(next, (steps / t->key_steps + 1) * t->key_steps) : next;
}

bool sinew_find_even_frames(baker *b, take *t, bool *found)
{
    const double rate = b->foreign ? HIGHEST_EVEN_RATE : SENSIBLE_RATE;
    const uint32_t most = SINEW_MAX(round_up(t->info.period * rate), t->key_steps);
    trial tr = {b, t};
    *found = t->info.period == 0;
    while (!*found && (tr.steps = next_steps(t, tr.steps)) <= most)
        if (!run_trial(&tr, found))
            return false;
    t->frame_count = tr.steps + 1;
    t->times = NULL;
    return true;
}
