#include "formats/gltf/draco_shim.h"

#include "formats/gltf/schema.h"

#include <cstdio>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <exception>

struct sinew_draco {
    std::unique_ptr<draco::Mesh> mesh;
};

static uint64_t read_count(draco::DecoderBuffer &buffer, bool is_varint)
{
    uint32_t count = 0;
    return (is_varint ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count)) ? count : 0;
}

static uint64_t read_claim(draco::DecoderBuffer &buffer)
{
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
        return 0;
    const int version = 10 * header.version_major + header.version_minor;
    draco::GeometryMetadata metadata;
    if (version >= 13 && (header.flags & METADATA_FLAG_MASK))
        draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);

    /* The two counts, after what each method and version puts before them. */
    const bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    const bool is_varint = version >= (is_edgebreaker ? 20 : 22);
    uint8_t traversal = 0;
    if (is_edgebreaker && buffer.Decode(&traversal) && version < 22)
        read_count(buffer, is_varint);
    const uint64_t first = read_count(buffer, is_varint);
    return first + read_count(buffer, is_varint);
}

uint64_t sinew_draco_claimed_size(sinew_bytes packed)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(packed.data), packed.size);
        return read_claim(buffer);
    } catch (const std::exception &) {
        return 0;
    }
}

sinew_draco *sinew_draco_decode(sinew_bytes packed, char *why, size_t why_bytes)
{
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(packed.data), packed.size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (result.ok())
            return new sinew_draco{std::move(result).value()};
        std::snprintf(why, why_bytes, "%s", result.status().error_msg());
    } catch (const std::exception &error) {
        std::snprintf(why, why_bytes, "%s", error.what());
    }
    return nullptr;
}

void sinew_draco_destroy(sinew_draco *mesh)
{
    delete mesh;
}

uint32_t sinew_draco_vertex_count(const sinew_draco *mesh)
{
    return mesh->mesh->num_points();
}

uint32_t sinew_draco_triangle_count(const sinew_draco *mesh)
{
    return mesh->mesh->num_faces();
}

void sinew_draco_copy_indices(const sinew_draco *mesh, uint32_t *indices)
{
    for (draco::FaceIndex face(0); face < mesh->mesh->num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->mesh->face(face))
            *indices++ = corner.value();
}

template <typename T>
static bool convert(const draco::PointAttribute &attribute, uint32_t count, uint32_t width,
                    void *values)
{
    T *out = static_cast<T *>(values);
    for (draco::PointIndex point(0); point < count; ++point, out += width) {
        draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue<T>(value, static_cast<int8_t>(width), out))
            return false;
    }
    return true;
}

bool sinew_draco_copy_attribute(const sinew_draco *mesh, uint32_t id, uint32_t component,
                                uint32_t width, void *values)
{
    const draco::PointAttribute *attribute = mesh->mesh->GetAttributeByUniqueId(id);
    auto *converter = component == GLTF_BYTE             ? convert<int8_t>
                      : component == GLTF_UNSIGNED_BYTE  ? convert<uint8_t>
                      : component == GLTF_SHORT          ? convert<int16_t>
                      : component == GLTF_UNSIGNED_SHORT ? convert<uint16_t>
                      : component == GLTF_UNSIGNED_INT   ? convert<uint32_t>
                                                         : convert<float>;
    return attribute && converter(*attribute, mesh->mesh->num_points(), width, values);
}
