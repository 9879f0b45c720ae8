/* The side of an integration that is the same in any engine: a model that plays one clip. */
#ifndef CHARACTER_H
#define CHARACTER_H

#include <sinew/assets.h>

#include <map>
#include <memory>
#include <vector>

/* A part of the model, as a fixed-function pipeline wants it. */
struct piece {
    const sinew_part *part;
    const sinew_mesh_info *mesh; /* of triangles */
    sinew_material material;
    const sinew_pixels *image; /* of the base colour, or null */

    const sinew_texture &texture() const;
    /* With the texture's transform applied. */
    sinew_vec2 uv(uint32_t vertex) const;
    /* The base colour times the vertex's own, in sRGB as the image is. */
    sinew_vec4 color(uint32_t vertex) const;
};

class character
{
  public:
    /* Loops `clip`, a name or an index; in a file with no clips, "0" is the rest pose. Throws the
     * reason for a failure, and prints warnings. */
    character(const char *file, const char *clip);

    const sinew_model_info &info() const;
    const std::vector<piece> &pieces() const;

    /* Nothing from here on allocates. */
    void advance(double seconds);
    /* Writes a position and a normal for each of the mesh's `padded_vertex_count` vertices. */
    void deform(const piece &p, float *vertices) const;
    /* Whether a negative scale has made its front faces clockwise. */
    bool is_mirrored(const piece &p) const;
    sinew_box bounds() const;

  private:
    template <class T> using owned = std::unique_ptr<T, void (*)(T *)>;

    uint32_t find_clip(const char *clip) const;
    const sinew_pixels *decode(uint32_t image);
    void add_piece(const sinew_part *part);

    owned<sinew_context> context{nullptr, sinew_context_destroy};
    owned<sinew_model> model{nullptr, sinew_model_destroy};
    owned<sinew_pose> pose{nullptr, sinew_pose_destroy};
    std::map<uint32_t, owned<sinew_pixels>> images;
    std::vector<piece> all_pieces;
    std::vector<sinew_affine> joints, palette;
    sinew_player player{};
};

#endif
