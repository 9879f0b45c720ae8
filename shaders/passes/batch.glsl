// What the compute passes share: an invocation for each vertex of each character of a batch, and
// the range of the vertex buffer that holds those characters.
#include "../tables.glsl"

layout(local_size_x = SINEW_GROUP_SIZE) in;

// batch.x is the first character, and batch.y the word of the range where it starts.
#ifdef VULKAN
layout(push_constant) uniform Batch {
    ivec2 batch;
};
#define RANGE_SET set = 1,
#else
layout(location = 0) uniform ivec2 batch;
#define RANGE_SET
#endif

layout(RANGE_SET binding = 0, std430) buffer Range {
    float words[];
};

// Z carries on where X reaches the limit on groups. The result may be past the last vertex.
int own_vertex()
{
    return int(gl_WorkGroupID.z * gl_NumWorkGroups.x * SINEW_GROUP_SIZE + gl_GlobalInvocationID.x);
}

int own_character()
{
    return batch.x + int(gl_WorkGroupID.y);
}

// Where a vertex of this invocation's character starts in `words`.
int word_of(int vertex)
{
    return batch.y + (int(gl_WorkGroupID.y) * sinew_vertex_count() + vertex) *
                         sinew_model_word(0, SINEW_MODEL_VERTEX_WORDS);
}

vec3 load(int at)
{
    return vec3(words[at], words[at + 1], words[at + 2]);
}

void store(int at, vec3 v)
{
    words[at] = v.x;
    words[at + 1] = v.y;
    words[at + 2] = v.z;
}

void store_tangent(int vertex, vec4 tangent)
{
    int at = word_of(vertex) + SINEW_WORD_TANGENT;
    store(at, tangent.xyz);
    words[at + 3] = tangent.w;
}
