#include "formats/fbx/record.h"

const fbx_record *sinew_fbx_find(const fbx_record *first, const char *name)
{
    while (first && !fbx_same(first->name, name))
        first = first->next;
    return first;
}

static const fbx_value *value_at(const fbx_record *record, size_t index)
{
    return record && index < record->value_count ? &record->values[index] : NULL;
}

double sinew_fbx_real(const fbx_record *record, size_t index, double absent)
{
    const fbx_value *value = value_at(record, index);
    if (!value || value->kind > FBX_REAL)
        return absent;
    return value->kind == FBX_REAL ? value->real : (double)value->integer;
}

int64_t sinew_fbx_integer(const fbx_record *record, size_t index, int64_t absent)
{
    const fbx_value *value = value_at(record, index);
    if (!value || value->kind > FBX_REAL)
        return absent;
    return value->kind == FBX_REAL ? fbx_truncate(value->real) : value->integer;
}

const char *sinew_fbx_text(const fbx_record *record, size_t index)
{
    const fbx_value *value = value_at(record, index);
    return value && value->kind == FBX_TEXT ? value->text : "";
}

char sinew_fbx_letter(const fbx_record *record, size_t index)
{
    const fbx_value *value = value_at(record, index);
    int64_t upper = value && value->kind == FBX_LETTER ? value->integer & ~0x20 : 0;
    return (char)(upper >= 'A' && upper <= 'Z' ? upper : 0);
}
