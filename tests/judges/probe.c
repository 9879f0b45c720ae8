#include "probe.h"

#ifdef SINEW_HAVE_GL

#include "device/headless_gl.h"
#include "io/json.h"
#include "io/texels.h"

#include <epoxy/gl.h>

enum { POSITION, NORMAL, TANGENT, ADDRESS, LEAVING, PLAYING, CLOCK, ROW0, ROW1, ROW2, INPUTS };
enum { TABLE_UNIT = SINEW_VAT_TEXTURES, CHARACTERS_UNIT };

static const float clock_seconds = 7.5f;

static void attach(GLuint program, GLenum stage, const char *text)
{
    const GLuint shader = glCreateShader(stage);
    char log[4096] = "";
    GLint compiled = 0;
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!compiled)
        fail_msg("%s", log);
    glAttachShader(program, shader);
}

static GLuint link_probe(const probe *p)
{
    static const char *const inputs[INPUTS] = {
        "a_position", "a_normal", "a_tangent", "a_texCoord1", "i_leaving",
        "i_playing",  "clock",    "i_row0",    "i_row1",      "i_row2"};
    const GLuint program = glCreateProgram();
    char log[4096] = "";
    GLint linked = 0;
    attach(program, GL_VERTEX_SHADER, p->vertex);
    if (p->fragment)
        attach(program, GL_FRAGMENT_SHADER, p->fragment);
    for (GLuint i = 0; i < INPUTS; i++)
        glBindAttribLocation(program, i, inputs[i]);
    glTransformFeedbackVaryings(program, 3, (const char **)p->outputs, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        fail_msg("%s", log);
    glUseProgram(program);
    return program;
}

static void set_uniforms(GLuint program, const probe *p, const sinew_vat *vat)
{
    static const char *const samplers[] = {"otion", "ormals", "angents", "able", "haracters"};
    static const char *const header[] = {"sinew_kind", "sinew_shape", "sinew_records", "sinew_rig"};
    GLint count = 0, size;
    GLenum type;
    char name[256];
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        glGetActiveUniform(program, i, sizeof name, NULL, &size, &type, name);
        /* A material's maps must not share a unit with another kind of texture. */
        if (type == GL_SAMPLER_2D)
            glUniform1i(glGetUniformLocation(program, name), TABLE_UNIT);
        for (int unit = 0; unit <= CHARACTERS_UNIT; unit++)
            if (strstr(name, samplers[unit]))
                glUniform1i(glGetUniformLocation(program, name),
                            unit < TABLE_UNIT && unit >= (int)vat->texture_count ? 0 : unit);
    }
    glUniform2i(glGetUniformLocation(program, "u_sinewPageSize"), (GLint)vat->width,
                (GLint)vat->height);
    glUniform1f(glGetUniformLocation(program, "u_sinewClock"), clock_seconds);
    for (int i = 0; i < 4; i++)
        glUniform4fv(glGetUniformLocation(program, header[i]), 1, &vat->table[i].x);
    const float later = p->a_frame_later ? 1 : 0;
    glUniform3f(glGetUniformLocation(program, "sinew_clock"), clock_seconds + 0.1f * later,
                clock_seconds - 0.1f * (1 - later), later);
}

static void new_texture(int unit, GLenum target)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    if (target != GL_TEXTURE_BUFFER) {
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
}

static GLuint new_buffer(GLenum target, size_t size, const void *data)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

/* By sinew_texel. */
static const GLint formats[] = {GL_RGBA16F, GL_RGBA32F, GL_RGBA8, GL_RGBA16, GL_RGBA8};
static const GLenum types[] = {GL_HALF_FLOAT, GL_FLOAT, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT,
                               GL_UNSIGNED_BYTE};

static void upload_image(int unit, texel_image image)
{
    new_texture(unit, GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, formats[image.texel], (GLsizei)image.width,
                 (GLsizei)image.height, 0, GL_RGBA, types[image.texel], image.texels);
}

static texel_image read_exr(test_bed *bed, const baked *b, const char *name, sinew_texel texel)
{
    static const char key[] = "dataWindow\0box2i";
    const sinew_bytes file = bed_read(bed, bed_path(bed, in_bake(bed, b, name)));
    const uint8_t *at = file.data;
    uint32_t window[4];
    while (memcmp(at, key, sizeof key) != 0)
        at++;
    memcpy(window, at + sizeof key + sizeof(uint32_t), sizeof window);
    texel_image image = {window[2] + 1, window[3] + 1, texel};
    image.texels = SINEW_NEW(bed->arena, uint8_t, image_bytes(&image).size);
    assert_ok(bed, sinew_exr_decode(bed->context, file, &image));
    return image;
}

/* The files that bake.json lists, one after another. */
static uint8_t *read_layers(test_bed *bed, const baked *b, const json_t *files, texel_image layer)
{
    const size_t size = image_bytes(&layer).size;
    uint8_t *all = SINEW_NEW(bed->arena, uint8_t, size * json_array_size(files));
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *name = json_string_value(json_array_get(files, i));
        texel_image image = {layer.width, layer.height, layer.texel, all + i * size};
        texels_decoder *decode = strstr(name, ".png") ? sinew_png_decode_texels : sinew_raw_decode;
        assert_ok(
            bed, decode(bed->context, bed_read(bed, bed_path(bed, in_bake(bed, b, name))), &image));
    }
    return all;
}

static void upload_bake(test_bed *bed, const probe *p, const baked *b)
{
    static const char *const keys[] = {"motion", "normals", "tangents"};
    static const char *const tiles[] = {"T_Motion.exr", "T_Normals.exr", "T_Tangents.exr"};
    const sinew_vat *vat = sinew_bake_describe(b->bake)->vat;
    const texel_image layer = {vat->width, vat->height, vat->texel};
    json_t *manifest =
        sinew_json_parse(bed->context, bed_read(bed, bed_path(bed, in_bake(bed, b, "bake.json"))));
    for (int i = 0; i < (int)SINEW_MIN(vat->texture_count, SINEW_VAT_TEXTURES); i++) {
        const uint8_t *texels = read_layers(
            bed, b, json_object_get(json_object_get(manifest, "textures"), keys[i]), layer);
        if (p->pages == PAGES_IN_TILES) {
            upload_image(i, read_exr(bed, b, tiles[i], vat->texel));
        } else if (p->pages == PAGES_IN_BUFFER) {
            new_texture(i, GL_TEXTURE_BUFFER);
            glTexBuffer(
                GL_TEXTURE_BUFFER, formats[vat->texel],
                new_buffer(GL_TEXTURE_BUFFER, image_bytes(&layer).size * vat->layer_count, texels));
        } else {
            new_texture(i, GL_TEXTURE_2D_ARRAY);
            glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, formats[vat->texel], (GLsizei)vat->width,
                         (GLsizei)vat->height, (GLsizei)vat->layer_count, 0, GL_RGBA,
                         types[vat->texel], texels);
        }
    }
    json_decref(manifest);
    upload_image(
        TABLE_UNIT,
        p->pages == PAGES_IN_TILES
            ? read_exr(bed, b, "T_Table.exr", SINEW_TEXEL_FLOAT)
            : (texel_image){
                  vat->table_width, vat->table_height, SINEW_TEXEL_FLOAT,
                  (uint8_t *)bed_read(bed, bed_path(bed, in_bake(bed, b, "table.bin"))).data});
}

static void change_axes(posed_vertex *vertices, uint32_t count, const sinew_affine *axes)
{
    for (posed_vertex *v = vertices; v < vertices + count; v++) {
        v->position = affine_direction(axes, v->position);
        v->normal = vec3_normalize(affine_direction(axes, v->normal));
        vec3_store(&v->tangent.x, vec3_normalize(affine_direction(axes, vec3_load(&v->tangent.x))));
    }
}

static void upload_mesh(test_bed *bed, const probe *p, const baked *b)
{
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    posed_vertex *rest = SINEW_COPY(bed->arena, b->rest, b->vertex_count);
    change_axes(rest, b->vertex_count, &p->axes);
    new_buffer(GL_ARRAY_BUFFER, b->vertex_count * sizeof *rest, rest);
    glVertexAttribPointer(POSITION, 3, GL_FLOAT, GL_FALSE, sizeof *rest, NULL);
    glVertexAttribPointer(NORMAL, 3, GL_FLOAT, GL_FALSE, sizeof *rest,
                          &((posed_vertex *)0)->normal);
    glVertexAttribPointer(TANGENT, 4, GL_FLOAT, GL_FALSE, sizeof *rest,
                          &((posed_vertex *)0)->tangent);
    new_buffer(GL_ARRAY_BUFFER, b->vertex_count * sizeof *b->addresses, b->addresses);
    glVertexAttribPointer(ADDRESS, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    for (GLuint input = POSITION; input <= ADDRESS; input++)
        glEnableVertexAttribArray(input);
    for (GLuint row = 0; row < 3; row++)
        glVertexAttrib4fv(ROW0 + row, AFFINE_IDENTITY.m[row]);
    glVertexAttrib1f(CLOCK, clock_seconds);
}

/* The two states that reach the role's moment at the clock. Loops get there from laps away, and
 * what plays once from past its end. */
static void set_character(const baked *b, const role *r)
{
    const sinew_vat_moment m = role_moment(b, r);
    const float seconds = m.seconds + (m.clip != 1 ? -4.0f : m.seconds == 1 ? 2.0f : 0);
    const sinew_vec4 first = {(float)m.clip, seconds - r->first.speed * clock_seconds,
                              r->first.speed, 0};
    sinew_vec4 states[] = {{0, 0, 1, 1}, first};
    if (r->fade > 0) {
        states[0] = first;
        states[0].w = m.fade - clock_seconds / r->fade;
        states[1] =
            (sinew_vec4){(float)m.next_clip, m.next_seconds - r->second.speed * clock_seconds,
                         r->second.speed, 1 / r->fade};
    }
    glVertexAttrib4fv(LEAVING, &states[0].x);
    glVertexAttrib4fv(PLAYING, &states[1].x);
    upload_image(CHARACTERS_UNIT, (texel_image){2, 1, SINEW_TEXEL_FLOAT, (uint8_t *)states});
}

static void capture(posed_vertex *vertices, uint32_t count)
{
    const size_t size = count * sizeof *vertices;
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     new_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, size, NULL));
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, (GLsizeiptr)size, vertices);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* Mesa draws nothing without a complete framebuffer, even to discard it. */
static void discard_pixels(void)
{
    GLuint framebuffer, pixel;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &pixel);
    glBindRenderbuffer(GL_RENDERBUFFER, pixel);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
    glEnable(GL_RASTERIZER_DISCARD);
}

void assert_probe_plays(test_bed *bed, const probe *p, const bake_list *bakes)
{
    headless_gl gl;
    fault why;
    sinew_affine back;
    if (!headless_gl_open(&gl, HEADLESS_GL_3_3, &why))
        fail_msg("%s", why.text);
    assert_true(sinew_affine_invert(&p->axes, &back));
    discard_pixels();
    const GLuint program = link_probe(p);
    for (const baked *b = bakes->items; b < bakes->items + bakes->count; b++) {
        posed_vertex *got = SINEW_NEW(bed->arena, posed_vertex, b->vertex_count);
        set_uniforms(program, p, sinew_bake_describe(b->bake)->vat);
        upload_bake(bed, p, b);
        upload_mesh(bed, p, b);
        for (uint32_t i = 0; i < (p->one_clip ? FADING_ROLE : ROLES); i++) {
            set_character(b, &roles[i]);
            capture(got, b->vertex_count);
            change_axes(got, b->vertex_count, &back);
            assert_plays(bed, b, i, got);
        }
    }
    headless_gl_close(&gl);
}

#else

void assert_probe_plays(test_bed *bed, const probe *p, const bake_list *bakes)
{
    (void)bed, (void)p, (void)bakes;
    print_message("this needs libepoxy-dev\n");
    skip();
}

#endif
