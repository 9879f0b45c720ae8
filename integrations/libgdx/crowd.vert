// SinewBake puts a #version line and its definitions first. With SINEW_BUFFER a texture's layers lie
// one after another in a buffer texture, and otherwise they are a 2D array, which ES 3.0 has.
#ifdef SINEW_BUFFER
uniform highp ivec2 u_sinewPageSize;
#define SINEW_VAT_PAGES highp samplerBuffer
#define SINEW_VAT_FETCH(pages, at) texelFetch(pages, (at).x + u_sinewPageSize.x * ((at).y + u_sinewPageSize.y * (at).z))
#endif

#include "vat.glsl"
#include "character.glsl"

uniform sampler2D u_sinewTable;
uniform SINEW_VAT_PAGES u_sinewMotion;
uniform SINEW_VAT_PAGES u_sinewNormals;
uniform SINEW_VAT_PAGES u_sinewTangents;
uniform float u_sinewClock;
uniform mat4 u_projViewTrans;

in vec3 a_position;
in vec3 a_normal;
in vec4 a_tangent;
in vec4 a_color;
in vec2 a_texCoord0;
in vec2 a_texCoord1;

// A character: the rows of its matrix, and what it plays.
in vec4 i_row0;
in vec4 i_row1;
in vec4 i_row2;
in vec4 i_leaving;
in vec4 i_playing;

out vec3 v_position;
out vec3 v_normal;
out vec4 v_tangent;
out vec4 v_color;
out vec2 v_uv;

void main()
{
    SinewVat vat = sinew_vat_open(u_sinewTable);
    SinewVatMoment now = sinew_vat_character(u_sinewTable, vat, i_leaving, i_playing, u_sinewClock);
    vec3 position = a_position, normal = a_normal, tangent = a_tangent.xyz;
    sinew_vat_deform(u_sinewTable, u_sinewMotion, u_sinewNormals, u_sinewTangents, vat, now, a_texCoord1,
                     position, normal, tangent);

    mat3x4 rows = mat3x4(i_row0, i_row1, i_row2);
    v_position = vec4(position, 1.0) * rows;
    v_normal = vec4(normal, 0.0) * rows;
    v_tangent = vec4(vec4(tangent, 0.0) * rows, a_tangent.w);
    v_color = a_color;
    v_uv = a_texCoord0;
    gl_Position = u_projViewTrans * vec4(v_position, 1.0);
}
