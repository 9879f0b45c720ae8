/* The tab that says how the character is drawn and deformed. */
#include "panels.h"

#include "../draw/marks.h"

static void show_overlays(viewer *v)
{
    display *d = &v->stage.display;
    const struct {
        const char *label, *tip;
        bool *on;
    } checks[] = {
        {"Textures", "T", &d->textures},
        {"Grid", NULL, &d->grid},
        {"Normals", "N: blue whiskers", &d->normals},
        {"Tangents", "G: red whiskers, where the mesh has tangents", &d->tangents},
        {"Skeleton", "K: click a joint to select it", &d->skeleton},
        {"Names", "J: of the joints, as many as there is room for", &d->names},
        {"Bounds", "B: the box that sinew would cull by", &d->bounds},
        {"Root's path", "P: of the highest joint that travels", &d->path},
    };
    const float half = share_of_line(2) + ui_gap();
    for (uint32_t i = 0; i < COUNT_OF(checks); i++) {
        char squares[96];
        snprintf(squares, sizeof squares, "Squares of %s",
                 format_length(grid_spacing(v->puppet.asset->size)).text);
        if (i % 2)
            ui_same_line_at(half);
        ui_check(checks[i].label, checks[i].on);
        ui_tip(checks[i].tip ? checks[i].tip : squares);
    }
}

static void show_deformation(viewer *v)
{
    static const char *const methods[] = {"As the file says", "Linear", "Dual quaternion"},
                             *const places[] = {"CPU", "GPU"},
                             *const tangents[TANGENT_MODES] = {"Orthogonal", "Skinned",
                                                               "MikkTSpace"};
    deforming *how = &v->stage.display.deforming;
    ui_heading("Deformation");
    ui_begin_disabled(v->puppet.asset->subject.bake != NULL);
    choose_word("Skinning", &how->skinning, methods, COUNT_OF(methods));
    choose_word("Runs on", &how->on_gpu, places, COUNT_OF(places));
    choose_word("Tangent mode", &how->tangents, tangents, COUNT_OF(tangents));
    ui_tip("Skinned and made orthogonal to the normal, only skinned, or recomputed from each "
           "frame's shape");
    ui_end_disabled();
    if (v->stage.body.fallback)
        ui_text(UI_WARM, "The CPU took over: %s", v->stage.body.fallback);
}

static void show_facts(const asset *a)
{
    const sinew_model_info *info = a->subject.info;
    uint32_t triangles = 0, influences = 0;
    for (uint32_t i = 0; i < info->counts.parts; i++) {
        const sinew_mesh_info *mesh =
            a->figure.looks[sinew_model_part(a->subject.model, i)->mesh].mesh;
        triangles += mesh->topology == SINEW_TRIANGLES ? mesh->index_count / 3 : 0;
        influences = mesh->max_influences > influences ? mesh->max_influences : influences;
    }
    ui_heading("Character");
    ui_fact("Height", format_length(a->usual.height).text);
    ui_tip("In most clips, if one unit is a metre");
    if (a->is_bare)
        return;
    ui_fact("Geometry", format_count(triangles, "triangle", "triangles").text);
    ui_fact("Parts", format_count(info->counts.parts, "part", "parts").text);
    if (influences > 0)
        ui_fact("Weights", format_count(influences, "joint a vertex", "joints a vertex").text);
    if (*info->copyright)
        ui_text(UI_DIM, "%s", info->copyright);
}

void show_view(viewer *v)
{
    static const char *const shadings[SHADING_COUNT] = {"Shaded", "Shadeless", "Wireframe",
                                                        "Weights"};
    display *d = &v->stage.display;
    ui_heading("Drawing");
    const float width = share_of_line(2);
    for (uint32_t i = 0; i < SHADING_COUNT; i++) {
        if (i % 2)
            ui_same_line();
        d->shading = ui_button(shadings[i], width, d->shading == i) ? i : d->shading;
    }
    show_overlays(v);
    ui_heading("Camera");
    v->stage.needs_framing |= ui_button("Frame", width, false);
    ui_same_line();
    ui_check("Follow", &d->follows);
    ui_tip("Go along with a character that travels");
    show_deformation(v);
    show_facts(v->puppet.asset);
}
