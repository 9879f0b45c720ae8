/* Building the tree, with expat. */
#include "formats/collada/xml.h"

#ifndef SINEW_HAVE_EXPAT

xml_element *sinew_xml_parse(sinew_arena *arena, sinew_bytes bytes)
{
    (void)bytes;
    sinew_set_error(arena->context, SINEW_ERROR_UNSUPPORTED,
                    "COLLADA needs expat (libexpat1-dev), which this build lacks");
    return NULL;
}

#else

#include "formats/words.h"

#include <expat.h>

enum { CHUNK_BYTES = 1 << 16 };

typedef struct tree_builder {
    sinew_arena *arena;
    XML_Parser parser;
    size_t skipped_lines;
    xml_element *root, *open;
    xml_element *closed; /* the latest child of `open`, or NULL */
    uint32_t depth;
    SINEW_LIST(char) text;
    bool stopped, is_not_utf8;
} tree_builder;

static void stop(tree_builder *b)
{
    b->stopped = true;
    XML_StopParser(b->parser, XML_FALSE);
}

static xml_element *make_element(sinew_arena *arena, const char *name, const char **attributes)
{
    size_t count = 0;
    while (attributes[count])
        count++;
    const char *colon = strchr(name, ':');
    xml_element made = {.name = sinew_arena_string(arena, colon ? colon + 1 : name),
                        .attributes = SINEW_NEW(arena, const char *, count + 1),
                        .text = ""};
    if (!made.name || !made.attributes)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        made.attributes[i] = sinew_arena_string(arena, attributes[i]);
        if (!made.attributes[i])
            return NULL;
    }
    return SINEW_COPY(arena, &made, 1);
}

static void XMLCALL open_element(void *user, const char *name, const char **attributes)
{
    tree_builder *b = user;
    sinew_context *context = b->arena->context;
    xml_element *element = NULL;
    if (sinew_within(context, ++b->depth, max_depth, "levels of nesting"))
        element = make_element(b->arena, name, attributes);
    if (!element) {
        stop(b);
        return;
    }
    element->line = b->skipped_lines + XML_GetCurrentLineNumber(b->parser);
    element->parent = b->open;
    *(b->closed ? &b->closed->next : b->open ? &b->open->first_child : &b->root) = element;
    b->open = element;
    b->closed = NULL;
    b->text.count = 0;
}

static void XMLCALL close_element(void *user, const char *name)
{
    (void)name;
    tree_builder *b = user;
    if (b->stopped)
        return;
    if (!b->closed && b->text.count > 0) {
        const char *end = b->text.items + b->text.count, *start = skip_blanks(b->text.items, end);
        while (end > start && is_blank(end[-1]))
            end--;
        b->open->text_length = (size_t)(end - start);
        b->open->text = sinew_arena_text(b->arena, start, b->open->text_length);
        if (!b->open->text)
            stop(b);
    }
    b->closed = b->open;
    b->open = b->open->parent;
    b->depth--;
}

static void XMLCALL add_text(void *user, const char *text, int length)
{
    tree_builder *b = user;
    if (b->stopped || b->closed || length == 0)
        return;
    if (!SINEW_RESERVE(b->arena, &b->text, length)) {
        stop(b);
        return;
    }
    memcpy(b->text.items + b->text.count, text, (size_t)length);
    b->text.count += (size_t)length;
}

/* Entities and default attributes both let a small file swell, and COLLADA uses neither. */
static void XMLCALL check_doctype(void *user, const char *name, const char *system_id,
                                  const char *public_id, int has_definitions)
{
    (void)name, (void)system_id, (void)public_id;
    tree_builder *b = user;
    if (!has_definitions)
        return;
    sinew_set_error(b->arena->context, SINEW_ERROR_DATA,
                    "a DOCTYPE that defines entities or attributes is not allowed");
    stop(b);
}

static bool explain(tree_builder *b, const char *start, const char *end)
{
    sinew_context *context = b->arena->context;
    enum XML_Error code = XML_GetErrorCode(b->parser);
    XML_Index at = XML_GetCurrentByteIndex(b->parser);
    b->is_not_utf8 =
        code == XML_ERROR_INVALID_TOKEN && at >= 0 && at < end - start && (start[at] & 0x80);
    if (!b->stopped)
        sinew_set_error(
            context, code == XML_ERROR_NO_MEMORY ? SINEW_ERROR_MEMORY : SINEW_ERROR_DATA,
            "bad XML: %s",
            code == XML_ERROR_NO_ELEMENTS ? "the file ends too soon" : XML_ErrorString(code));
    return sinew_blame(context, "line %zu",
                       b->skipped_lines + (size_t)XML_GetCurrentLineNumber(b->parser));
}

static bool parse_as(tree_builder *b, const char *encoding, const char *start, const char *end)
{
    b->parser = XML_ParserCreate(encoding);
    if (!b->parser)
        return sinew_fail_as(b->arena->context, SINEW_ERROR_MEMORY, "out of memory");
    XML_SetUserData(b->parser, b);
    XML_SetElementHandler(b->parser, open_element, close_element);
    XML_SetCharacterDataHandler(b->parser, add_text);
    XML_SetStartDoctypeDeclHandler(b->parser, check_doctype);
    bool ok = true;
    /* Chunks grow, since expat scans an unfinished tag again with each one. */
    for (const char *at = start; ok && at < end;) {
        int size = (int)SINEW_MIN(end - at, CHUNK_BYTES + SINEW_MIN((at - start) / 8, 1 << 28));
        ok = XML_Parse(b->parser, at, size, at + size == end) == XML_STATUS_OK ||
             explain(b, start, end);
        at += size;
    }
    XML_ParserFree(b->parser);
    return ok && (b->root || sinew_fail(b->arena->context, "the file is blank"));
}

/* Exporters' declarations of an encoding are often wrong, so the bytes decide. */
xml_element *sinew_xml_parse(sinew_arena *arena, sinew_bytes bytes)
{
    const char *start = (const char *)bytes.data, *end = start + bytes.size;
    tree_builder blank = {.arena = arena};
    for (; start < end && is_blank(*start); start++)
        blank.skipped_lines += *start == '\n';
    while (end > start && is_blank(end[-1]))
        end--;
    tree_builder b = blank;
    if (parse_as(&b, "UTF-8", start, end))
        return b.root;
    if (!b.is_not_utf8)
        return NULL;
    b = blank;
    return parse_as(&b, "ISO-8859-1", start, end) ? b.root : NULL;
}

#endif
