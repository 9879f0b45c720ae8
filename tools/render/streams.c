#include "streams.h"

#include "shot.h"

static attribute append(vertex_format *f, uint32_t stream, uint32_t components, bool present)
{
    attribute a = {stream, present ? f->strides[stream] : 0, components};
    f->strides[stream] += present ? components * (uint32_t)sizeof(float) : 0;
    return a;
}

vertex_format vertex_format_of(sinew_layout layout, uint32_t features)
{
    vertex_format f = {{0}};
    attribute *at = f.attributes;
    at[IN_POSITION] = append(&f, STREAM_DEFORMED, 3, true);
    at[IN_NORMAL] = append(&f, STREAM_DEFORMED, 3, true);
    at[IN_TANGENT] = append(&f, STREAM_DEFORMED, 4, layout == SINEW_LAYOUT_TANGENT);

    for (uint32_t i = 0; i < MAX_UV_PAIRS; i++)
        at[IN_UV_PAIRS + i] = append(&f, STREAM_STATIC, 4, i <= features / FEATURE_MORE_UV_PAIRS);
    at[IN_COLOR] = append(&f, STREAM_STATIC, 4, features & FEATURE_COLORS);
    at[IN_ADDRESS] = append(&f, STREAM_STATIC, 2, features & FEATURE_BAKED);

    f.strides[STREAM_INSTANCES] = sizeof(instance);
    for (uint32_t row = 0; row < 3; row++)
        at[IN_PLACE + row] = (attribute){STREAM_INSTANCES, row * (uint32_t)sizeof(sinew_vec4), 4};
    at[IN_CLIPS] = (attribute){STREAM_INSTANCES, offsetof(instance, clips), 2, true};
    at[IN_TIMES_AND_FADE] = (attribute){STREAM_INSTANCES, offsetof(instance, seconds), 3};
    return f;
}

size_t static_stream_size(const look *l)
{
    vertex_format f = vertex_format_of(SINEW_LAYOUT_NORMAL, l->features);
    return (size_t)f.strides[STREAM_STATIC] * l->mesh->vertex_count;
}

static void scatter(const look *l, const void *values, size_t size, char *out, size_t stride)
{
    for (size_t v = 0; values && v < l->mesh->vertex_count; v++)
        memcpy(out + v * stride, (const char *)values + v * size, size);
}

void write_static_stream(const look *l, char *out)
{
    vertex_format f = vertex_format_of(SINEW_LAYOUT_NORMAL, l->features);
    size_t stride = f.strides[STREAM_STATIC];
    for (size_t i = 0; i < l->uv_count; i++)
        scatter(l, l->uvs[i], sizeof(sinew_vec2),
                out + f.attributes[IN_UV_PAIRS].offset + i * sizeof(sinew_vec2), stride);
    scatter(l, l->mesh->colors, sizeof(sinew_vec4), out + f.attributes[IN_COLOR].offset, stride);
    scatter(l, l->addresses, sizeof(sinew_vec2), out + f.attributes[IN_ADDRESS].offset, stride);
}
