// glTF's material, for both render pipelines.
#ifndef SINEW_SURFACE_HLSL
#define SINEW_SURFACE_HLSL

sampler2D _BaseMap, _MetallicRoughnessMap, _NormalMap, _OcclusionMap, _EmissionMap;
float4 _BaseColor, _EmissionColor, _URow, _VRow;
float _Metallic, _Roughness, _NormalScale, _OcclusionStrength, _EmissionStrength, _Cutoff, _Unlit;

struct SinewSurface {
    float3 albedo, emission, normal;
    float alpha, metallic, smoothness, occlusion;
};

// From glTF's UVs, through the base colour's texture transform, to Unity's, which start at the bottom.
float2 SinewUv(float2 uv)
{
    float3 gltf = float3(uv.x, 1 - uv.y, 1);
    return float2(dot(_URow.xyz, gltf), 1 - dot(_VRow.xyz, gltf));
}

// `side` is negative on a back face.
SinewSurface SinewShade(float2 uv, float4 vertexColor, float side)
{
    float4 color = tex2D(_BaseMap, uv) * _BaseColor * vertexColor;
#ifdef _ALPHATEST_ON
    clip(color.a - _Cutoff);
#endif
    float4 finish = tex2D(_MetallicRoughnessMap, uv);
    float3 normal = (2 * tex2D(_NormalMap, uv).xyz - 1) * float3(_NormalScale, _NormalScale, 1);
    SinewSurface surface;
    surface.albedo = color.rgb * (1 - _Unlit);
    surface.emission = tex2D(_EmissionMap, uv).rgb * _EmissionColor.rgb * _EmissionStrength + color.rgb * _Unlit;
    surface.normal = normalize(side < 0 ? -normal : normal);
    surface.alpha = color.a;
    surface.metallic = max(finish.b * _Metallic, _Unlit);
    surface.smoothness = 1 - finish.g * _Roughness;
    surface.occlusion = lerp(1, tex2D(_OcclusionMap, uv).r, _OcclusionStrength);
    return surface;
}

#endif
