/* Rounding a small clip's residuals into its segments. */
#include "compile/pack/small.h"

#include "base/math.h"

typedef struct small_encoder {
    const small_fit *fit;
    const small_value *end;
    const small_row *rows;
} small_encoder;

static float step_of(const small_encoder *e, const small_value *value)
{
    return e->rows[value->row].step[value->lane];
}

static uint32_t nibble_of(const small_encoder *e, const small_value *value, uint32_t segment)
{
    return width_nibble(value->peaks[segment] / step_of(e, value));
}

static small_row *make_rows(sinew_arena *arena, const small_encoder *e, float coarseness)
{
    uint32_t segment_count = small_segment_count(e->fit->plan->frames.frame_count);
    small_row *rows = SINEW_NEW(arena, small_row, small_row_count(&e->fit->tracks));
    for (const small_value *value = e->fit->values; rows && value < e->end; value++) {
        float step = fmaxf(coarseness * value->allowance, FLT_MIN);
        for (uint32_t segment = 0; segment < segment_count;
             segment++) /* which the widest field must hold */
            step = fmaxf(step, value->peaks[segment] / (1 << (WIDEST_FIELD - 1)));
        rows[value->row].offset[value->lane] = value->offset;
        rows[value->row].knot_scale[value->lane] = value->knot_scale;
        rows[value->row].step[value->lane] = step;
    }
    return rows;
}

/* Returns the bytes that the segments need, or 0 on failure. */
static size_t place_segments(sinew_arena *arena, const small_encoder *e, small_tracks *small)
{
    uint32_t frame_count = e->fit->plan->frames.frame_count,
             count = small_segment_count(frame_count);
    uint32_t *starts = SINEW_NEW(arena, uint32_t, count + 1);
    small->segment_starts = starts;
    for (uint32_t segment = 0; starts && segment < count; segment++) {
        uint64_t bits = 0;
        for (const small_value *value = e->fit->values; value < e->end; value++)
            bits += nibble_width(nibble_of(e, value, segment));
        uint64_t end = starts[segment] + WIDTH_BYTES * (uint64_t)small_row_count(small) +
                       (bits + 7) / 8 * SEGMENT_FRAMES;
        if (!sinew_within_limit(arena->context, end, INT32_MAX, "bytes in a small clip"))
            return 0;
        starts[segment + 1] = (uint32_t)end;
    }
    return starts ? small_segment_bytes(small, frame_count) : 0;
}

static void put_field(uint8_t *bytes, size_t bit, uint32_t field)
{
    for (uint32_t left = field << bit % 8, at = 0; left; left >>= 8)
        bytes[bit / 8 + at++] |= (uint8_t)left;
}

static void write_segment(const small_encoder *e, const small_tracks *small, uint32_t segment,
                          uint8_t *widths)
{
    uint32_t first = segment * SEGMENT_FRAMES,
             count = SINEW_MIN(e->fit->plan->frames.frame_count - first, SEGMENT_FRAMES);
    uint8_t *frames = widths + WIDTH_BYTES * small_row_count(small);
    size_t frame_bytes = small_frame_bytes(small, segment), bit = 0;
    for (const small_value *value = e->fit->values; value < e->end; value++) {
        uint32_t nibble = nibble_of(e, value, segment), width = nibble_width(nibble);
        double largest = (1U << width) - 1, per_step = 1.0 / step_of(e, value);
        widths[WIDTH_BYTES * value->row + value->lane % 4] |=
            (uint8_t)(nibble << 4 * (value->lane / 4));
        for (uint32_t frame = 0; frame < count; frame++) {
            double field = value->residuals[first + frame] * per_step + (largest + 1) / 2;
            put_field(frames + frame * frame_bytes, bit,
                      field > 0 ? (uint32_t)SINEW_MIN(field, largest) : 0);
        }
        bit += width;
    }
}

/* Copies what says where things go in the pose, and counts its bytes. */
static bool copy_places(sinew_arena *arena, small_tracks *small, uint64_t *bytes)
{
    small->constants = SINEW_COPY(arena, small->constants, small->constant_count);
    small->stills = SINEW_COPY(arena, small->stills, small_still_floats(small));
    small->patches = SINEW_COPY(arena, small->patches, small->patch_count);
    small->slots = SINEW_COPY(arena, small->slots, small->scalar_count);
    *bytes += small->constant_count * sizeof *small->constants +
              small_still_floats(small) * sizeof *small->stills +
              small->patch_count * sizeof *small->patches +
              small->scalar_count * sizeof *small->slots;
    return small->constants && small->stills && small->patches && small->slots;
}

sinew_clip *sinew_pack_small(sinew_arena *arena, const small_fit *fit, float coarseness)
{
    uint32_t frame_count = fit->plan->frames.frame_count;
    small_tracks small = fit->tracks;
    size_t shorts = (size_t)small_knot_shorts(&small, frame_count);
    small_encoder e = {.fit = fit, .end = fit->values + small_value_count(&small)};
    sinew_clip *clip = sinew_begin_packed_clip(arena, fit->plan);
    small.rows = e.rows = make_rows(arena, &e, coarseness);
    if (!clip || !small.rows || !copy_places(arena, &small, &clip->storage.bytes))
        return NULL;
    small.knots = SINEW_COPY(arena, small.knots, shorts);

    size_t size = !small.knots ? 0 : place_segments(arena, &e, &small);
    uint8_t *segments = size ? SINEW_NEW(arena, uint8_t, size) : NULL;
    if (!segments)
        return NULL;
    for (uint32_t segment = 0; segment < small_segment_count(frame_count); segment++)
        write_segment(&e, &small, segment, segments + small.segment_starts[segment]);
    small.segments = (sinew_bytes){segments, size};
    clip->small = small;
    clip->storage.bytes +=

        small_row_count(&small) * sizeof *small.rows + shorts * sizeof *small.knots +
        (small_segment_count(frame_count) + 1) * sizeof *small.segment_starts + size;
    return clip;
}
