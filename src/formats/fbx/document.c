#include "formats/fbx/document.h"

#include "io/bytes.h"

enum { OLDEST_VERSION = 6000 };

static const struct {
    const char *record, *subclass; /* NULL is any */
    fbx_kind kind;
} kinds[] = {
    {"AnimationCurve", NULL, FBX_CURVE},
    {"AnimationCurveNode", NULL, FBX_CURVE_NODE},
    {"AnimationLayer", NULL, FBX_LAYER},
    {"AnimationStack", NULL, FBX_STACK},
    {"Model", NULL, FBX_MODEL},
    {"Geometry", "Mesh", FBX_MESH},
    {"Geometry", "Shape", FBX_SHAPE},
    {"Deformer", "Skin", FBX_SKIN},
    {"Deformer", "Cluster", FBX_CLUSTER},
    {"Deformer", "BlendShape", FBX_BLEND_SHAPE},
    {"Deformer", "BlendShapeChannel", FBX_BLEND_CHANNEL},
    {"Material", NULL, FBX_MATERIAL},
    {"Texture", NULL, FBX_TEXTURE},
    {"LayeredTexture", NULL, FBX_TEXTURE},
    {"Video", NULL, FBX_VIDEO},
};

static fbx_kind kind_of(const fbx_object *object)
{
    for (size_t i = 0; i < SINEW_COUNT(kinds); i++)
        if (fbx_same(object->record->name, kinds[i].record) &&
            (!kinds[i].subclass || fbx_same(object->subclass, kinds[i].subclass)))
            return kinds[i].kind;
    return FBX_OTHER;
}

static const fbx_record *first_property(const fbx_record *record)
{
    const fbx_record *list = fbx_child(record, "Properties70");
    return fbx_children(list ? list : fbx_child(record, "Properties60"));
}

/* The bytes by which a value names an object: a number's, or in version 6 a name's. */
static sinew_bytes id_of(const fbx_record *record, size_t index)
{
    const fbx_value *id = index < record->value_count ? &record->values[index] : NULL;
    if (id && id->kind == FBX_TEXT)
        return (sinew_bytes){(const uint8_t *)id->text, id->size};
    if (id && id->kind == FBX_INTEGER)
        return (sinew_bytes){(const uint8_t *)&id->integer, sizeof id->integer};
    return (sinew_bytes){0};
}

fbx_object *sinew_fbx_object(const fbx_document *document, const fbx_record *record, size_t index)
{
    sinew_bytes id = id_of(record, index);
    uint32_t found = id.data ? sinew_table_find(&document->ids, id.data, id.size) : SINEW_NONE;
    return found == SINEW_NONE ? NULL : &document->objects.items[found];
}

static bool add_object(sinew_arena *arena, fbx_document *document, fbx_object object,
                       sinew_bytes id)
{
    uint32_t index = (uint32_t)document->objects.count;
    uint32_t first = sinew_table_intern(arena, &document->ids, id.data, id.size, index);
    if (first != index) {
        document->repeated_ids += object.kind != FBX_OTHER;
        return first != SINEW_NONE;
    }
    return SINEW_PUSH(arena, &document->objects, object);
}

static bool add_root(sinew_arena *arena, fbx_document *document)
{
    static const char zero[8], in_text[] = "Model::Scene", in_binary[] = "Scene\0\1Model";
    sinew_bytes id = {(const uint8_t *)zero, sizeof zero};
    if (document->version < FBX_VERSION_7)
        id = (sinew_bytes){(const uint8_t *)(document->is_text ? in_text : in_binary),
                           sizeof in_text - 1};
    return add_object(arena, document, (fbx_object){FBX_ROOT, "", ""}, id);
}

static bool add_objects(sinew_arena *arena, fbx_document *document, const fbx_record *objects)
{
    size_t name_at = document->version >= FBX_VERSION_7;
    for (const fbx_record *record = objects->children; record; record = record->next) {
        fbx_object object = {.name = sinew_fbx_text(record, name_at),
                             .subclass = sinew_fbx_text(record, name_at + 1),
                             .record = record,
                             .properties = first_property(record)};
        object.kind = kind_of(&object);
        /* Text has Class::name. Binary has the name, a zero and the class. */
        const char *colons = document->is_text ? strstr(object.name, "::") : NULL;
        if (colons)
            object.name = colons + 2;
        sinew_bytes id = id_of(record, 0);
        if (id.data && !add_object(arena, document, object, id))
            return false;
    }
    return true;
}

static bool attach_templates(sinew_context *context, fbx_document *document)
{
    const fbx_record *defaults[FBX_CURVE + 1] = {0};
    FBX_EACH_CHILD (type, fbx_child(&document->file, "Definitions"), "ObjectType")
        for (size_t i = 0; i < SINEW_COUNT(kinds); i++)
            if (!defaults[kinds[i].kind] && fbx_same(sinew_fbx_text(type, 0), kinds[i].record))
                defaults[kinds[i].kind] = first_property(fbx_child(type, "PropertyTemplate"));
    /* Each object will search its template, as if it had a copy. */
    for (size_t i = 0; i < document->objects.count; i++) {
        fbx_object *object = &document->objects.items[i];
        object->defaults = defaults[object->kind];
        uint64_t count = 0;
        for (const fbx_record *property = object->defaults; property; property = property->next)
            count++;
        if (!sinew_spend(context, count * sizeof *object->defaults))
            return sinew_blame(context, "the template of its %s objects", object->record->name);
    }
    return true;
}

static const fbx_link *reversed(const fbx_link *link, fbx_link *all)
{
    const fbx_link *done = NULL;
    while (link) {
        fbx_link *own = &all[link - all];
        link = own->next;
        own->next = done;
        done = own;
    }
    return done;
}

/* Connections from a property, and those to objects that the file lacks, play no part here. */
static bool connect(sinew_arena *arena, fbx_document *document)
{
    const fbx_record *first = fbx_children(fbx_child(&document->file, "Connections"));
    size_t count = 0;
    for (const fbx_record *record = first; record; record = record->next)
        count += 2;
    fbx_link *links = SINEW_NEW(arena, fbx_link, count), *next = links;
    if (!links)
        return false;
    for (const fbx_record *record = first; record; record = record->next) {
        const char *type = sinew_fbx_text(record, 0), *property = sinew_fbx_text(record, 3);
        fbx_object *source = sinew_fbx_object(document, record, 1);
        fbx_object *destination = sinew_fbx_object(document, record, 2);
        if (!source || !destination || !(fbx_same(type, "OO") || fbx_same(type, "OP")))
            continue;
        *next = (fbx_link){source, property, destination->sources};
        destination->sources = next++;
        *next = (fbx_link){destination, property, source->destinations};
        source->destinations = next++;
    }
    for (size_t i = 0; i < document->objects.count; i++) {
        fbx_object *object = &document->objects.items[i];
        object->sources = reversed(object->sources, links);
        object->destinations = reversed(object->destinations, links);
    }
    return true;
}

static double find_ticks_per_second(const fbx_record *header)
{
    const fbx_record *definition = fbx_child(fbx_child(header, "OtherFlags"), "TCDefinition");
    bool coarse = sinew_fbx_integer(fbx_child(header, "FBXHeaderVersion"), 0, 0) >= 1004 &&
                  sinew_fbx_integer(definition, 0, 127) != 127;
    return coarse ? 141120000 : 46186158000;
}

/* For text that does not state it. */
static uint32_t guess_version(const fbx_record *objects)
{
    const fbx_record *first = fbx_children(objects);
    return !objects ? 0 : first && *sinew_fbx_text(first, 0) ? 6100 : 7400;
}

bool sinew_fbx_open(sinew_arena *arena, sinew_bytes file, fbx_document *document)
{
    *document = (fbx_document){.is_text = !bytes_start_with(file, FBX_BINARY_MAGIC)};
    bool parsed = document->is_text
                      ? sinew_fbx_parse_text(arena, file, &document->file)
                      : sinew_fbx_parse_binary(arena, file, &document->file, &document->version);
    const fbx_record *header = fbx_child(&document->file, "FBXHeaderExtension");
    const fbx_record *objects = fbx_child(&document->file, "Objects");
    if (document->is_text)
        document->version =
            (uint32_t)sinew_fbx_integer(fbx_child(header, "FBXVersion"), 0, guess_version(objects));
    if (document->version > 0 && document->version < OLDEST_VERSION)
        return sinew_fail_as(arena->context, SINEW_ERROR_UNSUPPORTED,
                             "it is FBX version %u, and the oldest that sinew reads is %d",
                             document->version, OLDEST_VERSION);
    if (!parsed)
        return false;
    if (!objects)
        return sinew_fail(arena->context, "it has no Objects record, as FBX 6 and 7 do");

    const fbx_record *settings = fbx_child(&document->file, "GlobalSettings");
    document->settings.properties =
        first_property(settings ? settings : fbx_child(objects, "GlobalSettings"));
    document->ticks_per_second = find_ticks_per_second(header);
    if (!add_root(arena, document) || !add_objects(arena, document, objects))
        return false;
    return attach_templates(arena->context, document) && connect(arena, document);
}
