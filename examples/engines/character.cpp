#include "character.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace
{

void warn(void * /*user*/, const char *message)
{
    fprintf(stderr, "warning: %s\n", message);
}

float to_srgb(float linear)
{
    const float c = std::clamp(linear, 0.0F, 1.0F);
    return c <= 0.0031308F ? 12.92F * c : 1.055F * std::pow(c, 1 / 2.4F) - 0.055F;
}

bool mirrors(const sinew_affine &matrix)
{
    const auto &[x, y, z] = matrix.m;
    const float determinant = x[0] * (y[1] * z[2] - y[2] * z[1]) +
                              x[1] * (y[2] * z[0] - y[0] * z[2]) +
                              x[2] * (y[0] * z[1] - y[1] * z[0]);
    return determinant < 0;
}

} // namespace

const sinew_texture &piece::texture() const
{
    return material.maps[SINEW_MAP_BASE_COLOR];
}

sinew_vec2 piece::uv(uint32_t vertex) const
{
    const sinew_texture &t = texture();
    const sinew_vec2 own = mesh->uvs[t.uv_set] ? mesh->uvs[t.uv_set][vertex] : sinew_vec2{};
    const float u = own.x * t.scale.x, v = own.y * t.scale.y;
    const float cosine = std::cos(t.rotation), sine = std::sin(t.rotation);
    return {t.offset.x + cosine * u + sine * v, t.offset.y + cosine * v - sine * u};
}

sinew_vec4 piece::color(uint32_t vertex) const
{
    const sinew_vec4 base = material.base_color;
    const sinew_vec4 own = mesh->colors ? mesh->colors[vertex] : sinew_vec4{1, 1, 1, 1};
    return {to_srgb(base.x * own.x), to_srgb(base.y * own.y), to_srgb(base.z * own.z),
            std::clamp(base.w * own.w, 0.0F, 1.0F)};
}

character::character(const char *file, const char *clip)
{
    sinew_context_options options = sinew_context_defaults();
    options.warn = warn;
    context.reset(sinew_context_create(&options));
    if (!context)
        throw std::bad_alloc();
    model.reset(sinew_model_load(context.get(), file, nullptr));
    if (model)
        pose.reset(sinew_pose_create(context.get(), sinew_model_skeleton(model.get())));
    if (!pose)
        throw std::runtime_error(sinew_context_error(context.get()));

    for (uint32_t i = 0; i < info().counts.parts; i++)
        add_piece(sinew_model_part(model.get(), i));
    if (all_pieces.empty())
        throw std::runtime_error(std::string(file) + ": it has no triangles to draw");

    joints.resize(info().needed_joint_count);
    palette.resize(info().matrix_count);
    player = sinew_player_start(model.get(), find_clip(clip), SINEW_PLAY_LOOP, 1);
    advance(0);
}

uint32_t character::find_clip(const char *clip) const
{
    if (const uint32_t named = sinew_model_find_clip(model.get(), clip); named != SINEW_NONE)
        return named;
    for (uint32_t i = 0; i < std::max(info().counts.clips, 1U); i++)
        if (std::to_string(i) == clip)
            return i;
    throw std::runtime_error(std::string("there is no clip \"") + clip +
                             "\"; `sinew info` lists them");
}

/* Once for each image. One that cannot be decoded is left out, with a warning. */
const sinew_pixels *character::decode(uint32_t image)
{
    if (image == SINEW_NONE)
        return nullptr;
    const auto [entry, is_new] = images.try_emplace(image, nullptr, sinew_pixels_destroy);
    if (is_new) {
        const sinew_bytes file = sinew_model_image(model.get(), image)->file;
        entry->second.reset(sinew_pixels_decode(context.get(), file));
        if (!entry->second)
            warn(nullptr, sinew_context_error(context.get()));
    }
    return entry->second.get();
}

void character::add_piece(const sinew_part *part)
{
    const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(model.get(), part->mesh));
    if (mesh->topology != SINEW_TRIANGLES) {
        warn(nullptr, "a mesh of lines or points is not drawn");
        return;
    }
    const sinew_material *material = sinew_model_material(model.get(), mesh->material);
    piece p{part, mesh, material ? *material : sinew_material_defaults(), nullptr};
    p.image = decode(p.texture().image);
    all_pieces.push_back(p);
}

const sinew_model_info &character::info() const
{
    return *sinew_model_describe(model.get());
}

const std::vector<piece> &character::pieces() const
{
    return all_pieces;
}

void character::advance(double seconds)
{
    sinew_player_advance(model.get(), &player, seconds, nullptr);
    const sinew_layer now = sinew_player_locate(model.get(), &player).layer;
    if (const sinew_clip *clip = sinew_model_clip(model.get(), now.clip))
        sinew_clip_sample(clip, now.seconds, pose.get());
    sinew_pose_to_model(pose.get(), info().needed_joint_count, joints.data());
    sinew_model_palette(model.get(), joints.data(), palette.data());
}

void character::deform(const piece &p, float *vertices) const
{
    sinew_deform_options options = sinew_deform_defaults();
    options.normals = SINEW_NORMALS_EXACT;
    const float *weights =
        p.mesh->morph_count ? sinew_pose_channels(pose.get()) + p.part->first_channel : nullptr;
    sinew_mesh_deform(sinew_model_mesh(model.get(), p.part->mesh), &palette[p.part->first_matrix],
                      weights, &options, vertices);
}

bool character::is_mirrored(const piece &p) const
{
    const sinew_affine *first = &palette[p.part->first_matrix];
    return std::count_if(first, first + p.mesh->matrix_count, mirrors) > p.mesh->matrix_count / 2;
}

sinew_box character::bounds() const
{
    return sinew_model_bounds(model.get(), palette.data(), sinew_pose_channels(pose.get()),
                              nullptr);
}
