// Recomputes the tangents in the vertex buffer from its positions and normals. It writes no word
// that it reads, so invocations cannot race.
#include "../mikktspace.glsl"
#include "batch.glsl"

void main()
{
    int vertex = own_vertex();
    if (vertex >= sinew_vertex_count())
        return;
    int part = sinew_part_of(vertex), first = sinew_model_word(part, SINEW_PART_FIRST_VERTEX);
    if (!sinew_part_has(part, SINEW_FLAG_MIKKTSPACE))
        return;

    int fans = sinew_model_word(part, SINEW_PART_FANS);
    ivec4 fan = sinew_model_texel(fans + (vertex - first) * SINEW_FAN_TEXELS);
    int at = word_of(first + fan[SINEW_FAN_CENTRE]);
    vec3 centre = load(at), normal = sinew_unit(load(at + SINEW_WORD_NORMAL)), sum = vec3(0.0);
    for (int i = fan[SINEW_FAN_FIRST]; i < fan[SINEW_FAN_END]; i++) {
        ivec4 member = sinew_model_texel(i);
        sum += sinew_tangent_term(normal, load(word_of(first + member.x)) - centre,
                                  load(word_of(first + member.y)) - centre,
                                  intBitsToFloat(member.zw));
    }
    store_tangent(vertex,
                  vec4(sinew_finish_tangent(normal, sum), intBitsToFloat(fan[SINEW_FAN_SIGN])));
}
