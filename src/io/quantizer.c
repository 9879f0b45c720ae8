/* The colour cube is cut into cells, and the cells in use are split, again and again, where that
 * removes the most squared error: Heckbert's scheme, by variance in place of the median. */
#include "io/quantizer.h"

enum { CELL_BITS = 6, CELL_SHIFT = 8 - CELL_BITS, CELL_COUNT = 1 << 3 * CELL_BITS };

typedef struct cell {
    double weight, sum[3];
} cell;

typedef struct cluster {
    cell *cells;
    size_t count;
    double mean[3];
    int axis;      /* along which it varies most */
    double spread; /* the squared error along it */
} cluster;

static uint32_t cell_of(const uint8_t color[3])
{
    return (uint32_t)((color[0] >> CELL_SHIFT) << 2 * CELL_BITS |
                      (color[1] >> CELL_SHIFT) << CELL_BITS | color[2] >> CELL_SHIFT);
}

static bool is_clear(const uint8_t *pixel)
{
    return pixel[3] < 128;
}

/* Leaves the cells in use at the front, and returns their number. */
static size_t count_colors(const film *f, cell *cells, bool *has_clear)
{
    for (const sinew_pixels *frame = f->frames; frame < f->frames + f->frame_count; frame++)
        for (size_t i = 0; i < pixel_count(frame); i++) {
            const uint8_t *pixel = frame->rgba + 4 * i;
            *has_clear |= is_clear(pixel);
            if (is_clear(pixel))
                continue;
            cell *home = &cells[cell_of(pixel)];
            home->weight++;
            for (int c = 0; c < 3; c++)
                home->sum[c] += pixel[c];
        }
    size_t used = 0;
    for (size_t i = 0; i < CELL_COUNT; i++)
        if (cells[i].weight > 0)
            cells[used++] = cells[i];
    return used;
}

static cluster measure(cell *cells, size_t count)
{
    cluster k = {.cells = cells, .count = count};
    for (int c = 0; c < 3 && count > 0; c++) {
        double weight = 0, sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++) {
            weight += cells[i].weight;
            sum += cells[i].sum[c];
            squares += cells[i].sum[c] * cells[i].sum[c] / cells[i].weight;
        }
        k.mean[c] = sum / weight;
        double spread = squares - sum * k.mean[c];
        if (count > 1 && spread > k.spread) {
            k.spread = spread;
            k.axis = c;
        }
    }
    return k;
}

/* Keeps what lies below the mean, and returns the rest. */
static cluster split(cluster *k)
{
    size_t low = 0;
    for (size_t i = 0; i < k->count; i++) {
        cell moved = k->cells[i];
        if (moved.sum[k->axis] < k->mean[k->axis] * moved.weight) {
            k->cells[i] = k->cells[low];
            k->cells[low++] = moved;
        }
    }
    cluster high = measure(k->cells + low, k->count - low);
    *k = measure(k->cells, low);
    return high;
}

bool sinew_quantizer_fit(sinew_arena *arena, const film *f, quantizer *q)
{
    *q = (quantizer){.color_count = 1, .nearest = sinew_arena_take(arena, CELL_COUNT, 1)};
    cell *cells = SINEW_NEW(arena, cell, CELL_COUNT);
    if (!q->nearest || !cells)
        return false;
    memset(q->nearest, QUANTIZER_CLEAR, CELL_COUNT);

    cluster clusters[QUANTIZER_COLORS] = {measure(cells, count_colors(f, cells, &q->has_clear))};
    while (q->color_count < QUANTIZER_COLORS) {
        cluster *widest = clusters;
        for (uint32_t i = 1; i < q->color_count; i++)
            if (clusters[i].spread > widest->spread)
                widest = &clusters[i];
        if (widest->spread == 0)
            break;
        clusters[q->color_count++] = split(widest);
    }
    for (uint32_t i = 0; i < q->color_count; i++)
        for (int c = 0; c < 3; c++)
            q->colors[i][c] = (uint8_t)(clusters[i].mean[c] + 0.5);
    return true;
}

/* The first colour to ask decides for its whole cell. */
static uint8_t find_nearest(quantizer *q, const uint8_t color[3])
{
    uint8_t *known = &q->nearest[cell_of(color)];
    if (*known != QUANTIZER_CLEAR)
        return *known;
    int least = INT32_MAX;
    for (uint32_t i = 0; i < q->color_count; i++) {
        int distance = 0;
        for (int c = 0; c < 3; c++)
            distance += (color[c] - q->colors[i][c]) * (color[c] - q->colors[i][c]);
        if (distance < least) {
            least = distance;
            *known = (uint8_t)i;
        }
    }
    return *known;
}

/* Chooses between the nearest colour and one on the pixel's other side, by how far the pixel lies
 * from the one to the other. `threshold` is in 32nds. */
static uint8_t dither(quantizer *q, const uint8_t *pixel, int threshold)
{
    uint8_t near = find_nearest(q, pixel), beyond[3];
    for (int c = 0; c < 3; c++) {
        int overshot = pixel[c] + 2 * (pixel[c] - q->colors[near][c]);
        beyond[c] = (uint8_t)SINEW_MIN(SINEW_MAX(overshot, 0), 255);
    }
    uint8_t far = find_nearest(q, beyond);
    int along = 0, length = 0;
    for (int c = 0; c < 3; c++) {
        int step = q->colors[far][c] - q->colors[near][c];
        along += (pixel[c] - q->colors[near][c]) * step;
        length += step * step;
    }
    return 32 * along > threshold * length ? far : near;
}

void sinew_quantizer_map(quantizer *q, const sinew_pixels *frame, uint32_t y, uint8_t *indices)
{
    static const uint8_t bayer[4][4] = {
        {1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}};
    const uint8_t *pixel = frame->rgba + 4 * (size_t)y * frame->width;
    for (uint32_t x = 0; x < frame->width; x++, pixel += 4)
        indices[x] = is_clear(pixel) ? QUANTIZER_CLEAR : dither(q, pixel, bayer[y % 4][x % 4]);
}
