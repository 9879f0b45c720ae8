#include "check.h"

#include "require.h"
#include "timing/workloads.h"
#include "trials.h"

#include <float.h>
#include <math.h>

/* What the list's differences are a share of. It is never below `least`, as the lengths in a
 * palette near the bind pose cancel to nothing but rounding. */
static float magnitude(float_list list, float least)
{
    float most = fmaxf(least, FLT_MIN);
    for (size_t i = 0; i < list.count; i++)
        most = fmaxf(most, fabsf(list.at[i]));
    return most;
}

static void nudge(float_list list, float least)
{
    if (list.count > 0)
        list.at[list.count - 1] += (float)(3 * TOLERANCE) * magnitude(list, least);
}

/* A NaN on either side is infinitely wrong. */
static double difference(float_list expected, float_list found, float least)
{
    if (found.count != expected.count)
        return INFINITY;
    double worst = 0;
    for (size_t i = 0; i < expected.count; i++) {
        double gap = fabs((double)found.at[i] - expected.at[i]);
        worst = gap >= 0 ? fmax(worst, gap) : INFINITY; /* NaN is the worst */
    }
    return worst / magnitude(expected, least);
}

static void forget(outcome *o)
{
    free(o->lengths.at);
    free(o->others.at);
}

static bool check_set(const kernel_set *set, const trial *t, const outcome *expected, bool spoil)
{
    outcome found = {0};
    t->run(set, &found);
    float size = sinew_model_describe(set->model)->size;
    if (spoil) {
        nudge(found.lengths, size);
        nudge(found.others, 1);
    }
    double worst = fmax(difference(expected->lengths, found.lengths, size),
                        difference(expected->others, found.others, 1));
    forget(&found);
    printf("  %7.1e %-5s", worst, worst <= TOLERANCE ? "ok" : "WRONG");
    return worst <= TOLERANCE;
}

static bool check_trial(const lineup *l, const trial *t, bool spoil)
{
    outcome expected = {0};
    t->run(&l->sets[0], &expected);
    bool applies = expected.lengths.count + expected.others.count > 0, ok = true;
    printf("  %-26s%s", t->name, applies ? "" : "  not in this model");
    for (size_t i = 1; applies && i < l->set_count; i++)
        ok = check_set(&l->sets[i], t, &expected, spoil) && ok;
    putchar('\n');
    forget(&expected);
    return ok;
}

bool check_kernels(const lineup *l, bool spoil)
{
    if (l->set_count == 1) {
        printf("%s: this CPU has no vector kernels to check.\n\n", l->path);
        return true;
    }
    printf("%s, %s clips: the largest difference from plain C, of %g allowed\n\n  %-26s", l->path,
           name_packing(l->sets[0].model), TOLERANCE, "");
    for (size_t i = 1; i < l->set_count; i++)
        printf("  %-13s", l->sets[i].name);
    putchar('\n');
    bool ok = true;
    for (const trial *t = trials; t->name; t++)
        ok = check_trial(l, t, spoil) && ok;
    putchar('\n');
    return ok;
}
