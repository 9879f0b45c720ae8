/* Tables that are damaged, or in other axes. */
#include "bake/bake.h"
#include "support/mast.h"

static sinew_bake *bake_mast(test_bed *bed, const sinew_model *model, int kind)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.mode = kind % 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX;
    options.max_error.amount = 0.1f;
    options.has_texel = true;
    options.texel = (sinew_texel)(kind / 2);
    options.format = options.texel == SINEW_TEXEL_SPLIT ? SINEW_BAKE_PNG_SPLIT : SINEW_BAKE_RAW;
    options.max_side = 10;
    options.locals = options.root_turns = true;
    options.tangents = SINEW_BAKE_TANGENTS_ALWAYS;
    options.sockets = (const uint32_t[]){2};
    options.socket_count = 1;
    return bake_model(bed, model, &options);
}

/* Sanitizers would catch a stray read. */
TEST(a_table_that_opens_is_safe_to_play)
{
    static const float odd[] = {-1, 0, 0.5f, 1, 2, 5, 70, 16777216, 3e38f, NAN};
    sinew_model *model = mast_model(bed);
    uint64_t seed = 11;
    uint32_t refused = 0, played = 0;
    float out[32 * SINEW_LAYOUT_TANGENT];
    for (int kind = 0; kind < 10; kind += 3) {
        sinew_bake *bake = bake_mast(bed, model, kind);
        float *table = (float *)bake->vat.table;
        for (uint32_t round = 0; round < 3000; round++) {
            const uint32_t at = random_below(
                &seed, round % 2 ? 64 : 4 * bake->vat.table_width * bake->vat.table_height);
            const float was = table[at],
                        time = round % 5 ? random_between(&seed, -1, 2) : odd[round / 5 % 10];
            const sinew_vat_moment moment = {round % 3, time, round / 3 % 4, 0.4f,
                                             round % 7 ? 0.5f : time};
            sinew_vat vat = bake->vat;
            table[at] = odd[random_below(&seed, SINEW_COUNT(odd))];
            if (sinew_vat_open(bed->context, &vat)) {
                assert_true(table[1] == (float)bake->vat.texel);
                played += sinew_vat_deform(&vat, &moment, &bake->mesh, SINEW_LAYOUT_TANGENT, out);
                assert_true(
                    sinew_vat_locate(&vat, moment.clip, sinew_vat_wrap(&vat, moment.clip, time))
                        .second < vat.frame_count);
                sinew_vat_socket(&vat, &moment, round % 2);
                sinew_vat_root(&vat, moment.next_clip, time);
            } else {
                assert_error(bed, "the table: ");
                refused++;
            }
            table[at] = was;
        }
        sinew_bake_destroy(bake);
    }
    assert_true(refused > 2000 && played > 2000);
    sinew_model_destroy(model);
}

static sinew_vec3 in_axes(sinew_vec3 v, engine_axes axes)
{
    const float xyz[] = {v.x, v.y, v.z};
    return (sinew_vec3){xyz[axes.sources[0]] * (float)axes.signs[0],
                        xyz[axes.sources[1]] * (float)axes.signs[1],
                        xyz[axes.sources[2]] * (float)axes.signs[2]};
}

static void check_axes(test_bed *bed, const sinew_bake *bake, engine_axes axes,
                       sinew_vat_moment moment)
{
    const posed_vertex *want = play_bake(bed, bake, &moment);
    posed_vertex rest[32], got[32];
    memcpy(rest, bake->mesh.rest, sizeof rest);
    for (posed_vertex *v = rest; v < rest + 32; v++) {
        v->position = vec3_scale(in_axes(v->position, axes), axes.unit);
        v->normal = in_axes(v->normal, axes);
        vec3_store(&v->tangent.x, in_axes(vec3_load(&v->tangent.x), axes));
    }
    sinew_vat_change_axes(&bake->vat, axes);
    assert_true(sinew_vat_deform(
        &bake->vat, &moment,
        &(sinew_vat_vertices){32, bake->mesh.addresses, (float *)rest, SINEW_LAYOUT_TANGENT},
        SINEW_LAYOUT_TANGENT, (float *)got));
    sinew_vat_change_axes(&bake->vat, sinew_axes_invert(axes));
    for (int v = 0; v < 32; v++) {
        assert_vec3_same(vec3_scale(got[v].position, 1 / axes.unit),
                         in_axes(want[v].position, axes), 1e-5);
        assert_vec3_same(got[v].normal, in_axes(want[v].normal, axes), 1e-5);
        assert_vec3_same(vec3_load(&got[v].tangent.x), in_axes(vec3_load(&want[v].tangent.x), axes),
                         1e-5);
    }
}

TEST(other_axes_play_the_same_motion)
{
    static const engine_axes engines[] = {
        {{0, 1, 2}, {-1, 1, 1}, 1}, {{0, 2, 1}, {1, 1, 1}, 100}, {{2, 0, 1}, {1, -1, -1}, 2}};
    sinew_model *model = mast_model(bed);
    for (int kind = 0; kind < 10; kind++) {
        sinew_bake *bake = bake_mast(bed, model, kind);
        for (size_t i = 0; i < SINEW_COUNT(engines); i++) {
            check_axes(bed, bake, engines[i], (sinew_vat_moment){MAST_SWAY, 0.73f});
            check_axes(bed, bake, engines[i],
                       (sinew_vat_moment){MAST_SWAY, 0.73f, MAST_BOW, 0, 0.4f});
        }
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

TEST(a_vat_made_from_the_defaults_opens_a_table)
{
    const size_t texel_bytes[] = {8, 16, 4, 8, 4};
    sinew_model *model = mast_model(bed);
    for (sinew_texel texel = SINEW_TEXEL_HALF; texel <= SINEW_TEXEL_SPLIT; texel++) {
        sinew_bake *bake = bake_mast(bed, model, 2 * (int)texel);
        const sinew_vat *made = &bake->vat;
        sinew_vat vat = sinew_vat_defaults();
        vat.table = made->table;
        vat.table_width = made->table_width;
        vat.table_height = made->table_height;
        memcpy(vat.textures, made->textures, sizeof vat.textures);
        vat.width = made->width;
        vat.height = made->height;
        vat.layer_count = made->layer_count;
        vat.texel = texel;
        assert_ok(bed, sinew_vat_open(bed->context, &vat));
        assert_true(vat.clip_count == 3 && vat.socket_count == 1 && vat.bone_count == 0);
        assert_int_equal(sinew_texel_bytes(texel), texel_bytes[texel]);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_table_that_opens_is_safe_to_play),
        BED_TEST(other_axes_play_the_same_motion),
        BED_TEST(a_vat_made_from_the_defaults_opens_a_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
