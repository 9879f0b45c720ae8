// Playing a bake, as docs/bake-format.md describes, for Unity and Unreal. Texels are loaded by whole
// numbers, with the top row of a file at y = 0.
//
// A Custom node in Unreal can hold functions but no types, so two frames of a clip are a matrix whose
// rows are (first, second, factor, 0), the clip's scale, and its zero. Where a function takes `fade`,
// that is the share of `playing`, and at 1 `leaving` is not read.
#ifndef SINEW_VAT_HLSL
#define SINEW_VAT_HLSL

#define SINEW_TABLE Texture2D<float4>

// A texture's files are the layers of an array, or else tiles from left to right and then down.
#ifdef SINEW_VAT_TILES
#define SINEW_PAGES Texture2D<float4>
#else
#define SINEW_PAGES Texture2DArray<float4>
#endif

uint sinew_width(SINEW_TABLE image)
{
    uint width, height;
    image.GetDimensions(width, height);
    return width;
}

float4 sinew_read(SINEW_TABLE table, uint index)
{
    uint width = sinew_width(table);
    return table.Load(int3(index % width, index / width, 0));
}

float4 sinew_record(SINEW_TABLE table, uint frame, uint texel)
{
    uint2 records = (uint2)sinew_read(table, 2u).xy;
    return sinew_read(table, records.x + frame * records.y + texel);
}

// A clip's first frame, its count of frames, its period and its end.
float4 sinew_span(SINEW_TABLE table, float clip_index)
{
    return sinew_read(table, 4 + 4 * (uint)(clip_index + 0.5));
}

// The frames `seconds` after a clip began: wrapped if it loops, and else held at its ends.
float3x4 sinew_locate(SINEW_TABLE table, float clip_index, float seconds)
{
    uint entry = 4 + 4 * (uint)(clip_index + 0.5);
    float4 span = sinew_span(table, clip_index), kind = sinew_read(table, entry + 3);
    float time = min(seconds, span.w);
    if (kind.x > 0 && span.z > 0)
        time = seconds - span.z * floor(seconds / span.z);
    time = clamp(time, 0, span.z);

    uint first = (uint)span.x, last = first + (uint)span.y - 1;
    float factor = 0;
    if (kind.y > 0) {
        uint high = last;
        [loop] while (first < high) {
            uint middle = (first + high + 1) / 2;
            if (sinew_record(table, middle, 0u).x <= time)
                first = middle;
            else
                high = middle - 1;
        }
        if (first < last) {
            float start = sinew_record(table, first, 0u).x;
            factor = (time - start) / (sinew_record(table, first + 1, 0u).x - start);
        }
    } else if (span.z > 0) {
        float place = time / span.z * (span.y - 1);
        first += (uint)place;
        factor = frac(place);
    }
    return float3x4(float4(first, min(first + 1, last), factor, 0), sinew_read(table, entry + 1),
                    sinew_read(table, entry + 2));
}

float3 sinew_layer(SINEW_PAGES pages, uint2 page_size, uint2 texel, uint layer)
{
#ifdef SINEW_VAT_TILES
    uint across = sinew_width(pages) / page_size.x;
    return pages.Load(int3(texel + page_size * uint2(layer % across, layer / across), 0)).rgb;
#else
    return pages.Load(int4(texel, layer, 0)).rgb;
#endif
}

float3 sinew_code(SINEW_TABLE table, SINEW_PAGES pages, uint2 texel, uint frame)
{
    float4 kind = sinew_read(table, 0u);
    uint3 shape = (uint3)sinew_read(table, 1u).xyz;
    uint2 page_size = uint2(shape.x, shape.y * shape.z);
    uint2 at = uint2(texel.x, texel.y + (frame % shape.z) * shape.y);
    uint page = frame / shape.z;
    float3 code = sinew_layer(pages, page_size, at, kind.y == 4 ? 2 * page : page);
    if (kind.y == 4)
        code = 256 * round(255 * code) + round(255 * sinew_layer(pages, page_size, at, 2 * page + 1));
    else if (kind.z > 0)
        code = round(code * kind.z);
    return code;
}

float3 sinew_mixed(SINEW_TABLE table, SINEW_PAGES pages, uint2 texel, float3x4 frames, float3 zero)
{
    return lerp(sinew_code(table, pages, texel, (uint)frames[0].x) - zero,
                sinew_code(table, pages, texel, (uint)frames[0].y) - zero, frames[0].z);
}

float3 sinew_offset(SINEW_TABLE table, SINEW_PAGES pages, uint2 texel, float3x4 frames)
{
    return frames[1].xyz * sinew_mixed(table, pages, texel, frames, frames[2].xyz);
}

float3 sinew_direction(SINEW_TABLE table, SINEW_PAGES pages, uint2 texel, float3x4 leaving,
                       float3x4 playing, float fade)
{
    float3 middle = 0.5 * sinew_read(table, 0u).zzz;
    float3 direction = sinew_mixed(table, pages, texel, playing, middle);
    if (fade < 1)
        direction = lerp(sinew_mixed(table, pages, texel, leaving, middle), direction, fade);
    return direction;
}

// A bone's matrix less the identity.
float3x4 sinew_bone(SINEW_TABLE table, SINEW_PAGES pages, uint bone, float3x4 frames)
{
    uint width = (uint)sinew_read(table, 1u).x;
    uint4 index = 4 * bone + uint4(0, 1, 2, 3), x = index % width, y = index / width;
    return transpose(float4x3(
        frames[1].w * sinew_mixed(table, pages, uint2(x.x, y.x), frames, frames[2].www),
        frames[1].w * sinew_mixed(table, pages, uint2(x.y, y.y), frames, frames[2].www),
        frames[1].w * sinew_mixed(table, pages, uint2(x.z, y.z), frames, frames[2].www),
        sinew_offset(table, pages, uint2(x.w, y.w), frames)));
}

// A transform is a matrix whose rows are a translation, a quaternion and a scale.
float3x4 sinew_kept(SINEW_TABLE table, uint frame, uint index)
{
    return float3x4(sinew_record(table, frame, 2 + 3 * index), sinew_record(table, frame, 3 + 3 * index),
                    sinew_record(table, frame, 4 + 3 * index));
}

float3x4 sinew_mix(float3x4 a, float3x4 b, float share)
{
    float4 turn = dot(a[1], b[1]) < 0 ? -b[1] : b[1];
    return float3x4(lerp(a[0], b[0], share), normalize(lerp(a[1], turn, share)), lerp(a[2], b[2], share));
}

float3x4 sinew_played(SINEW_TABLE table, float3x4 frames, uint index)
{
    return sinew_mix(sinew_kept(table, (uint)frames[0].x, index),
                     sinew_kept(table, (uint)frames[0].y, index), frames[0].z);
}

// The matrix of a socket in model space; or, counting on after the sockets, of a joint in its parent's.
float3x4 sinew_socket(SINEW_TABLE table, uint index, float3x4 leaving, float3x4 playing, float fade)
{
    float3x4 held = sinew_played(table, playing, index);
    if (fade < 1)
        held = sinew_mix(sinew_played(table, leaving, index), held, fade);
    float4 q = held[1];
    float3 own = 2 * q.xyz, turn = own * q.w;
    float cosine = 2 * q.w * q.w - 1;
    return transpose(float4x3((own * q.x + float3(cosine, turn.z, -turn.y)) * held[2].x,
                              (own * q.y + float3(-turn.z, cosine, turn.x)) * held[2].y,
                              (own * q.z + float3(turn.y, -turn.x, cosine)) * held[2].z, held[0].xyz));
}

// A bone's matrix less the identity, from local transforms.
float3x4 sinew_chain(SINEW_TABLE table, uint bone, float3x4 leaving, float3x4 playing, float fade)
{
    uint bind = (uint)sinew_read(table, 3u).z + 4 * bone, sockets = (uint)sinew_read(table, 2u).w;
    float3x4 m = float3x4(sinew_read(table, bind), sinew_read(table, bind + 1), sinew_read(table, bind + 2));
    float joint = sinew_read(table, bind + 3).x;
    [loop] while (joint >= 0) {
        uint index = sockets + (uint)joint;
        m = mul(sinew_socket(table, index, leaving, playing, fade),
                float4x4(m[0], m[1], m[2], float4(0, 0, 0, 1)));
        joint = sinew_record(table, (uint)playing[0].x, 2 + 3 * index).w;
    }
    return m - float3x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);
}

float3x4 sinew_skin(SINEW_TABLE table, SINEW_PAGES pages, uint2 address, float3x4 leaving,
                    float3x4 playing, float fade)
{
    uint4 skin = (uint4)sinew_read(table, 3u);
    uint start = address.y * sinew_width(table) + address.x;
    float3x4 sum = float3x4(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    float4 four = float4(0, 0, 0, 0);
    [loop] for (uint i = 0; i < 4 * skin.y; i++) {
        four = four.yzwx;
        if (i % 4 == 0)
            four = sinew_read(table, start + i / 4);
        uint bone = (uint)four.x;
        float weight = 2 * frac(four.x);
        if (weight == 0)
            break;
        if (fade < 1 && skin.w > 0) {
            sum += weight * sinew_chain(table, bone, leaving, playing, fade);
        } else {
            sum += weight * fade * sinew_bone(table, pages, bone, playing);
            if (fade < 1)
                sum += weight * (1 - fade) * sinew_bone(table, pages, bone, leaving);
        }
    }
    return sum;
}

// How far a vertex of the bake's mesh is from its rest. The directions come out at unit length. For a
// texture that the bake lacks, pass `motion` again.
float3 sinew_deform(SINEW_TABLE table, SINEW_PAGES motion, SINEW_PAGES normals, SINEW_PAGES tangents,
                    float2 address, float3x4 leaving, float3x4 playing, float fade, float3 rest,
                    inout float3 normal, inout float3 tangent)
{
    uint2 texel = (uint2)(address + 0.5);
    float3 offset;
    if (sinew_read(table, 3u).x > 0) {
        float3x4 change = sinew_skin(table, motion, texel, leaving, playing, fade);
        float3 x = change[0].xyz + float3(1, 0, 0), y = change[1].xyz + float3(0, 1, 0),
               z = change[2].xyz + float3(0, 0, 1);
        offset = mul(change, float4(rest, 1));
        normal = mul(float3x3(cross(y, z), cross(z, x), cross(x, y)), normal);
        normal *= dot(x, cross(y, z)) < 0 ? -1 : 1;
        tangent = mul(float3x3(x, y, z), tangent);
    } else {
        offset = sinew_offset(table, motion, texel, playing);
        if (fade < 1)
            offset = lerp(sinew_offset(table, motion, texel, leaving), offset, fade);
        normal = sinew_direction(table, normals, texel, leaving, playing, fade);
        if (sinew_read(table, 0u).w > 2)
            tangent = sinew_direction(table, tangents, texel, leaving, playing, fade);
    }
    normal /= max(length(normal), 1e-20);
    tangent /= max(length(tangent), 1e-20);
    return offset;
}

// The same for a character of a crowd:
//     leaving = (clip, seconds at clock 0, speed, the fade at clock 0)
//     playing = (clip, seconds at clock 0, speed, the fade's rise in a second)
float3 sinew_character(SINEW_TABLE table, SINEW_PAGES motion, SINEW_PAGES normals, SINEW_PAGES tangents,
                       float2 address, float4 leaving, float4 playing, float clock, float3 rest,
                       inout float3 normal, inout float3 tangent)
{
    float fade = saturate(leaving.w + playing.w * clock);
    float3x4 now = sinew_locate(table, playing.x, playing.y + playing.z * clock), old = now;
    if (fade < 1)
        old = sinew_locate(table, leaving.x, leaving.y + leaving.z * clock);
    return sinew_deform(table, motion, normals, tangents, address, old, now, fade, rest, normal, tangent);
}

#endif
