/* How much each lobe reflects in all. The normal is +Z, and the view lies in the XZ plane, so only
 * the half of the directions on one side of it is summed. */
#include "environment.h"

#include "shaders.h"
#include "vectors.h"

enum { SIDE = 32, RINGS = 32, SPOKES = 12 };

typedef struct spokes {
    float cosines[SPOKES], sines[SPOKES];
} spokes;

/* Over the facets that the view sees, placed as in Dupuy and Benyoub, "Sampling Visible GGX Normals
 * with Spherical Caps". */
static sinew_vec2 specular_albedo(const spokes *around, sinew_vec3 v, float alpha)
{
    sinew_vec3 stretched = unit((sinew_vec3){alpha * v.x, 0, v.z});
    float seen = 2 * v.z / (v.z + ggx_slant(alpha, v.z));
    sinew_vec2 albedo = {0};
    for (int ring = 0; ring < RINGS; ring++) {
        /* Rings crowd towards the cap's rim, where the long tail of the lobe is. */
        float step = ((float)ring + 0.5f) / RINGS, share = 2 * step / (RINGS * SPOKES);
        float z = step * step * (1 + stretched.z), radius = sqrtf(1 - powf(z - stretched.z, 2));
        for (int i = 0; i < SPOKES; i++) {
            sinew_vec3 h = unit((sinew_vec3){alpha * (radius * around->cosines[i] + stretched.x),
                                             alpha * radius * around->sines[i], z});
            float v_h = dot(v, h), n_l = 2 * v_h * h.z - v.z;
            if (n_l <= 0)
                continue;
            float lit = share * ggx_visibility(alpha, n_l, v.z) * 4 * n_l * v.z / seen;
            albedo.x += lit * (1 - fresnel_weight(v_h));
            albedo.y += lit * fresnel_weight(v_h);
        }
    }
    return albedo;
}

static float sheen_albedo(const spokes *around, sinew_vec3 v, float alpha)
{
    float albedo = 0;
    for (int ring = 0; ring < RINGS; ring++) {
        /* Rings crowd towards the horizon, where a smooth sheen is. */
        float step = ((float)ring + 0.5f) / RINGS, solid_angle = 4 * PI * step / (RINGS * SPOKES);
        float n_l = step * step, radius = sqrtf(1 - n_l * n_l), density = 0;
        for (int i = 0; i < SPOKES; i++) {
            sinew_vec3 l = {radius * around->cosines[i], radius * around->sines[i], n_l};
            density += sheen_distribution(alpha, unit(sum(l, v)).z);
        }
        albedo += density * sheen_visibility(alpha, n_l, v.z) * n_l * solid_angle;
    }
    /* The fit makes a smooth sheen give back more than it gets, at the most grazing angles. */
    return fminf(albedo, 1);
}

bool tabulate_albedos(texture *t)
{
    *t = (texture){.name = "a table", .width = SIDE, .height = SIDE, .slice_count = 1};
    if (!texture_allocate_halves(t))
        return false;
    spokes around;
    for (int i = 0; i < SPOKES; i++) {
        around.cosines[i] = cosf(PI * ((float)i + 0.5f) / SPOKES);
        around.sines[i] = sinf(PI * ((float)i + 0.5f) / SPOKES);
    }
    for (size_t y = 0; y < SIDE; y++)
        for (size_t x = 0; x < SIDE; x++) {
            float root = (float)x / (SIDE - 1), n_v = fmaxf(root * root, LEAST_COSINE);
            float roughness = (float)y / (SIDE - 1),
                  sheen = fmaxf(roughness, LEAST_SHEEN_ROUGHNESS);
            sinew_vec3 v = {sqrtf(1 - n_v * n_v), 0, n_v};
            sinew_vec2 specular = specular_albedo(&around, v, roughness * roughness);
            texture_set_halves(
                t, y * SIDE + x,
                (sinew_vec3){specular.x, specular.y, sheen_albedo(&around, v, sheen * sheen)});
        }
    return true;
}
