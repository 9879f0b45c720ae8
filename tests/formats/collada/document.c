#include "document.h"

const char *make_document(test_bed *bed, const char *libraries, const char *nodes)
{
#ifndef SINEW_HAVE_EXPAT
    print_message("this build has no expat\n");
    skip();
#endif
    return sinew_arena_format(
        bed->arena,
        "<COLLADA version='1.4.1'>\n%s\n<library_visual_scenes><visual_scene id='s'>%s"
        "</visual_scene></library_visual_scenes></COLLADA>",
        libraries, nodes);
}

const char *make_animation(test_bed *bed, const char *id, const char *target, const char *times,
                           int width, const char *values, const char *kinds, const char *tangents)
{
    const char *handles = "", *inputs = "";
    if (tangents) {
        handles = sinew_arena_format(
            bed->arena,
            "<source id='h'><float_array id='%s-h'>%s</float_array>"
            "<technique_common><accessor stride='4'><param name='X'/><param "
            "name='Y'/><param/><param/></accessor></technique_common></source>"
            "<source id='g'><technique_common><accessor source='#%s-h' offset='2' "
            "stride='4'><param name='X'/><param name='Y'/></accessor></technique_common></source>",
            id, tangents, id);
        inputs = INPUT("IN_TANGENT", "h", 0) INPUT("OUT_TANGENT", "g", 0);
    }
    return sinew_arena_format(
        bed->arena,
        "<animation id='%s'>" FLOATS(
            "t", 1, "%s") "<source "
                          "id='o'><float_array>%s</"
                          "float_array><technique_common><accessor "
                          "stride='%d'/></technique_common></"
                          "source>" NAMES("k", "%s") "%s<sampler id='%s-s'>" INPUT("INPUT", "t", 0)
                              INPUT("OUTPUT", "o", 0) INPUT(
                                  "INTERPOLATION", "k", 0) "%s</sampler><channel source='#%s-s' "
                                                           "target='%s'/></animation>",
        id, times, values, width, kinds, handles, id, inputs, id, target);
}

sinew_scene *read_document(test_bed *bed, const char *text)
{
    return sinew_scene_load(bed->context, bed_write_text(bed, "a.dae", text), NULL);
}

sinew_model *load_document(test_bed *bed, const char *libraries, const char *nodes)
{
    return bed_load(bed, bed_write_text(bed, "a.dae", make_document(bed, libraries, nodes)));
}

sinew_vec3 place(test_bed *bed, const sinew_model *model, uint32_t clip, float time,
                 const char *joint, sinew_vec3 point)
{
    sinew_affine matrix = bed_joint(bed, model, clip, time, joint);
    return affine_point(&matrix, point);
}
