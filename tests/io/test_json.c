#include "io/json.h"
#include "support/bed.h"

static json_t *parse(test_bed *bed, const char *text)
{
    return sinew_json_parse(bed->context, (sinew_bytes){(const uint8_t *)text, strlen(text)});
}

TEST(documents_are_those_that_jansson_reads)
{
    static const char *const texts[] = {
        "{}",
        "{\"a\":[1,-2,3.5e-3,[],{}],\"b\":{\"c\":null,\"d\":true,\"e\":false}}",
        "{\"twice\":1,\"\":\"\",\"twice\":2}",
        "{\"\\u00e9\\n\":\"\\ud83d\\ude00 \xe2\x82\xac \\\\ \\/\"}",
        "{\"n\":[9007199254740993,18446744073709551615,-9223372036854775808,0.1,4.9e-324]}",
        "{\"n\":123456789012345678901234567890}",
    };
    for (size_t i = 0; i < SINEW_COUNT(texts); i++) {
        json_t *got = parse(bed, texts[i]);
        json_t *want = json_loads(texts[i], JSON_DECODE_INT_AS_REAL, NULL);
        assert_non_null(want);
        assert_true(json_equal(got, want));
        json_decref(got);
        json_decref(want);
    }
}

TEST(wrong_text_is_refused_with_its_line)
{
    static const char *const texts[] = {
        "{\n\"a\":1,}",     "{\n\"a\":01}", "{\n\"a\":\"\xff\"}", "{\n\"a\":1e999}", "{\n\"a\":[1",
        "{\n\"a\":\"\t\"}", "{}\n{}",       "{\n\"a\":nul}",
    };
    for (size_t i = 0; i < SINEW_COUNT(texts); i++) {
        assert_null(parse(bed, texts[i]));
        assert_non_null(strstr(sinew_context_error(bed->context), "line 2"));
    }
}

TEST(a_nul_in_a_key_does_not_cut_it_short)
{
    json_t *json = parse(bed, "{\"a\\u0000b\":1}");
    assert_null(json_object_get(json, "a"));
    assert_non_null(json_object_get(json, "a\xef\xbf\xbd"
                                          "b"));
    json_decref(json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(documents_are_those_that_jansson_reads),
        BED_TEST(wrong_text_is_refused_with_its_line),
        BED_TEST(a_nul_in_a_key_does_not_cut_it_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
