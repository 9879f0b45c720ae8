#include "base/half.h"
#include "io/text.h"
#include "support/bed.h"

#include <stdio.h>
#include <stdlib.h>

TEST(numbers_parse_as_strtod_does)
{
    static const char *const texts[] = {"0",
                                        "-1",
                                        "+.5",
                                        "2.",
                                        "1.5E-3",
                                        "1e",
                                        "3e+x",
                                        "1,5",
                                        "-0.000001234",
                                        "1e400",
                                        "1e-400",
                                        "123456789012345678901234567890.5",
                                        "0.00000000000000000000000000000000000123"};
    for (size_t i = 0; i < SINEW_COUNT(texts); i++) {
        char *end;
        double got, want = strtod(texts[i], &end);
        assert_ptr_equal(sinew_parse_number(texts[i], texts[i] + strlen(texts[i]), &got), end);
        assert_true(got == want || fabs(got - want) <= 1e-15 * fabs(want));
    }
    double value;
    const char *text = "125";
    assert_ptr_equal(sinew_parse_number(text, text + 2, &value), text + 2);
    assert_near(value, 12, 0);
    for (const char *const *bad = (const char *const[]){"", "-", ".", "e5", "nan", NULL}; *bad;
         bad++)
        assert_null(sinew_parse_number(*bad, *bad + strlen(*bad), &value));
}

TEST(integers_parse_to_their_limits)
{
    const char *least = "-9223372036854775808", *past = "9223372036854775808";
    int64_t value;
    assert_non_null(sinew_parse_integer(least, least + strlen(least), &value));
    assert_true(value == INT64_MIN);
    assert_null(sinew_parse_integer(past, past + strlen(past), &value));
}

TEST(floats_print_short_and_read_back_exactly)
{
    char text[SINEW_NUMBER_BYTES];
    uint64_t seed = 1;
    assert_string_equal(sinew_format_float(text, 0.1f), "0.1");
    for (int i = 0; i < 20000; i++) {
        float value = float_from_bits(random_below(&seed, 0x7F800000));
        assert_near(strtof(sinew_format_float(text, -value), NULL), -value, 0);
    }
}

TEST(base64_matches_rfc_4648)
{
    static const char *const vectors[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                          "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    sinew_bytes bytes;
    for (size_t size = 0; size < SINEW_COUNT(vectors); size++) {
        sinew_buffer text = {.arena = bed->arena};
        sinew_append_base64(&text, (sinew_bytes){(const uint8_t *)"foobar", size});
        sinew_buffer_append(&text, "", 1);
        assert_string_equal((const char *)text.bytes.items, vectors[size]);
        assert_true(sinew_decode_base64(bed->arena, vectors[size], strlen(vectors[size]), &bytes));
        assert_int_equal(bytes.size, size);
        assert_memory_equal(bytes.data, "foobar", size);
    }
    assert_false(sinew_decode_base64(bed->arena, "Zm*v", 4, &bytes));
}

TEST(percents_and_byte_order_marks_decode)
{
    assert_string_equal(sinew_decode_percents(bed->arena, "a%20b%C3%a9 100% %00%2"),
                        "a b\xC3\xA9 100% %00%2");
    static const uint8_t little[] = {0xFF, 0xFE, 'a', 0, 0xE9, 0, 0x3D, 0xD8, 0x00, 0xDE};
    static const uint8_t big[] = {0xFE, 0xFF, 0, 'a', 0, 0xE9, 0xD8, 0x3D, 0xDE, 0x00};
    static const char marked[] = "\xEF\xBB\xBF"
                                 "a\xC3\xA9\xF0\x9F\x98\x80";
    const uint8_t *const forms[] = {little, big, (const uint8_t *)marked};
    for (size_t i = 0; i < SINEW_COUNT(forms); i++) {
        sinew_bytes text;
        assert_true(sinew_decode_text(bed->arena, (sinew_bytes){forms[i], 10}, &text));
        assert_int_equal(text.size, 7);
        assert_memory_equal(text.data, marked + 3, 7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(numbers_parse_as_strtod_does),
        BED_TEST(integers_parse_to_their_limits),
        BED_TEST(floats_print_short_and_read_back_exactly),
        BED_TEST(base64_matches_rfc_4648),
        BED_TEST(percents_and_byte_order_marks_decode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
