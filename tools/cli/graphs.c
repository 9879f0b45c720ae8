#include "graphs.h"

#include "common/builder.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Returns what follows the number, or NULL. The command runs in the C locale. */
static const char *parse_number(const char *text, float *number)
{
    char *end;
    double value = strtod(text, &end);
    *number = fabs(value) <= FLT_MAX ? (float)value : 0;
    return end > text && fabs(value) <= FLT_MAX ? end : NULL;
}

static const char *parse_value(const char *text, float *value)
{
    static const char *const words[] = {"false", "true"};
    for (int i = 0; i < 2; i++) {
        *value = (float)i;
        if (strncmp(text, words[i], strlen(words[i])) == 0)
            return text + strlen(words[i]);
    }
    return parse_number(text, value);
}

/* NAME=VALUE, NAME=VALUE@TIME or NAME=VALUE@START:END. All but the cue's parameter is set. */
static bool parse_setting(const char *text, sinew_cue *cue)
{
    const char *equals = strchr(text, '=');
    *cue = (sinew_cue){0};
    const char *rest = equals && equals > text ? parse_value(equals + 1, &cue->value) : NULL;
    if (rest && *rest == '@')
        rest = parse_number(rest + 1, &cue->start);
    cue->end = cue->start;
    if (rest && *rest == ':' && strchr(equals, '@'))
        rest = parse_number(rest + 1, &cue->end);
    return rest && !*rest && cue->start >= 0 && cue->end >= cue->start;
}

int check_graph_request(const char *command, const graph_request *r, bool has_clips)
{
    sinew_cue cue;
    for (uint32_t i = 0; i < r->settings.count; i++)
        if (!parse_setting(r->settings.items[i], &cue))
            return misuse(command, "--set takes speed=1.5, jump=true@2 or speed=4@1:3, not '%s'",
                          r->settings.items[i]);
    if (wants_graph(r) && has_clips)
        return misuse(command, "a graph chooses its own clips, so --clip cannot go with %s",
                      r->path ? "--graph" : "--set");
    return CARRY_ON;
}

bool graph_load(app *a, const char *path, loaded_graph *g)
{
    *g = (loaded_graph){0};
    if (find_extension(path, ".sinew") < 0) {
        g->blueprint = sinew_blueprint_load(a->context, path);
        if (!g->blueprint)
            app_fail(a);
    } else if ((g->holder = app_load_model(a, path))) {
        g->blueprint = sinew_model_to_blueprint(a->context, g->holder);
        if (!g->blueprint)
            app_blame(a, path);
    }
    return g->blueprint != NULL;
}

void graph_close(loaded_graph *g)
{
    sinew_blueprint_destroy(g->blueprint);
    sinew_model_destroy(g->holder);
}

static void refuse_parameter(app *a, const char *path, const sinew_graph *graph, const char *name)
{
    char known[400] = "";
    for (uint32_t i = 0; sinew_graph_parameter(graph, i); i++)
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i ? ", " : "",
                 sinew_graph_parameter(graph, i)->name);
    app_refuse(a, "%s: there is no parameter \"%s\" for --set; it has %s", path, name,
               *known ? known : "none");
}

static bool make_cue(app *a, const char *path, const sinew_graph *graph, const char *setting,
                     sinew_cue *cue)
{
    char *name = build_text("%.*s", (int)strcspn(setting, "="), setting);
    if (!name) {
        app_out_of_memory(a);
        return false;
    }
    parse_setting(setting, cue);
    cue->parameter = sinew_graph_find_parameter(graph, name);
    const sinew_parameter *parameter = sinew_graph_parameter(graph, cue->parameter);
    bool fits = parameter && (parameter->type == SINEW_PARAMETER_NUMBER ||
                              (cue->start == cue->end && (cue->value == 0 || cue->value == 1)));
    if (!parameter)
        refuse_parameter(a, path, graph, name);
    else if (!fits)
        app_refuse(a, "%s: \"%s\" is no number, so --set takes true or false for it, at one time",
                   path, name);
    free(name);
    return fits;
}

sinew_scene *graph_record(app *a, const char *path, const sinew_graph *graph, word_list settings,
                          sinew_record_options how)
{
    sinew_cue *cues = calloc(settings.count + 1, sizeof *cues);
    if (!cues)
        app_out_of_memory(a);
    bool ok = cues != NULL;
    for (uint32_t i = 0; ok && i < settings.count; i++)
        ok = make_cue(a, path, graph, settings.items[i], &cues[i]);
    how.cues = cues;
    how.cue_count = settings.count;
    sinew_scene *scene = ok ? sinew_graph_record(a->context, graph, &how) : NULL;
    if (ok && !scene)
        app_blame(a, path);
    free(cues);
    return scene;
}

static sinew_model *record(app *a, const char *path, const sinew_graph *graph, word_list settings,
                           sinew_record_options how)
{
    sinew_scene *scene = graph_record(a, path, graph, settings, how);
    sinew_model *model = scene ? sinew_scene_compile(a->context, scene) : NULL;
    if (scene && !model)
        app_blame(a, path);
    sinew_scene_destroy(scene);
    return model;
}

bool subject_record_graph(app *a, subject *s, const graph_request *r, sinew_record_options how)
{
    if (!wants_graph(r))
        return true;
    if (s->bake || (!r->path && !s->info->has_graph)) {
        app_refuse(a, "%s: %s", s->path,
                   s->bake ? "a graph needs a model's file, and this is a bake"
                           : "it holds no graph for --set; name one with --graph");
        return false;
    }
    const char *path = r->path ? r->path : s->path;
    loaded_graph g = {r->path ? NULL : sinew_model_to_blueprint(a->context, s->model)};
    bool told = r->path && !graph_load(a, path, &g);
    sinew_graph *graph = g.blueprint ? sinew_graph_create(a->context, s->model, g.blueprint) : NULL;
    if (!graph && !told)
        app_blame(a, path);
    sinew_model *model = graph ? record(a, path, graph, r->settings, how) : NULL;
    sinew_graph_destroy(graph);
    graph_close(&g);
    return model && subject_replace(a, s, model, NULL);
}
