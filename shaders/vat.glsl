// Playing a bake's vertex animation textures. For GLSL 3.30, GLSL ES 3.00 and later.
//
// A texture's pages are the layers of an array, row 0 first. Texels are fetched by whole-numbered
// address, so filtering, wrapping and the texture's size play no part.
#ifndef SINEW_VAT_GLSL
#define SINEW_VAT_GLSL

struct SinewVat {
    int rows_per_frame;
    int frames_per_page;
};

// Two frames, counted over all pages, and how far a moment lies from the first to the second.
struct SinewVatFrames {
    int first;
    int second;
    float factor;
};

// The frames around `seconds` of a clip, clamped to it. To loop, pass mod(seconds, period).
SinewVatFrames sinew_vat_locate(int first_frame, int frame_count, float period, float seconds)
{
    int last = frame_count - 1;
    float at = period > 0.0 ? clamp(seconds / period, 0.0, 1.0) * float(last) : 0.0;
    int frame = int(at);
    return SinewVatFrames(first_frame + frame, first_frame + min(frame + 1, last), fract(at));
}

highp vec3 sinew_vat_fetch(highp sampler2DArray pages, SinewVat vat, ivec2 address, int frame)
{
    int page = frame / vat.frames_per_page;
    int row = (frame - page * vat.frames_per_page) * vat.rows_per_frame + address.y;
    return texelFetch(pages, ivec3(address.x, row, page), 0).xyz;
}

// `address` is the vertex's own, from the bake's mesh.
highp vec3 sinew_vat_sample(highp sampler2DArray pages, SinewVat vat, highp vec2 address,
                            SinewVatFrames frames)
{
    ivec2 texel = ivec2(address + 0.5);
    return mix(sinew_vat_fetch(pages, vat, texel, frames.first),
               sinew_vat_fetch(pages, vat, texel, frames.second), frames.factor);
}

// `scale` is the clip's.
highp vec3 sinew_vat_position(highp sampler2DArray offsets, SinewVat vat, highp vec2 address,
                              SinewVatFrames frames, highp vec3 rest, highp vec3 scale)
{
    return rest + scale * sinew_vat_sample(offsets, vat, address, frames);
}

// Not quite of unit length: normalise it where it is used.
vec3 sinew_vat_normal(highp sampler2DArray normals, SinewVat vat, highp vec2 address,
                      SinewVatFrames frames)
{
    return sinew_vat_sample(normals, vat, address, frames);
}

#endif
