/* Errors, warnings and progress. */
#include "base/context.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

/* Names from files end up in messages, which must stay one line of UTF-8 that is safe on a
 * terminal. To some terminals a stray byte is a control too. */
static void mask_control_characters(char *text)
{
    for (unsigned char *c = (unsigned char *)text; *c; c += utf8_character_length(c))
        if (*c < 0x20 || *c == 0x7F || utf8_character_length(c) == 0 || (*c == 0xC2 && c[1] < 0xA0))
            *c = '?';
}

/* A message that does not fit ends in "...", at a whole character. */
static void finish_line(char line[SINEW_MESSAGE_BYTES], int full_length)
{
    if (full_length >= SINEW_MESSAGE_BYTES) {
        size_t cut = SINEW_MESSAGE_BYTES - sizeof "...";
        while (cut > 0 && ((unsigned char)line[cut] & 0xC0) == 0x80)
            cut--;
        memcpy(line + cut, "...", sizeof "...");
    }
    mask_control_characters(line);
}

SINEW_PRINTF(2, 0)
static void format_line(char line[SINEW_MESSAGE_BYTES], const char *format, va_list arguments)
{
    finish_line(line, vsnprintf(line, SINEW_MESSAGE_BYTES, format, arguments));
}

static void prefix_line(char line[SINEW_MESSAGE_BYTES], const char *place)
{
    char rest[SINEW_MESSAGE_BYTES];
    memcpy(rest, line, sizeof rest);
    finish_line(line, snprintf(line, SINEW_MESSAGE_BYTES, "%s: %s", place, rest));
}

void sinew_set_error(sinew_context *context, sinew_status status, const char *format, ...)
{
    char line[SINEW_MESSAGE_BYTES] = ""; /* an argument may be the previous error */
    va_list arguments;
    va_start(arguments, format);
    format_line(line, format, arguments);
    va_end(arguments);
    memcpy(context->error, line, sizeof line);
    context->status = status;
}

void sinew_prefix_error(sinew_context *context, const char *format, ...)
{
    char place[SINEW_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    format_line(place, format, arguments);
    va_end(arguments);
    prefix_line(context->error, place);
}

void sinew_warn(sinew_context *context, const char *format, ...)
{
    if (!context->options.warn)
        return;
    char line[SINEW_MESSAGE_BYTES] = "";
    va_list arguments;
    va_start(arguments, format);
    format_line(line, format, arguments);
    va_end(arguments);
    if (context->file)
        prefix_line(line, context->file);
    context->options.warn(context->options.user, line);
}

bool sinew_progress(sinew_context *context, const char *task, float done)
{
    const sinew_context_options *options = &context->options;
    if (options->progress && !options->progress(options->user, task, done))
        return sinew_fail_as(context, SINEW_ERROR_CANCELLED, "%s was cancelled", task);
    return true;
}

sinew_status sinew_context_status(const sinew_context *context)
{
    return context->status;
}

const char *sinew_context_error(const sinew_context *context)
{
    return context->error;
}
