#include "chart.h"

#include "require.h"

#include <errno.h>
#include <math.h>

/* Panels stand two abreast, each to its own scale. */
enum {
    MARGIN = 20,
    HEADING = 64,
    PANEL_WIDTH = 410,
    PANEL_TITLE = 10,
    PANEL_GAP = 34,
    NAME_WIDTH = 78,
    LONGEST_BAR = 240,
    BAR_PITCH = 20
};

typedef struct panel {
    FILE *out;
    int x, y; /* of its next bar */
    double slowest;
} panel;

static bool is_charted(const race_row *row)
{
    return row->work == WORK_POSE_HOT || row->work == WORK_POSE_CROWD ||
           row->work == WORK_SKIN_HOT || row->work == WORK_SKIN_CROWD;
}

/* A `speedup` of 0 is left unsaid. */
static void draw_bar(panel *p, const char *name, const char *colour, double nanoseconds,
                     double speedup)
{
    double length = LONGEST_BAR * nanoseconds / p->slowest;
    fprintf(p->out, "<text x='%d' y='%d'>%s</text>\n", p->x, p->y + 12, name);
    fprintf(p->out, "<rect x='%d' y='%d' width='%.1f' height='15' fill='%s'/>\n", p->x + NAME_WIDTH,
            p->y, length, colour);
    fprintf(p->out, "<text x='%.1f' y='%d'>%.*f ns", p->x + NAME_WIDTH + length + 6, p->y + 12,
            p->slowest < 100 ? 2 : 0, nanoseconds);
    if (speedup > 0)
        fprintf(p->out, " (%.1fx)", speedup);
    fputs("</text>\n", p->out);
    p->y += BAR_PITCH;
}

static void draw_panel(panel p, const race *r, const race_row *row)
{
    const double *times = row->nanoseconds;
    for (size_t set = 0; set < r->set_count; set++)
        p.slowest = fmax(p.slowest, times[set]);
    fprintf(p.out, "<text x='%d' y='%d' font-weight='bold'>%s</text>\n", p.x, p.y, row->title);
    p.y += PANEL_TITLE;
    draw_bar(&p, r->set_names[0], "#9aa3ad", times[0], 0);
    for (size_t set = 1; set < r->set_count; set++)
        draw_bar(&p, r->set_names[set], "#2b6cb0", times[set], times[0] / times[set]);
    if (row->work == WORK_SKIN_CROWD)
        draw_bar(&p, "store floor", "#dd8a2e", r->store_floor, 0);
}

static void draw_chart(FILE *out, const race *r)
{
    const race_row *rows[MOST_FILES * WORKLOAD_COUNT];
    int count = 0;
    for (size_t i = 0; i < r->row_count; i++)
        if (is_charted(&r->rows[i]))
            rows[count++] = &r->rows[i];
    int pitch = PANEL_TITLE + (int)r->set_count * BAR_PITCH + PANEL_GAP;
    int width = 2 * (MARGIN + PANEL_WIDTH), height = MARGIN + HEADING + (count + 1) / 2 * pitch;

    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='13' fill='#1f2933'>\n"
            "<rect width='%d' height='%d' fill='white'/>\n",
            width, height, width, height, width, height);
    fprintf(out,
            "<text x='%d' y='%d' font-size='16' font-weight='bold'>Time to pose a character and "
            "to skin a vertex: shorter is faster</text>\n<text x='%d' y='%d'>%s</text>\n",
            MARGIN, MARGIN + 10, MARGIN, MARGIN + 30, r->caption);
    for (int i = 0; i < count; i++)
        draw_panel((panel){out, MARGIN + i % 2 * PANEL_WIDTH, MARGIN + HEADING + i / 2 * pitch}, r,
                   rows[i]);
    fputs("</svg>\n", out);
}

void chart_write(const race *r, const char *path)
{
    FILE *out = fopen(path, "w");
    if (!out)
        give_up(path, strerror(errno));
    draw_chart(out, r);
    bool failed = ferror(out);
    if (fclose(out) != 0 || failed)
        give_up(path, strerror(errno));
}
