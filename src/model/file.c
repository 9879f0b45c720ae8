/* The header and the table of sections of a .sinew file, which docs/sinew-format.md describes. */
#include "base/crc32.h"
#include "model/archive.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "a .sinew file is used in place, which needs a little-endian machine"
#endif

enum { FILE_VERSION = 1, SECTION_REQUIRED = 1 };
static const char signature[8] = {'\x89', 'S', 'I', 'N', 'E', 'W', '\r', '\n'};

typedef struct file_header {
    char signature[8];
    uint32_t version;
    uint32_t checksum; /* of all that follows it */
    uint64_t size;
    uint32_t section_count, unused;
} file_header;

typedef struct section_entry {
    char tag[4];
    uint32_t flags;
    uint64_t offset, size;
} section_entry;

static bool transfer_graph(archive *a)
{
    sinew_bytes *graph = &a->model->graph;
    graph->size = a->arena ? a->end - a->at : graph->size;
    a->model->info.has_graph = true;
    return TRANSFER_ARRAY(a, graph->data, graph->size);
}

static bool has_graph(const sinew_model *model)
{
    return model->info.has_graph;
}

static bool has_springs(const sinew_model *model)
{
    return model->springs.spring_count > 0 || model->springs.collider_count > 0;
}

static const struct {
    char tag[5];
    bool (*transfer)(archive *a);
    bool (*is_in)(const sinew_model *model); /* NULL for one that is required */
} sections[] = {
    {"INFO", sinew_transfer_info},       {"SKEL", sinew_transfer_skeleton},
    {"LOOK", sinew_transfer_looks},      {"MESH", sinew_transfer_meshes},
    {"PART", sinew_transfer_parts},      {"CLIP", sinew_transfer_clips},
    {"GRPH", transfer_graph, has_graph}, {"SPRG", sinew_transfer_springs, has_springs},
};

enum { SECTION_COUNT = SINEW_COUNT(sections), CHECKED_FROM = offsetof(file_header, size) };

static bool has_section(const sinew_model *model, size_t section)
{
    return !sections[section].is_in || sections[section].is_in(model);
}

static bool write_sections(archive *a, uint32_t count, section_entry *entry)
{
    a->at = sizeof(file_header) + count * sizeof *entry;
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (!has_section(a->model, i))
            continue;
        a->at = (a->at + 3) / 4 * 4;
        *entry =
            (section_entry){.flags = sections[i].is_in ? 0 : SECTION_REQUIRED, .offset = a->at};
        memcpy(entry->tag, sections[i].tag, sizeof entry->tag);
        if (!sections[i].transfer(a))
            return false;
        entry->size = a->at - entry->offset;
        entry++;
    }
    return true;
}

bool sinew_model_encode(sinew_arena *arena, const sinew_model *model, sinew_bytes *file)
{
    uint32_t count = 0;
    for (size_t i = 0; i < SECTION_COUNT; i++)
        count += has_section(model, i);

    section_entry entries[SECTION_COUNT];
    sinew_model copy = *model;
    archive a = {.context = arena->context, .model = &copy};
    if (!write_sections(&a, count, entries))
        return false;
    a.out = sinew_arena_new(arena, a.at / FILE_ALIGNMENT + 1, FILE_ALIGNMENT);
    if (!a.out || !write_sections(&a, count, entries))
        return false;

    file_header header = {.version = FILE_VERSION, .size = a.at, .section_count = count};
    memcpy(header.signature, signature, sizeof signature);
    memcpy(a.out, &header, sizeof header);
    memcpy(a.out + sizeof header, entries, count * sizeof *entries);
    header.checksum = sinew_crc32(a.out + CHECKED_FROM, a.at - CHECKED_FROM);
    memcpy(a.out, &header, sizeof header);
    *file = (sinew_bytes){a.out, a.at};
    return true;
}

bool sinew_is_model_file(sinew_bytes start)
{
    return start.size >= sizeof signature && memcmp(start.data, signature, sizeof signature) == 0;
}

static bool read_header(sinew_context *context, sinew_bytes file, file_header *header)
{
    if (file.size < sizeof *header)
        return sinew_fail(context, "the file is cut short within its header");
    if (!sinew_is_model_file(file))
        return sinew_fail(context,
                          memcmp(file.data, signature, sizeof signature - 2) == 0
                              ? "its line endings have been changed; copy it as a binary file"
                              : "it is not a .sinew file");
    memcpy(header, file.data, sizeof *header);
    if (header->version != FILE_VERSION)
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                             "it is of version %u, %s than the %d that this sinew reads",
                             header->version, header->version > FILE_VERSION ? "newer" : "older",
                             FILE_VERSION);
    if (header->size != file.size)
        return sinew_fail(context, "the file is %s: it has %zu bytes, and its header says %llu",
                          file.size < header->size ? "cut short" : "too long", file.size,
                          (unsigned long long)header->size);
    if (header->checksum != sinew_crc32(file.data + CHECKED_FROM, file.size - CHECKED_FROM))
        return sinew_fail(context, "the file has been altered: its checksum is wrong");
    if (header->section_count > (file.size - sizeof *header) / sizeof(section_entry))
        return sinew_fail(context, "its table of sections runs past its end");
    return (uintptr_t)file.data % FILE_ALIGNMENT == 0 ||
           sinew_fail(context, "its memory is not aligned to %d bytes", FILE_ALIGNMENT);
}

/* Finds the known sections, and passes over optional ones of later versions. */
static bool find_sections(sinew_context *context, sinew_bytes file, uint32_t count,
                          section_entry found[SECTION_COUNT])
{
    for (size_t i = 0; i < count; i++) {
        section_entry entry;
        memcpy(&entry, file.data + sizeof(file_header) + i * sizeof entry, sizeof entry);
        if (entry.offset > file.size || entry.size > file.size - entry.offset)
            return sinew_fail(context, "section %.4s lies outside the file", entry.tag);
        size_t known = 0;
        while (known < SECTION_COUNT &&
               memcmp(entry.tag, sections[known].tag, sizeof entry.tag) != 0)
            known++;
        if (known < SECTION_COUNT && found[known].tag[0])
            return sinew_fail(context, "it has two sections %.4s", entry.tag);
        if (known < SECTION_COUNT)
            found[known] = entry;
        else if (entry.flags & SECTION_REQUIRED)
            return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                                 "it needs a newer sinew, for its section %.4s", entry.tag);
    }
    return true;
}

static bool read_model(sinew_arena *arena, sinew_bytes file, sinew_model *model)
{
    sinew_context *context = arena->context;
    file_header header;
    section_entry found[SECTION_COUNT] = {0};
    if (!read_header(context, file, &header) ||
        !find_sections(context, file, header.section_count, found))
        return false;
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        if (sections[i].is_in && !found[i].tag[0])
            continue;
        archive a = {context,
                     arena,
                     file.data,
                     NULL,
                     (size_t)found[i].offset,
                     (size_t)(found[i].offset + found[i].size),
                     model};
        if (!REQUIRE(&a, found[i].tag[0], "it is missing") || !sections[i].transfer(&a))
            return sinew_blame(context, "section %s", sections[i].tag);
    }
    return sinew_model_derive_recipes(arena, model);
}

sinew_model *sinew_model_decode(sinew_arena *arena, sinew_bytes file)
{
    sinew_model *model = SINEW_NEW(arena, sinew_model, 1);
    if (!model || !read_model(arena, file, model)) {
        sinew_arena_release(arena);
        return NULL;
    }
    model->arena = *arena;
    return model;
}

sinew_model *sinew_model_open(sinew_context *context, sinew_bytes file)
{
    return sinew_model_decode(&(sinew_arena){.context = context}, file);
}
