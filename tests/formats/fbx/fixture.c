#include "fixture.h"

#include "formats/fbx/record.h"
#include "io/buffer.h"

#include <zlib.h>

const char *fbx_quote(test_bed *bed, const char *text)
{
    char *copy = sinew_arena_string(bed->arena, text);
    for (char *c = copy; *c; c++)
        if (*c == '\'')
            *c = '"';
    return copy;
}

const char *fbx_text(test_bed *bed, const char *settings, const char *objects, const char *links)
{
    return fbx_quote(bed,
                     sinew_arena_format(bed->arena,
                                        "; FBX 7.4.0 project file\n"
                                        "FBXHeaderExtension: { FBXVersion: 7400 }\n"
                                        "GlobalSettings: { Properties70: {\n%s%s} }\n"
                                        "Objects: {\n%s}\nConnections: {\n%s}\n",
                                        P("UnitScaleFactor", "100"), settings, objects, links));
}

typedef struct encoder {
    sinew_buffer out;
    binary_form form;
} encoder;

static void set_number(const encoder *e, size_t at, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        e->out.bytes.items[at + (e->form.big_endian ? size - 1 - i : i)] =
            (uint8_t)(number >> 8 * i);
}

static void put_number(encoder *e, uint64_t number, size_t size)
{
    sinew_buffer_extend(&e->out, size);
    set_number(e, e->out.bytes.count - size, number, size);
}

static uint64_t bits_of(const fbx_value *value, bool as_real)
{
    double real = value->kind == FBX_REAL ? value->real : (double)value->integer;
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return as_real ? bits : (uint64_t)value->integer;
}

/* Class::name becomes the name, a zero, a one and the class. */
static void put_string(encoder *e, const fbx_value *value)
{
    const char *colons = strstr(value->text, "::");
    put_number(e, 'S', 1);
    put_number(e, value->size, 4);
    sinew_buffer_string(&e->out, colons ? colons + 2 : value->text);
    if (colons) {
        sinew_buffer_append(&e->out, "\0\1", 2);
        sinew_buffer_append(&e->out, value->text, (size_t)(colons - value->text));
    }
}

static void put_value(encoder *e, const fbx_value *value)
{
    if (value->kind == FBX_TEXT) {
        put_string(e, value);
        return;
    }
    put_number(e, value->kind == FBX_REAL ? 'D' : value->kind == FBX_LETTER ? 'C' : 'L', 1);
    put_number(e, bits_of(value, value->kind == FBX_REAL), value->kind == FBX_LETTER ? 1 : 8);
}

/* The tag of the array that version 7 keeps the record in, or 0. */
static char array_tag(const encoder *e, const fbx_record *record)
{
    static const char *const names[] = {
        "dVertices",           "dWeights", "dTransform", "dKeyValueFloat",
        "iPolygonVertexIndex", "iIndexes", "lKeyTime"};
    for (size_t i = 0; e->form.version >= 7000 && i < SINEW_COUNT(names); i++)
        if (strcmp(record->name, names[i] + 1) == 0)
            return names[i][0];
    return 0;
}

static void put_array(encoder *e, const fbx_record *record, char tag)
{
    encoder plain = {{.arena = e->out.arena}, e->form};
    for (size_t i = 0; i < record->value_count; i++)
        put_number(&plain, bits_of(&record->values[i], tag == 'd'), tag == 'i' ? 4 : 8);
    sinew_bytes stored = sinew_buffer_bytes(&plain.out);
    if (e->form.deflated) {
        uLongf size = compressBound(stored.size);
        uint8_t *deflated = SINEW_NEW(e->out.arena, uint8_t, size);
        assert_int_equal(compress(deflated, &size, stored.data, stored.size), Z_OK);
        stored = (sinew_bytes){deflated, size};
    }
    put_number(e, (uint8_t)tag, 1);
    put_number(e, record->value_count, 4);
    put_number(e, e->form.deflated, 4);
    put_number(e, stored.size, 4);
    sinew_buffer_append(&e->out, stored.data, stored.size);
}

static void put_records(encoder *e, const fbx_record *record)
{
    size_t width = e->form.version >= 7500 ? 8 : 4;
    for (; record; record = record->next) {
        size_t header = e->out.bytes.count;
        sinew_buffer_extend(&e->out, 3 * width);
        put_number(e, strlen(record->name), 1);
        sinew_buffer_string(&e->out, record->name);
        size_t values = e->out.bytes.count;
        char tag = array_tag(e, record);
        if (tag)
            put_array(e, record, tag);
        for (size_t i = 0; !tag && i < record->value_count; i++)
            put_value(e, &record->values[i]);
        set_number(e, header + width, tag ? 1 : record->value_count, width);
        set_number(e, header + 2 * width, e->out.bytes.count - values, width);
        if (record->children)
            put_records(e, record->children);
        set_number(e, header, e->out.bytes.count, width);
    }
    sinew_buffer_extend(&e->out, 3 * width + 1);
}

sinew_bytes fbx_binary(test_bed *bed, const char *text, binary_form form)
{
    fbx_record root = {0};
    assert_true(sinew_fbx_parse_text(bed->arena, text_bytes(text), &root));
    encoder e = {{.arena = bed->arena}, form};
    sinew_buffer_append(&e.out, "Kaydara FBX Binary  \0\x1A", 22);
    put_number(&e, form.big_endian, 1);
    put_number(&e, form.version, 4);
    put_records(&e, root.children);
    return sinew_buffer_bytes(&e.out);
}

loaded fbx_load_bytes(test_bed *bed, sinew_bytes file)
{
    /* With no extension to go by, the content must be recognised. */
    sinew_scene *scene = sinew_scene_read(bed->context, file, bed_path(bed, "file"), NULL);
    assert_ok(bed, scene);
    return (loaded){scene, bed_compile(bed, scene)};
}

loaded fbx_load(test_bed *bed, const char *objects, const char *links)
{
    return fbx_load_bytes(bed, text_bytes(fbx_text(bed, "", objects, links)));
}

void fbx_unload(loaded file)
{
    sinew_model_destroy(file.model);
    sinew_scene_destroy(file.scene);
}

void fbx_refuse(test_bed *bed, sinew_bytes file, const char *reason)
{
    assert_null(sinew_scene_read(bed->context, file, "bad.fbx", NULL));
    assert_error(bed, reason);
}

sinew_vec3 fbx_point(test_bed *bed, loaded file, float seconds, const char *joint, float x, float y,
                     float z)
{
    sinew_affine matrix = bed_joint(bed, file.model, seconds < 0 ? SINEW_NONE : 0, seconds, joint);
    return affine_point(&matrix, (sinew_vec3){x, y, z});
}

sinew_vec3 fbx_vertex(test_bed *bed, loaded file, float seconds, uint32_t part, uint32_t vertex)
{
    return bed_vertex(bed, file.model, seconds < 0 ? SINEW_NONE : 0, seconds, part, vertex)
        .position;
}
