// Playing a bake, as docs/bake-format.md describes. For GLSL 3.30, GLSL ES 3.00 and later.
//
//     SinewVat vat = sinew_vat_open(table);
//     SinewVatMoment now = sinew_vat_at(table, vat, clip, sinew_vat_wrap(table, vat, clip, seconds));
//     sinew_vat_deform(table, motion, normals, tangents, vat, now, address, position, normal, tangent);
//
// Shadow and depth passes call the same, and motion vectors call it again with the last frame's moment.
// A texture's files are the layers of an array, row 0 first. Texels are fetched by whole numbers, so
// filtering and wrapping play no part. For a texture that the bake lacks, pass `motion` again.
#ifndef SINEW_VAT_GLSL
#define SINEW_VAT_GLSL

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
#endif

// To keep the layers some other way, such as in a buffer texture, define these two first.
#ifndef SINEW_VAT_PAGES
#define SINEW_VAT_PAGES sampler2DArray
#define SINEW_VAT_FETCH(pages, at) texelFetch(pages, at, 0)
#endif

// The table's header. A shader for one kind of bake runs faster if it overwrites `bones`, `joints` and
// `split` with constants.
struct SinewVat {
    int table_width;
    bool split;
    float levels;
    int textures;
    int width, rows_per_frame, frames_per_page;
    int first_record, record_size, sockets;
    int bones, influence_texels, first_bind, joints;
};

// A time of a clip: two frames, how far it is from the first to the second, and how they decode.
struct SinewVatFrames {
    int first, second;
    float factor;
    vec4 scale, zero;
};

// `fade` is the share of `to`, from 0 to 1.
struct SinewVatMoment {
    SinewVatFrames from, to;
    float fade;
};

struct SinewVatTransform {
    vec3 translation;
    vec4 rotation;
    vec3 scale;
};

vec4 sinew_vat_read(sampler2D table, int table_width, int index)
{
    return texelFetch(table, ivec2(index % table_width, index / table_width), 0);
}

SinewVat sinew_vat_open(sampler2D table)
{
    int width = textureSize(table, 0).x;
    vec4 kind = sinew_vat_read(table, width, 0);
    ivec4 frame = ivec4(sinew_vat_read(table, width, 1));
    ivec4 records = ivec4(sinew_vat_read(table, width, 2));
    ivec4 skin = ivec4(sinew_vat_read(table, width, 3));
    return SinewVat(width, kind.y == 4.0, kind.z, int(kind.w), frame.x, frame.y, frame.z, records.x,
                    records.y, records.w, skin.x, skin.y, skin.z, skin.w);
}

vec4 sinew_vat_clip(sampler2D table, SinewVat vat, int clip, int texel)
{
    return sinew_vat_read(table, vat.table_width, 4 + 4 * clip + texel);
}

vec4 sinew_vat_record(sampler2D table, SinewVat vat, int frame, int texel)
{
    return sinew_vat_read(table, vat.table_width, vat.first_record + frame * vat.record_size + texel);
}

// The time within a clip, `seconds` after it began: wrapped if it loops, and else held at its ends.
float sinew_vat_wrap(sampler2D table, SinewVat vat, int clip, float seconds)
{
    vec4 span = sinew_vat_clip(table, vat, clip, 0);
    bool loops = sinew_vat_clip(table, vat, clip, 3).x > 0.0 && span.z > 0.0;
    return loops ? mod(seconds, span.z) : clamp(seconds, 0.0, span.w);
}

SinewVatFrames sinew_vat_locate(sampler2D table, SinewVat vat, int clip, float seconds)
{
    vec4 span = sinew_vat_clip(table, vat, clip, 0);
    int first = int(span.x), last = first + int(span.y) - 1;
    float time = clamp(seconds, 0.0, span.z), factor;
    if (sinew_vat_clip(table, vat, clip, 3).y > 0.0) {
        for (int high = last; first < high;) {
            int middle = (first + high + 1) / 2;
            if (sinew_vat_record(table, vat, middle, 0).x <= time)
                first = middle;
            else
                high = middle - 1;
        }
        float from = sinew_vat_record(table, vat, first, 0).x;
        float to = sinew_vat_record(table, vat, min(first + 1, last), 0).x;
        factor = to > from ? (time - from) / (to - from) : 0.0;
    } else {
        float place = span.z > 0.0 ? time / span.z * (span.y - 1.0) : 0.0;
        first += int(place);
        factor = fract(place);
    }
    return SinewVatFrames(first, min(first + 1, last), factor, sinew_vat_clip(table, vat, clip, 1),
                          sinew_vat_clip(table, vat, clip, 2));
}

SinewVatMoment sinew_vat_at(sampler2D table, SinewVat vat, int clip, float seconds)
{
    SinewVatFrames frames = sinew_vat_locate(table, vat, clip, seconds);
    return SinewVatMoment(frames, frames, 0.0);
}

SinewVatMoment sinew_vat_fade(sampler2D table, SinewVat vat, SinewVatMoment moment, int clip,
                              float seconds, float fade)
{
    if (fade > 0.0)
        moment.to = sinew_vat_locate(table, vat, clip, seconds);
    if (fade >= 1.0)
        moment.from = moment.to;
    moment.fade = fade > 0.0 && fade < 1.0 ? fade : 0.0;
    return moment;
}

vec3 sinew_vat_code(SINEW_VAT_PAGES pages, SinewVat vat, ivec2 texel, int frame)
{
    int page = frame / vat.frames_per_page;
    texel.y += (frame - page * vat.frames_per_page) * vat.rows_per_frame;
    if (vat.split)
        return 256.0 * round(255.0 * SINEW_VAT_FETCH(pages, ivec3(texel, 2 * page)).rgb) +
               round(255.0 * SINEW_VAT_FETCH(pages, ivec3(texel, 2 * page + 1)).rgb);
    vec3 value = SINEW_VAT_FETCH(pages, ivec3(texel, page)).rgb;
    return vat.levels > 0.0 ? round(value * vat.levels) : value;
}

// Not by mix(), which may round a value that holds still.
vec3 sinew_vat_mixed(SINEW_VAT_PAGES pages, SinewVat vat, ivec2 texel, SinewVatFrames frames, vec3 zero)
{
    vec3 first = sinew_vat_code(pages, vat, texel, frames.first);
    return first - zero + (sinew_vat_code(pages, vat, texel, frames.second) - first) * frames.factor;
}

vec3 sinew_vat_offset(SINEW_VAT_PAGES pages, SinewVat vat, ivec2 texel, SinewVatFrames frames)
{
    return frames.scale.xyz * sinew_vat_mixed(pages, vat, texel, frames, frames.zero.xyz);
}

vec3 sinew_vat_direction(SINEW_VAT_PAGES pages, SinewVat vat, ivec2 texel, SinewVatMoment moment)
{
    vec3 middle = vec3(0.5 * vat.levels);
    vec3 direction = sinew_vat_mixed(pages, vat, texel, moment.from, middle);
    if (moment.fade > 0.0)
        direction = mix(direction, sinew_vat_mixed(pages, vat, texel, moment.to, middle), moment.fade);
    return direction;
}

SinewVatTransform sinew_vat_mix(SinewVatTransform a, SinewVatTransform b, float share)
{
    vec4 near = dot(a.rotation, b.rotation) < 0.0 ? -b.rotation : b.rotation;
    return SinewVatTransform(mix(a.translation, b.translation, share),
                             normalize(mix(a.rotation, near, share)), mix(a.scale, b.scale, share));
}

SinewVatTransform sinew_vat_kept(sampler2D table, SinewVat vat, int frame, int index)
{
    return SinewVatTransform(sinew_vat_record(table, vat, frame, 2 + 3 * index).xyz,
                             sinew_vat_record(table, vat, frame, 3 + 3 * index),
                             sinew_vat_record(table, vat, frame, 4 + 3 * index).xyz);
}

SinewVatTransform sinew_vat_played(sampler2D table, SinewVat vat, SinewVatFrames frames, int index)
{
    return sinew_vat_mix(sinew_vat_kept(table, vat, frames.first, index),
                         sinew_vat_kept(table, vat, frames.second, index), frames.factor);
}

// A socket in model space; or, counting on after the sockets, a joint in its parent's.
mat4x3 sinew_vat_socket(sampler2D table, SinewVat vat, SinewVatMoment moment, int index)
{
    SinewVatTransform t = sinew_vat_played(table, vat, moment.from, index);
    if (moment.fade > 0.0)
        t = sinew_vat_mix(t, sinew_vat_played(table, vat, moment.to, index), moment.fade);
    vec4 q = t.rotation;
    vec3 own = 2.0 * q.xyz, turn = own * q.w;
    float cosine = 2.0 * q.w * q.w - 1.0;
    return mat4x3((own * q.x + vec3(cosine, turn.z, -turn.y)) * t.scale.x,
                  (own * q.y + vec3(-turn.z, cosine, turn.x)) * t.scale.y,
                  (own * q.z + vec3(turn.y, -turn.x, cosine)) * t.scale.z, t.translation);
}

// A bone's matrix less the identity.
mat4x3 sinew_vat_bone(SINEW_VAT_PAGES pages, SinewVat vat, int bone, SinewVatFrames frames)
{
    mat4x3 m;
    for (int column = 0; column < 4; column++) {
        int n = 4 * bone + column;
        ivec2 texel = ivec2(n % vat.width, n / vat.width);
        m[column] = column == 3 ? sinew_vat_offset(pages, vat, texel, frames)
                                : frames.scale.w * sinew_vat_mixed(pages, vat, texel, frames, frames.zero.www);
    }
    return m;
}

// The same from local transforms, by walking up to the root.
mat4x3 sinew_vat_chain(sampler2D table, SinewVat vat, int bone, SinewVatMoment moment)
{
    int bind = vat.first_bind + 4 * bone;
    mat4x3 m = transpose(mat3x4(sinew_vat_read(table, vat.table_width, bind),
                                sinew_vat_read(table, vat.table_width, bind + 1),
                                sinew_vat_read(table, vat.table_width, bind + 2)));
    for (int joint = int(sinew_vat_read(table, vat.table_width, bind + 3).x); joint >= 0;) {
        m = sinew_vat_socket(table, vat, moment, vat.sockets + joint) * mat4(m);
        joint = int(sinew_vat_record(table, vat, moment.from.first, 2 + 3 * (vat.sockets + joint)).w);
    }
    return m - mat4x3(1.0);
}

mat4x3 sinew_vat_skin(sampler2D table, SINEW_VAT_PAGES pages, SinewVat vat, SinewVatMoment moment,
                      ivec2 address)
{
    mat4x3 sum = mat4x3(0.0);
    vec4 four = vec4(0.0);
    for (int i = 0; i < 4 * vat.influence_texels; i++) {
        four = i % 4 == 0 ? sinew_vat_read(table, vat.table_width, address.y * vat.table_width + address.x + i / 4)
                          : four.yzwx;
        int bone = int(four.x);
        float weight = 2.0 * fract(four.x);
        if (weight == 0.0)
            break;
        if (moment.fade > 0.0 && vat.joints > 0) {
            sum += weight * sinew_vat_chain(table, vat, bone, moment);
            continue;
        }
        sum += weight * (1.0 - moment.fade) * sinew_vat_bone(pages, vat, bone, moment.from);
        if (moment.fade > 0.0)
            sum += weight * moment.fade * sinew_vat_bone(pages, vat, bone, moment.to);
    }
    return sum;
}

// Takes a vertex of the bake's mesh to the moment. Normalise the directions where they are used.
void sinew_vat_deform(sampler2D table, SINEW_VAT_PAGES motion, SINEW_VAT_PAGES normals,
                      SINEW_VAT_PAGES tangents, SinewVat vat, SinewVatMoment moment, vec2 address,
                      inout vec3 position, inout vec3 normal, inout vec3 tangent)
{
    ivec2 texel = ivec2(address + 0.5);
    if (vat.bones > 0) {
        mat4x3 change = sinew_vat_skin(table, motion, vat, moment, texel);
        mat3 m = mat3(change) + mat3(1.0);
        mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
        position += change * vec4(position, 1.0);
        normal = cofactors * (dot(m[0], cofactors[0]) < 0.0 ? -normal : normal);
        tangent = m * tangent;
        return;
    }
    vec3 offset = sinew_vat_offset(motion, vat, texel, moment.from);
    if (moment.fade > 0.0)
        offset = mix(offset, sinew_vat_offset(motion, vat, texel, moment.to), moment.fade);
    float unit = vat.levels > 0.0 ? 2.0 / vat.levels : 1.0;
    position += offset;
    normal = unit * sinew_vat_direction(normals, vat, texel, moment);
    if (vat.textures > 2)
        tangent = unit * sinew_vat_direction(tangents, vat, texel, moment);
}

#endif
