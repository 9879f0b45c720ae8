// After frames.glsl and deform.glsl.
uniform SinewFrames positions, normals;
uniform int vertex_count;
uniform vec4 centre_and_size;

// All that playback changes.
uniform ivec2 frames;
uniform float factor;
uniform bool morphing;

in vec2 uv;
out vec2 skin_uv;
out vec3 normal;

void main()
{
    SinewVertex v;
    if (morphing) {
        v = sinew_deform(gl_VertexID, 0);
    } else {
        v.position = sinew_mix_frames(positions, vertex_count, gl_VertexID, frames, factor);
        v.normal = sinew_mix_frames(normals, vertex_count, gl_VertexID, frames, factor);
    }
    // Quake's characters face +X, so look from there.
    vec3 p = (v.position - centre_and_size.xyz) / centre_and_size.w;
    gl_Position = vec4(-2.0 * p.z, -2.0 * p.y, -0.5 * p.x, 1.0);
    skin_uv = uv;
    normal = v.normal;
}
