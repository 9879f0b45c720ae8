/* Filtering is a plain sum over a grid of the environment, so it has no noise. A turn about the
 * vertical leaves the weights as they are, and so one set of them serves a whole row. */
#include "environment.h"

#include "shaders.h"
#include "vectors.h"

#include <stdlib.h>

enum { COLUMNS = 128, ROWS = COLUMNS / 2, GRID_COUNT = 3 };

/* Of a lobe's peak. What lies below is left out. */
#define LEAST_WEIGHT 2e-4f

/* The environment at the centres of cells. Each row is there twice, so that no sum has to wrap. */
typedef struct grid {
    uint32_t columns, rows;
    sinew_vec3 cells[ROWS][2 * COLUMNS];
} grid;

static sinew_vec3 direction_at(float across, float down)
{
    float longitude = (2 * across - 1) * PI, radius = sinf(down * PI);
    return (sinew_vec3){radius * sinf(longitude), cosf(down * PI), radius * cosf(longitude)};
}

static float centre(uint32_t cell, uint32_t count)
{
    return ((float)cell + 0.5f) / (float)count;
}

static void set_cell(grid *g, uint32_t row, uint32_t column, sinew_vec3 radiance)
{
    g->cells[row][column] = g->cells[row][column + g->columns] = radiance;
}

static void sample_grid(environment *light, grid *g)
{
    g->columns = COLUMNS;
    g->rows = ROWS;
    for (uint32_t y = 0; y < ROWS; y++)
        for (uint32_t x = 0; x < COLUMNS; x++)
            set_cell(g, y, x, light(direction_at(centre(x, COLUMNS), centre(y, ROWS))));
}

static void halve_grid(const grid *fine, grid *g)
{
    g->columns = fine->columns / 2;
    g->rows = fine->rows / 2;
    for (uint32_t y = 0; y < g->rows; y++) {
        const sinew_vec3 *upper = fine->cells[2 * y], *lower = fine->cells[2 * y + 1];
        for (uint32_t x = 0; x < g->columns; x++, upper += 2, lower += 2)
            set_cell(g, y, x, scaled(sum(sum(upper[0], upper[1]), sum(lower[0], lower[1])), 0.25f));
    }
}

/* Of light at an angle to a surface that is seen head-on. An `alpha` of 1 leaves the bare cosine.
 */
static float lobe_weight(float alpha, float cosine)
{
    return cosine > 0 ? ggx_distribution(alpha, sqrtf(fminf(0.5f + 0.5f * cosine, 1))) * cosine : 0;
}

/* Fills every column of the row that lies as far past a cell's edge as `first` does. */
static void filter_columns(const grid *g, float alpha, float down, uint32_t first, sinew_vec3 *row)
{
    sinew_vec3 axis = direction_at(0, down), sums[COLUMNS] = {{0}};
    float height = axis.y, radius = -axis.z, least = LEAST_WEIGHT * lobe_weight(alpha, 1),
          total = 0;
    float turns[COLUMNS];
    for (uint32_t x = 0; x < g->columns; x++)
        turns[x] = cosf(2 * PI * (centre(x, g->columns) - (float)first / COLUMNS));
    for (uint32_t y = 0; y < g->rows; y++) {
        float cell_height = cosf(centre(y, g->rows) * PI), area = sinf(centre(y, g->rows) * PI);
        for (uint32_t x = 0; x < g->columns; x++) {
            float weight = lobe_weight(alpha, height * cell_height + radius * area * turns[x]);
            if (weight < least)
                continue;
            weight *= area;
            total += weight;
            for (uint32_t i = 0; i < g->columns; i++)
                sums[i] = sum(sums[i], scaled(g->cells[y][x + i], weight));
        }
    }
    for (uint32_t i = 0; i < g->columns; i++)
        row[first + i * (COLUMNS / g->columns)] = scaled(sums[i], 1 / total);
}

static void fill_row(environment *light, const grid *grids, uint32_t layer, float down,
                     sinew_vec3 *row)
{
    if (layer == 0) {
        for (uint32_t x = 0; x < COLUMNS; x++)
            row[x] = light(direction_at((float)x / COLUMNS, down));
        return;
    }
    /* A wider lobe needs fewer cells. */
    const grid *g = &grids[(layer < GRID_COUNT ? layer : GRID_COUNT) - 1];
    float roughness = (float)layer / (REFLECTION_LAYERS - 1);
    for (uint32_t first = 0; first < COLUMNS / g->columns; first++)
        filter_columns(g, roughness * roughness, down, first, row);
}

bool filter_environment(environment *light, texture *t)
{
    *t = (texture){.name = "the environment",
                   .is_array = true,
                   .width = COLUMNS + 1,
                   .height = ROWS + 1,
                   .slice_count = REFLECTION_LAYERS};
    grid *grids = texture_allocate_halves(t) ? calloc(GRID_COUNT, sizeof *grids) : NULL;
    if (!grids)
        return false;
    sample_grid(light, grids);
    for (int i = 1; i < GRID_COUNT; i++)
        halve_grid(&grids[i - 1], &grids[i]);
    size_t texel = 0;
    for (uint32_t layer = 0; layer < REFLECTION_LAYERS; layer++)
        for (uint32_t y = 0; y <= ROWS; y++) {
            sinew_vec3 row[COLUMNS];
            fill_row(light, grids, layer, (float)y / ROWS, row);
            for (uint32_t x = 0; x <= COLUMNS; x++)
                texture_set_halves(t, texel++, row[x % COLUMNS]);
        }
    free(grids);
    return true;
}
