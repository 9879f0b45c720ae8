// Vertex frames, as MD2 has them: vertex v of frame f is texel f * vertex_count + v. For GLSL 3.30,
// GLSL ES 3.00 and later.
//
// The texels are in a buffer texture, or run along the rows of a 2D one if SINEW_FRAMES_2D is
// defined. An address beyond either reads the nearest end.
#ifndef SINEW_FRAMES_GLSL
#define SINEW_FRAMES_GLSL

#ifdef SINEW_FRAMES_2D
#define SinewFrames highp sampler2D
vec3 sinew_frame_texel(SinewFrames frames, int at)
{
    ivec2 size = textureSize(frames, 0);
    at = clamp(at, 0, size.x * size.y - 1);
    return texelFetch(frames, ivec2(at % size.x, at / size.x), 0).xyz;
}
#else
#define SinewFrames highp samplerBuffer
vec3 sinew_frame_texel(SinewFrames frames, int at)
{
    return texelFetch(frames, clamp(at, 0, textureSize(frames) - 1)).xyz;
}
#endif

// A position or a normal, `factor` of the way from the frame `pair.x` to the frame `pair.y`. A
// normal still needs normalising.
vec3 sinew_mix_frames(SinewFrames frames, int vertex_count, int vertex, ivec2 pair, float factor)
{
    return mix(sinew_frame_texel(frames, pair.x * vertex_count + vertex),
               sinew_frame_texel(frames, pair.y * vertex_count + vertex), factor);
}

#endif
