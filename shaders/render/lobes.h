/* The lobes of glTF's BRDF, from its Appendix B and KHR_materials_sheen. This is both GLSL, which
 * evaluates them for the sun, and C, which integrates them for the environment.
 *
 * `alpha` is roughness squared, and `n_v` is the cosine between the normal and the view. */
#ifndef SINEW_RENDER_LOBES_H
#define SINEW_RENDER_LOBES_H

#ifdef __STDC__
#define LOBE static inline float
#else
#define LOBE float
#define sqrtf sqrt
#define powf pow
#define expf exp
#define fmaxf max
#endif

#define PI 3.14159265f

/* Keeps a grazing angle from dividing by 0. */
#define LEAST_COSINE 1e-3f
/* Below this a sheen is too thin a ring to sample. */
#define LEAST_SHEEN_ROUGHNESS 0.07f

/* Schlick's share of the way from the reflectance head-on to that at a grazing angle. */
LOBE fresnel_weight(float cosine)
{
    float x = fmaxf(1.0f - cosine, 0.0f), x2 = x * x;
    return x2 * x2 * x;
}

LOBE ggx_distribution(float alpha, float n_h)
{
    float a2 = alpha * alpha, d = n_h * n_h * a2 + (1.0f - n_h * n_h);
    return a2 / (PI * d * d);
}

LOBE ggx_slant(float alpha, float cosine)
{
    return sqrtf(alpha * alpha + (1.0f - alpha * alpha) * cosine * cosine);
}

/* Smith's height-correlated masking and shadowing, over 4 n_l n_v. */
LOBE ggx_visibility(float alpha, float n_l, float n_v)
{
    return 0.5f / (n_l * ggx_slant(alpha, n_v) + n_v * ggx_slant(alpha, n_l));
}

LOBE sheen_distribution(float alpha, float n_h)
{
    return (2.0f + 1.0f / alpha) * powf(fmaxf(1.0f - n_h * n_h, 1e-12f), 0.5f / alpha) /
           (2.0f * PI);
}

LOBE sheen_coefficient(float alpha, float when_rough, float when_smooth)
{
    return when_rough + (when_smooth - when_rough) * (1.0f - alpha) * (1.0f - alpha);
}

/* Conty and Kulla's fit. */
LOBE sheen_curve(float alpha, float x)
{
    float power = powf(x, sheen_coefficient(alpha, 0.19823f, 0.16801f));
    return sheen_coefficient(alpha, 21.5473f, 25.3245f) /
               (1.0f + sheen_coefficient(alpha, 3.82987f, 3.32435f) * power) +
           sheen_coefficient(alpha, -1.97760f, -1.27393f) * x +
           sheen_coefficient(alpha, -4.32054f, -4.85967f);
}

LOBE sheen_lambda(float alpha, float cosine)
{
    return expf(cosine < 0.5f ? sheen_curve(alpha, cosine)
                              : 2.0f * sheen_curve(alpha, 0.5f) -
                                    sheen_curve(alpha, fmaxf(1.0f - cosine, 1e-12f)));
}

LOBE sheen_visibility(float alpha, float n_l, float n_v)
{
    return 0.25f / ((1.0f + sheen_lambda(alpha, n_v) + sheen_lambda(alpha, n_l)) * n_v * n_l);
}

#endif
