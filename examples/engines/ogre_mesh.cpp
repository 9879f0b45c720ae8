/* A character as an Ogre mesh, which sinew deforms straight into its hardware buffers. Ogre's axes,
 * winding and UVs are sinew's, so nothing is converted.
 *     ogre_mesh [FILE [CLIP [SECONDS PICTURE.png]]] */
#include "show.h"

#include <Ogre.h>
#include <OgreWindowEventUtilities.h>
#include <stdexcept>

using namespace Ogre;

namespace
{

/* A submesh has two vertex buffers, so that a frame uploads only what moves. */
enum source : unsigned short { moving, still };

struct still_vertex {
    sinew_vec2 uv;
    sinew_vec4 color;
};

Vector3 to_ogre(sinew_vec3 v)
{
    return {v.x, v.y, v.z};
}

TextureAddressingMode to_ogre(sinew_wrap wrap)
{
    return wrap == SINEW_WRAP_CLAMP ? TAM_CLAMP : wrap == SINEW_WRAP_MIRROR ? TAM_MIRROR : TAM_WRAP;
}

TexturePtr texture_of(const piece &p)
{
    TextureManager &textures = TextureManager::getSingleton();
    const String name = "image " + std::to_string(p.texture().image);
    if (TexturePtr known = textures.getByName(name, RGN_DEFAULT))
        return known;
    Image image;
    image.loadDynamicImage(p.image->rgba, p.image->width, p.image->height, 1, PF_BYTE_RGBA);
    return textures.loadImage(name, RGN_DEFAULT, image);
}

MaterialPtr make_material(const piece &p, const String &name)
{
    MaterialPtr material = MaterialManager::getSingleton().create(name, RGN_DEFAULT);
    Pass *pass = material->getTechnique(0)->getPass(0);
    pass->setLightingEnabled(!p.material.unlit);
    pass->setVertexColourTracking(TVC_AMBIENT | TVC_DIFFUSE);
    if (p.material.alpha == SINEW_ALPHA_MASK) {
        const float cutoff = Math::saturate(p.material.alpha_cutoff);
        pass->setAlphaRejectSettings(CMPF_GREATER_EQUAL, static_cast<uint8>(255 * cutoff));
    } else if (p.material.alpha == SINEW_ALPHA_BLEND) {
        pass->setSceneBlending(SBT_TRANSPARENT_ALPHA);
        pass->setDepthWriteEnabled(false);
    }
    if (p.image) {
        TextureUnitState *unit = pass->createTextureUnitState();
        unit->setTexture(texture_of(p));
        unit->setTextureAddressingMode(to_ogre(p.texture().wrap_u), to_ogre(p.texture().wrap_v),
                                       TAM_WRAP);
    }
    return material;
}

void add_vertices(SubMesh &submesh, const piece &p)
{
    submesh.useSharedVertices = false;
    submesh.vertexData = new VertexData; /* which the submesh owns */
    submesh.vertexData->vertexCount = p.mesh->vertex_count;
    VertexDeclaration &layout = *submesh.vertexData->vertexDeclaration;
    layout.addElement(moving, 0, VET_FLOAT3, VES_POSITION);
    layout.addElement(moving, sizeof(sinew_vec3), VET_FLOAT3, VES_NORMAL);
    layout.addElement(still, offsetof(still_vertex, uv), VET_FLOAT2, VES_TEXTURE_COORDINATES);
    layout.addElement(still, offsetof(still_vertex, color), VET_FLOAT4, VES_DIFFUSE);

    HardwareBufferManager &buffers = HardwareBufferManager::getSingleton();
    VertexBufferBinding &binding = *submesh.vertexData->vertexBufferBinding;
    binding.setBinding(moving, buffers.createVertexBuffer(
                                   layout.getVertexSize(moving), p.mesh->padded_vertex_count,
                                   HardwareBuffer::HBU_DYNAMIC_WRITE_ONLY_DISCARDABLE));
    binding.setBinding(still, buffers.createVertexBuffer(sizeof(still_vertex), p.mesh->vertex_count,
                                                         HardwareBuffer::HBU_STATIC_WRITE_ONLY));
    const HardwareBufferLockGuard lock(binding.getBuffer(still), HardwareBuffer::HBL_DISCARD);
    for (uint32_t v = 0; v < p.mesh->vertex_count; v++)
        static_cast<still_vertex *>(lock.pData)[v] = {p.uv(v), p.color(v)};
}

/* 32 bits, as sinew's are, so a mesh of any size is one submesh. */
void add_indices(SubMesh &submesh, const piece &p)
{
    IndexData &indices = *submesh.indexData;
    indices.indexCount = p.mesh->index_count;
    indices.indexBuffer = HardwareBufferManager::getSingleton().createIndexBuffer(
        HardwareIndexBuffer::IT_32BIT, indices.indexCount, HardwareBuffer::HBU_STATIC_WRITE_ONLY);
    indices.indexBuffer->writeData(0, indices.indexBuffer->getSizeInBytes(), p.mesh->indices);
}

void update_mesh(Mesh &mesh, const character &hero)
{
    for (size_t i = 0; i < hero.pieces().size(); i++) {
        const piece &p = hero.pieces()[i];
        const SubMesh &submesh = *mesh.getSubMeshes()[i];
        const HardwareBufferLockGuard lock(
            submesh.vertexData->vertexBufferBinding->getBuffer(moving),
            HardwareBuffer::HBL_DISCARD);
        hero.deform(p, static_cast<float *>(lock.pData));
        const CullingMode backs = hero.is_mirrored(p) ? CULL_ANTICLOCKWISE : CULL_CLOCKWISE;
        submesh.getMaterial()->setCullingMode(p.material.double_sided ? CULL_NONE : backs);
    }
    const sinew_box box = hero.bounds();
    mesh._setBounds({to_ogre(box.min), to_ogre(box.max)});
}

MeshPtr make_mesh(const character &hero)
{
    MeshPtr mesh = MeshManager::getSingleton().createManual("character", RGN_DEFAULT);
    for (const piece &p : hero.pieces()) {
        SubMesh &submesh = *mesh->createSubMesh();
        submesh.setMaterial(make_material(p, "piece " + std::to_string(mesh->getNumSubMeshes())));
        add_vertices(submesh, p);
        add_indices(submesh, p);
    }
    update_mesh(*mesh, hero);
    return mesh;
}

void set_stage(SceneManager &scene, RenderWindow &window, const stage &s)
{
    Camera *camera = scene.createCamera("camera");
    camera->setFOVy(Radian(stage::field_of_view));
    camera->setNearClipDistance(s.nearest);
    camera->setFarClipDistance(s.farthest);
    camera->setAutoAspectRatio(true);
    SceneNode *tripod = scene.getRootSceneNode()->createChildSceneNode(to_ogre(s.eye));
    tripod->setFixedYawAxis(true);
    tripod->lookAt(to_ogre(s.target), Node::TS_WORLD);
    tripod->attachObject(camera);
    const auto [red, green, blue] = stage::background;
    window.addViewport(camera)->setBackgroundColour(ColourValue(red, green, blue));

    Light *sun = scene.createLight();
    sun->setType(Light::LT_DIRECTIONAL);
    sun->setDiffuseColour(ColourValue::White * stage::sunlight);
    SceneNode *sky = scene.getRootSceneNode()->createChildSceneNode();
    sky->setDirection(-to_ogre(stage::to_sun));
    sky->attachObject(sun);
    scene.setAmbientLight(ColourValue::White * stage::ambient);
}

void photograph(RenderWindow &window, const char *path)
{
    window.update(false); /* a swap would lose the pixels */
    const uint32_t width = window.getWidth(), height = window.getHeight();
    std::vector<uint8_t> rgba(size_t{4} * width * height);
    const PixelBox box(width, height, 1, PF_BYTE_RGBA, rgba.data());
    window.copyContentsToMemory(box, box);
    save_picture({width, height, rgba.data()}, path);
}

void play(Root &root, character &hero, double seconds, const char *picture)
{
    root.loadPlugin(OGRE_PLUGINS "/RenderSystem_GL");
    root.setRenderSystem(root.getAvailableRenderers().at(0));
    root.initialise(false);
    const NameValuePairList options = {{"vsync", "true"}};
    RenderWindow *window =
        root.createRenderWindow("sinew in Ogre", stage::width, stage::height, false, &options);
    OgreBites::WindowEventUtilities::_addRenderWindow(window);

    SceneManager *scene = root.createSceneManager();
    set_stage(*scene, *window, stage(hero.info()));
    const MeshPtr mesh = make_mesh(hero);
    SceneNode *node = scene->getRootSceneNode()->createChildSceneNode();
    node->attachObject(scene->createEntity(mesh));

    for (Timer timer; !window->isClosed(); OgreBites::WindowEventUtilities::messagePump()) {
        root.renderOneFrame();
        hero.advance(picture ? seconds : static_cast<double>(timer.getMicroseconds()) / 1e6);
        timer.reset();
        update_mesh(*mesh, hero);
        node->needUpdate(); /* it keeps the bounds that it culls by */
        if (picture)
            return photograph(*window, picture);
    }
}

void show_in_ogre(character &hero, double seconds, const char *picture)
{
    LogManager logs; /* without one, the root makes a log that prints and writes a file */
    logs.createLog("", true, false, true);
    Root root("", "", "");
    try {
        play(root, hero, seconds, picture);
    } catch (const Exception &failure) { /* which may point into a plugin that the root unloads */
        throw std::runtime_error(failure.getDescription());
    }
}

} // namespace

int main(int argc, char **argv)
{
    return run_show(argc, argv, show_in_ogre);
}
