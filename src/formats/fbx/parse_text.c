/* `Name: value, value { records }`. Lists wrap anywhere, so commas and line ends mean nothing: a
 * record ends where a word with a colon begins the next. */
#include "formats/fbx/record.h"
#include "io/text.h"

#include <math.h>

typedef struct parser {
    sinew_arena *arena;
    const char *start, *at, *end;
    SINEW_LIST(fbx_value) values; /* of the record being read */
} parser;

static bool blame_line(const parser *p)
{
    size_t line = 1;
    for (const char *c = p->start; c < p->at; c++)
        line += *c == '\n';
    return sinew_blame(p->arena->context, "line %zu", line);
}

static bool is_separator(char c)
{
    return c == ',' || c == ' ' || (c >= '\t' && c <= '\r');
}

static bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static bool is_in_word(char c)
{
    return is_letter(c) || (c >= '0' && c <= '9') || (c && strchr("_-|()", c));
}

/* Moves to the next token, and returns whether there is one. */
static bool find_token(parser *p)
{
    for (; p->at < p->end; p->at++) {
        if (*p->at == ';') {
            while (p->at + 1 < p->end && p->at[1] != '\n' && p->at[1] != '\r')
                p->at++;
        } else if (!is_separator(*p->at)) {
            return true;
        }
    }
    return false;
}

static const char *word_end(const parser *p, const char *at)
{
    while (at < p->end && is_in_word(*at))
        at++;
    return at;
}

/* Where the values begin if a record starts here, or NULL. */
static const char *after_name(const parser *p)
{
    if (!is_letter(*p->at) && *p->at != '_')
        return NULL;
    const char *at = word_end(p, p->at);
    while (at < p->end && (*at == ' ' || *at == '\t'))
        at++;
    return at < p->end && *at == ':' ? at + 1 : NULL;
}

/* Returns the new size. */
static uint32_t unescape(char *text, uint32_t size)
{
    static const struct {
        const char *written;
        char meant;
    } escapes[] = {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}};
    uint32_t kept = 0;
    for (uint32_t at = 0; at < size; at++) {
        char c = text[at];
        for (size_t i = 0; c == '&' && i < SINEW_COUNT(escapes); i++) {
            size_t length = strlen(escapes[i].written);
            if (strncmp(text + at, escapes[i].written, length) == 0) {
                c = escapes[i].meant;
                at += (uint32_t)length - 1;
            }
        }
        text[kept++] = c;
    }
    text[kept] = '\0';
    return kept;
}

static bool keep_text(parser *p, const char *from, const char *to, fbx_value *value)
{
    size_t size = (size_t)(to - from);
    if (!sinew_within_limit(p->arena->context, size, INT32_MAX, "bytes in a string"))
        return false;
    char *text = sinew_arena_text(p->arena, from, size);
    if (text)
        *value = (fbx_value){FBX_TEXT, unescape(text, (uint32_t)size), .text = text};
    return text != NULL;
}

static bool parse_string(parser *p, fbx_value *value)
{
    const char *from = p->at + 1, *quote = memchr(from, '"', (size_t)(p->end - from));
    if (!quote)
        return sinew_fail(p->arena->context, "a string has no closing quote");
    p->at = quote + 1;
    return keep_text(p, from, quote, value);
}

/* A letter, a string without quotes, or a C library's spelling of what is not finite. */
static bool parse_word(parser *p, fbx_value *value)
{
    const char *from = p->at, *letters = from + (*from == '-' || *from == '+');
    if (letters == p->end || !is_letter(*letters))
        return sinew_fail(p->arena->context, "a value cannot begin with the byte 0x%02X",
                          (unsigned char)*from);
    p->at = word_end(p, letters);
    if (p->at - from == 1) {
        *value = (fbx_value){FBX_LETTER, .integer = *from};
        return true;
    }
    char stem[4] = {0};
    memcpy(stem, letters, (size_t)SINEW_MIN(p->at - letters, 3));
    if (!fbx_same(stem, "nan") && !fbx_same(stem, "inf"))
        return keep_text(p, from, p->at, value);
    *value = (fbx_value){FBX_REAL, .real = NAN};
    return true;
}

static bool parse_value(parser *p, fbx_value *value)
{
    if (*p->at == '"')
        return parse_string(p, value);
    *value = (fbx_value){FBX_INTEGER};
    const char *after = sinew_parse_integer(p->at, p->end, &value->integer);
    if (!after || (after < p->end && (*after == '.' || *after == 'e' || *after == 'E'))) {
        value->kind = FBX_REAL;
        after = sinew_parse_number(p->at, p->end, &value->real);
    }
    if (!after)
        return parse_word(p, value);
    if (after < p->end && *after == '#') { /* 1.#INF, -1.#IND */
        *value = (fbx_value){FBX_REAL, .real = NAN};
        after = word_end(p, after + 1);
    }
    p->at = after;
    return true;
}

static bool parse_children(parser *p, uint32_t depth, fbx_record *parent);

static bool parse_record(parser *p, uint32_t depth, fbx_record *record)
{
    const char *values = after_name(p);
    if (!values)
        return sinew_fail(p->arena->context, "a name and a colon should come here");
    record->name = sinew_arena_text(p->arena, p->at, (size_t)(word_end(p, p->at) - p->at));
    if (!record->name)
        return false;

    bool is_array = false;
    p->values.count = 0;
    for (p->at = values; find_token(p) && *p->at != '{' && *p->at != '}' && !after_name(p);) {
        if (*p->at == '*') {
            is_array = true;
            p->at++;
        } else if (!SINEW_RESERVE(p->arena, &p->values, 1) ||
                   !parse_value(p, &p->values.items[p->values.count++])) {
            return false;
        }
    }
    record->value_count = p->values.count;
    record->values = SINEW_COPY(p->arena, p->values.items, p->values.count);
    if (!record->values)
        return false;
    if (p->at < p->end && *p->at == '{') {
        p->at++;
        if (!parse_children(p, depth + 1, record))
            return false;
    }
    if (is_array) { /* *3 { a: 1, 2, 3 } */
        const fbx_record *list = record->children;
        *record =
            (fbx_record){record->name, list ? list->values : NULL, list ? list->value_count : 0};
    }
    return true;
}

static bool parse_children(parser *p, uint32_t depth, fbx_record *parent)
{
    sinew_context *context = p->arena->context;
    if (!sinew_within(context, depth, max_depth, "levels of nesting"))
        return false;
    for (const fbx_record **link = &parent->children; find_token(p);) {
        if (*p->at == '}' && depth > 0) {
            p->at++;
            return true;
        }
        fbx_record *record = SINEW_NEW(p->arena, fbx_record, 1);
        if (!record || !parse_record(p, depth, record))
            return false;
        *link = record;
        link = &record->next;
    }
    return depth == 0 || sinew_fail(context, "the file is cut short within \"%s\"", parent->name);
}

bool sinew_fbx_parse_text(sinew_arena *arena, sinew_bytes file, fbx_record *root)
{
    const char *text = (const char *)file.data;
    parser p = {arena, text, text, text + file.size};
    return parse_children(&p, 0, root) || blame_line(&p);
}
