#include "rig/words.h"

#include "base/compiler.h"

typedef enum letter_kind { SEPARATOR, DIGIT, LOWER, UPPER } letter_kind;

static letter_kind kind_of(char c)
{
    if (c >= '0' && c <= '9')
        return DIGIT;
    if (c >= 'A' && c <= 'Z')
        return UPPER;
    return (c >= 'a' && c <= 'z') || (unsigned char)c >= 0x80 ? LOWER : SEPARATOR;
}

/* "LHipJoint2" has words that end after L, p, t and 2. */
static bool ends_word(const char *at)
{
    letter_kind own = kind_of(at[0]), next = kind_of(at[1]);
    if (own == UPPER)
        return next == UPPER ? kind_of(at[2]) == LOWER : next != LOWER;
    return own != next;
}

static bool starts_with_words(const char *text, const char *key, size_t length)
{
    for (size_t i = 0; i < length; i++, text++) {
        text += i > 0 && *text == ' ';
        if (*text != key[i])
            return false;
    }
    return *text == ' ';
}

static bool starts_with_any(const char *text, const char *keys)
{
    for (size_t length; *keys; keys += length + (keys[length] == ' ')) {
        length = strcspn(keys, " ");
        if (starts_with_words(text, keys, length))
            return true;
    }
    return false;
}

bool sinew_words_have(const name_words *words, const char *keys)
{
    for (const char *word = words->text; *word; word += strcspn(word, " ") + 1)
        if (starts_with_any(word, keys))
            return true;
    return false;
}

/* How many bytes at the start of a word say a side: "left", "l", or the "l" of "lfemur". */
static size_t find_side(const char *word, body_side *side)
{
    static const char *const spellings[][2] = {{"left", "right"}, {"\xE5\xB7\xA6", "\xE5\x8F\xB3"}};
    static const char parts[] =
        "ankle arm calf clavicle collar elbow eye femur fingers foot forearm "
        "hand hip hipjoint humerus knee leg radius shin shoulder thigh "
        "thumb tibia toe toes upperarm wrist";
    for (size_t i = 0; i < 2 * SINEW_COUNT(spellings); i++) {
        const char *spelling = spellings[i / 2][i % 2];
        if (strncmp(word, spelling, strlen(spelling)) == 0) {
            *side = (body_side)(i % 2);
            return strlen(spelling);
        }
    }
    if ((*word != 'l' && *word != 'r') || (word[1] != ' ' && !starts_with_any(word + 1, parts)))
        return 0;
    *side = *word == 'l' ? SIDE_LEFT : SIDE_RIGHT;
    return 1;
}

static void take_out_side(name_words *words)
{
    for (char *word = words->text; *word; word += strcspn(word, " ") + 1) {
        size_t length = find_side(word, &words->side);
        if (length > 0) {
            length += word[length] == ' ';
            memmove(word, word + length, strlen(word + length) + 1);
            return;
        }
    }
}

const char *sinew_bare_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == ':' || *at == '|')
            name = at + 1;
    return name;
}

name_words sinew_split_name(const char *name)
{
    name_words words = {.side = SIDE_NONE};
    size_t length = 0;
    for (const char *at = sinew_bare_name(name); *at; at++) {
        if (kind_of(*at) == SEPARATOR)
            continue;
        if (length + 3 > sizeof words.text)
            return (name_words){.side = SIDE_NONE};
        words.text[length++] = (char)(kind_of(*at) == UPPER ? *at - 'A' + 'a' : *at);
        if (ends_word(at))
            words.text[length++] = ' ';
    }
    take_out_side(&words);
    return words;
}
