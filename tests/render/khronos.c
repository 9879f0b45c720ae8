#include "khronos.h"

#include "base/math.h"

#include <math.h>

static double lerp(double a, double b, double t)
{
    return a + (b - a) * t;
}

static double schlick(double f0, double cosine)
{
    return f0 + (1 - f0) * pow(1 - fabs(cosine), 5);
}

static double n_dot_h(sinew_vec3 n, directions d)
{
    return vec3_dot(n, vec3_normalize(vec3_add(d.light, d.view)));
}

static double specular_brdf(double roughness, sinew_vec3 n, directions d)
{
    double a2 = pow(roughness, 4), n_l = vec3_dot(n, d.light), n_v = vec3_dot(n, d.view);
    double distribution = a2 / (M_PI * pow(pow(n_dot_h(n, d), 2) * (a2 - 1) + 1, 2));
    double lambda_l = (sqrt(1 + a2 * (1 / (n_l * n_l) - 1)) - 1) / 2;
    double lambda_v = (sqrt(1 + a2 * (1 / (n_v * n_v) - 1)) - 1) / 2;
    return distribution / (1 + lambda_l + lambda_v) / (4 * n_l * n_v);
}

static double fit(double x, double alpha)
{
    double t = pow(1 - alpha, 2);
    return lerp(21.5473, 25.3245, t) /
               (1 + lerp(3.82987, 3.32435, t) * pow(x, lerp(0.19823, 0.16801, t))) +
           lerp(-1.97760, -1.27393, t) * x + lerp(-4.32054, -4.85967, t);
}

static double lambda_sheen(double cosine, double alpha)
{
    return exp(cosine < 0.5 ? fit(cosine, alpha)
                            : 2 * fit(0.5, alpha) - fit(fmax(1 - cosine, 0), alpha));
}

static double sheen_brdf(double roughness, directions d)
{
    double alpha = roughness * roughness, sine2 = fmax(1 - pow(n_dot_h(d.normal, d), 2), 0);
    double n_l = vec3_dot(d.normal, d.light), n_v = vec3_dot(d.normal, d.view);
    return (2 + 1 / alpha) * pow(sine2, 0.5 / alpha) / (2 * M_PI) /
           ((1 + lambda_sheen(n_v, alpha) + lambda_sheen(n_l, alpha)) * 4 * n_v * n_l);
}

/* Directions that share the sphere evenly, along a Fibonacci spiral. */
enum { DIRECTIONS = 40000 };
#define SOLID_ANGLE (4 * M_PI / DIRECTIONS)

static sinew_vec3 spiral(int i)
{
    double y = 1 - (2 * i + 1.0) / DIRECTIONS, r = sqrt(1 - y * y), turn = i * M_PI * (3 - sqrt(5));
    return (sinew_vec3){(float)(r * cos(turn)), (float)y, (float)(r * sin(turn))};
}

double khronos_sheen_albedo(double roughness, double n_v)
{
    directions d = {{0, 1, 0}, .view = {(float)sqrt(1 - n_v * n_v), (float)n_v, 0}};
    double total = 0;
    for (int i = 0; i < DIRECTIONS / 2; i++) {
        d.light = spiral(i);
        total += sheen_brdf(roughness, d) * d.light.y * SOLID_ANGLE;
    }
    return total;
}

static double max_value(sinew_vec3 v)
{
    return fmaxf(v.x, fmaxf(v.y, v.z));
}

static double sheen_scaling(const sinew_material *m, directions d)
{
    double most = max_value(m->sheen_color);
    return most > 0
               ? 1 - most * khronos_sheen_albedo(m->sheen_roughness, vec3_dot(d.normal, d.view))
               : 1;
}

static double coat_share(const sinew_material *m, directions d)
{
    return m->clearcoat * schlick(0.04, vec3_dot(d.coat_normal, d.view));
}

static double dielectric_fresnel(const sinew_material *m, double color, double v_h)
{
    return m->specular * schlick(fmin(pow((1 - m->ior) / (1 + m->ior), 2) * color, 1), v_h);
}

typedef struct channel {
    double base, specular, sheen;
} channel;

static float reflected(const sinew_material *m, directions d, double scaling, channel c)
{
    double n_l = vec3_dot(d.normal, d.light), coat_l = vec3_dot(d.coat_normal, d.light);
    double v_h = n_dot_h(d.view, d), material = 0, coat = 0;
    if (n_l > 0) {
        double lobe = specular_brdf(m->roughness, d.normal, d);
        double dielectric =
            dielectric_fresnel(m, c.specular, v_h) * lobe +
            (1 - dielectric_fresnel(m, max_value(m->specular_color), v_h)) * c.base / M_PI;
        material = scaling * lerp(dielectric, schlick(c.base, v_h) * lobe, m->metallic);
        material += c.sheen > 0 ? c.sheen * sheen_brdf(m->sheen_roughness, d) : 0;
    }
    if (m->clearcoat > 0 && coat_l > 0)
        coat = specular_brdf(m->clearcoat_roughness, d.coat_normal, d);
    return (float)lerp(material * n_l, coat * coat_l, coat_share(m, d));
}

static sinew_vec3 reflected_color(const sinew_material *m, directions d, double scaling)
{
    return (sinew_vec3){
        reflected(m, d, scaling, (channel){m->base_color.x, m->specular_color.x, m->sheen_color.x}),
        reflected(m, d, scaling, (channel){m->base_color.y, m->specular_color.y, m->sheen_color.y}),
        reflected(m, d, scaling, (channel){m->base_color.z, m->specular_color.z, m->sheen_color.z}),
    };
}

sinew_vec3 khronos_reflected(const sinew_material *m, directions d)
{
    return reflected_color(m, d, sheen_scaling(m, d));
}

sinew_vec3 khronos_emitted(const sinew_material *m, directions d)
{
    return vec3_scale(m->emissive, (float)(m->emissive_strength * (1 - coat_share(m, d))));
}

sinew_vec3 khronos_gathered(const sinew_material *m, directions d, environment *light)
{
    double scaling = sheen_scaling(m, d), total[3] = {0};
    for (int i = 0; i < DIRECTIONS; i++) {
        d.light = spiral(i);
        sinew_vec3 color = vec3_mul(reflected_color(m, d, scaling), light(d.light));
        total[0] += color.x * SOLID_ANGLE;
        total[1] += color.y * SOLID_ANGLE;
        total[2] += color.z * SOLID_ANGLE;
    }
    return (sinew_vec3){(float)total[0], (float)total[1], (float)total[2]};
}
