/* A character as an Irrlicht mesh, which sinew deforms. Irrlicht is left-handed and its front faces
 * are clockwise, so Z is negated and each triangle is reversed.
 *     irrlicht_mesh [FILE [CLIP [SECONDS PICTURE.png]]] */
#include "show.h"

#include <irrlicht.h>
#include <stdexcept>

using namespace irr;

namespace
{

struct dropper {
    void operator()(const IReferenceCounted *object) const
    {
        object->drop();
    }
};
template <class T> using held = std::unique_ptr<T, dropper>;

struct deformed_vertex {
    sinew_vec3 position, normal;
};

core::vector3df to_irrlicht(sinew_vec3 v)
{
    return {v.x, v.y, -v.z};
}

video::E_TEXTURE_CLAMP to_irrlicht(sinew_wrap wrap)
{
    return wrap == SINEW_WRAP_CLAMP    ? video::ETC_CLAMP_TO_EDGE
           : wrap == SINEW_WRAP_MIRROR ? video::ETC_MIRROR
                                       : video::ETC_REPEAT;
}

video::ITexture *texture_of(video::IVideoDriver &driver, const piece &p)
{
    const io::path name = io::path("image ") + io::path(p.texture().image);
    if (video::ITexture *known = driver.findTexture(name))
        return known;
    const held<video::IImage> image(
        driver.createImage(video::ECF_A8R8G8B8, {p.image->width, p.image->height}));
    const uint8_t *rgba = p.image->rgba;
    for (u32 y = 0; y < p.image->height; y++)
        for (u32 x = 0; x < p.image->width; x++, rgba += 4)
            image->setPixel(x, y, {rgba[3], rgba[0], rgba[1], rgba[2]});
    return driver.addTexture(name, image.get());
}

video::SMaterial make_material(video::IVideoDriver &driver, const piece &p)
{
    video::SMaterial material;
    material.Lighting = !p.material.unlit;
    material.ColorMaterial = video::ECM_DIFFUSE_AND_AMBIENT;
    if (p.material.alpha == SINEW_ALPHA_MASK) {
        material.MaterialType = video::EMT_TRANSPARENT_ALPHA_CHANNEL_REF; /* cuts at a half */
    } else if (p.material.alpha == SINEW_ALPHA_BLEND) {
        material.MaterialType = video::EMT_ONETEXTURE_BLEND;
        material.MaterialTypeParam = video::pack_textureBlendFunc(
            video::EBF_SRC_ALPHA, video::EBF_ONE_MINUS_SRC_ALPHA, video::EMFN_MODULATE_1X,
            video::EAS_TEXTURE | video::EAS_VERTEX_COLOR);
    }
    if (p.image) {
        material.setTexture(0, texture_of(driver, p));
        material.TextureLayer[0].TextureWrapU =
            to_irrlicht(p.texture().wrap_u) & 0xF; /* 4-bit fields */
        material.TextureLayer[0].TextureWrapV = to_irrlicht(p.texture().wrap_v) & 0xF;
    }
    return material;
}

/* The usual SMeshBuffer has 16-bit indices, which reach only 65,536 vertices. */
held<scene::IMeshBuffer> make_buffer(video::IVideoDriver &driver, const piece &p)
{
    held<scene::CDynamicMeshBuffer> buffer(
        new scene::CDynamicMeshBuffer(video::EVT_STANDARD, video::EIT_32BIT));
    buffer->Material = make_material(driver, p);
    buffer->setHardwareMappingHint(scene::EHM_STREAM, scene::EBT_VERTEX);
    buffer->setHardwareMappingHint(scene::EHM_STATIC, scene::EBT_INDEX);
    for (uint32_t v = 0; v < p.mesh->vertex_count; v++) {
        const auto [red, green, blue, alpha] = p.color(v);
        const sinew_vec2 uv = p.uv(v);
        buffer->getVertexBuffer().push_back(
            {{}, {}, video::SColorf(red, green, blue, alpha).toSColor(), {uv.x, uv.y}});
    }
    for (uint32_t i = 0; i < p.mesh->index_count; i += 3)
        for (const uint32_t corner : {0, 2, 1})
            buffer->getIndexBuffer().push_back(p.mesh->indices[i + corner]);
    return buffer;
}

/* Irrlicht's vertex has its colour and UV beside its position, so the deform goes by `scratch`. */
void update_mesh(scene::IMesh &mesh, const character &hero, std::vector<deformed_vertex> &scratch)
{
    for (u32 i = 0; i < mesh.getMeshBufferCount(); i++) {
        const piece &p = hero.pieces()[i];
        scene::IMeshBuffer &buffer = *mesh.getMeshBuffer(i);
        auto *vertices = static_cast<video::S3DVertex *>(buffer.getVertices());
        hero.deform(p, reinterpret_cast<float *>(scratch.data()));
        for (uint32_t v = 0; v < p.mesh->vertex_count; v++) {
            vertices[v].Pos = to_irrlicht(scratch[v].position);
            vertices[v].Normal = to_irrlicht(scratch[v].normal);
        }
        buffer.setDirty(scene::EBT_VERTEX);
        const bool culls = !p.material.double_sided, mirrored = hero.is_mirrored(p);
        buffer.getMaterial().BackfaceCulling = culls && !mirrored;
        buffer.getMaterial().FrontfaceCulling = culls && mirrored;
    }
    const sinew_box box = hero.bounds();
    core::aabbox3df bounds(to_irrlicht(box.min));
    bounds.addInternalPoint(to_irrlicht(box.max)); /* whose Z is now the least */
    mesh.setBoundingBox(bounds);
}

void set_stage(scene::ISceneManager &world, const stage &s)
{
    scene::ICameraSceneNode *camera =
        world.addCameraSceneNode(nullptr, to_irrlicht(s.eye), to_irrlicht(s.target));
    camera->setFOV(stage::field_of_view);
    camera->setNearValue(s.nearest);
    camera->setFarValue(s.farthest);

    scene::ILightSceneNode *sun =
        world.addLightSceneNode(nullptr, {}, {stage::sunlight, stage::sunlight, stage::sunlight});
    sun->setLightType(video::ELT_DIRECTIONAL);
    sun->setRotation(to_irrlicht(stage::to_sun).invert().getHorizontalAngle());
    world.setAmbientLight({stage::ambient, stage::ambient, stage::ambient});
}

void draw(scene::ISceneManager &world)
{
    const core::dimension2df size(world.getVideoDriver()->getScreenSize());
    world.getActiveCamera()->setAspectRatio(size.Width / size.Height);
    const auto [red, green, blue] = stage::background;
    world.getVideoDriver()->beginScene(true, true, video::SColorf(red, green, blue).toSColor());
    world.drawAll();
    world.getVideoDriver()->endScene();
}

void photograph(scene::ISceneManager &world, const char *path)
{
    draw(world);
    const held<video::IImage> image(world.getVideoDriver()->createScreenShot());
    if (!image)
        throw std::runtime_error("Irrlicht cannot read its window");
    const auto [width, height] = image->getDimension();
    std::vector<uint8_t> rgba(size_t{4} * width * height);
    for (u32 i = 0; i < width * height; i++)
        image->getPixel(i % width, i / width).toOpenGLColor(&rgba[size_t{4} * i]);
    save_picture({width, height, rgba.data()}, path);
}

void show_in_irrlicht(character &hero, double seconds, const char *picture)
{
    SIrrlichtCreationParameters options;
    options.DriverType = video::EDT_OPENGL;
    options.WindowSize = {stage::width, stage::height};
    options.Bits = 32;
    options.ZBufferBits = 24;
    options.Doublebuffer = !picture; /* a screenshot reads the front buffer */
    options.LoggingLevel = ELL_ERROR;
    const held<IrrlichtDevice> device(createDeviceEx(options));
    if (!device)
        throw std::runtime_error("Irrlicht cannot open an OpenGL window on the display");
    device->setWindowCaption(L"sinew in Irrlicht");
    video::IVideoDriver &driver = *device->getVideoDriver();
    scene::ISceneManager &world = *device->getSceneManager();

    set_stage(world, stage(hero.info()));
    const held<scene::SMesh> mesh(new scene::SMesh);
    for (const piece &p : hero.pieces())
        mesh->addMeshBuffer(make_buffer(driver, p).get());
    std::vector<deformed_vertex> scratch(hero.info().padded_vertex_count);
    update_mesh(*mesh, hero, scratch);
    world.addMeshSceneNode(mesh.get())->setReadOnlyMaterials(true); /* else it keeps copies */

    for (u32 before = device->getTimer()->getTime(); device->run();) {
        draw(world);
        device->sleep(10); /* its Vsync ends the program on a display that has none */
        const u32 now = device->getTimer()->getTime();
        hero.advance(picture ? seconds : (now - before) / 1e3);
        before = now;
        update_mesh(*mesh, hero, scratch);
        if (picture)
            return photograph(world, picture);
    }
}

} // namespace

int main(int argc, char **argv)
{
    return run_show(argc, argv, show_in_irrlicht);
}
