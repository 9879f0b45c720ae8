// Fills the vertex buffer.
#include "../deform.glsl"
#include "batch.glsl"

void main()
{
    int vertex = own_vertex();
    if (vertex >= sinew_vertex_count())
        return;
    SinewVertex v = sinew_deform(vertex, own_character());
    int vertex_words = sinew_model_word(0, SINEW_MODEL_VERTEX_WORDS);
    store(word_of(vertex), v.position);
    if (vertex_words > SINEW_WORD_NORMAL)
        store(word_of(vertex) + SINEW_WORD_NORMAL, v.normal);
    if (vertex_words > SINEW_WORD_TANGENT)
        store_tangent(vertex, v.tangent);
}
