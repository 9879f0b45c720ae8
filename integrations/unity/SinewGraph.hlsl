// Custom functions for Shader Graph's vertex stage, at single precision. Address is the mesh's UV1, and
// the vectors are in object space. Add Offset to Position. The table holds each clip's bounds.
#ifndef SINEW_GRAPH_HLSL
#define SINEW_GRAPH_HLSL

#include "SinewVat.hlsl"

// NormalisedTime goes from 0 to 1 over the clip.
void SinewClip_float(UnityTexture2D Table, UnityTexture2DArray Motion, UnityTexture2DArray Normals,
                     UnityTexture2DArray Tangents, float2 Address, float Clip, float NormalisedTime,
                     float3 Position, float3 Normal, float3 Tangent,
                     out float3 Offset, out float3 OutNormal, out float3 OutTangent)
{
    float3x4 frames = sinew_locate(Table.tex, Clip, NormalisedTime * sinew_span(Table.tex, Clip).z);
    OutNormal = Normal;
    OutTangent = Tangent;
    Offset = sinew_deform(Table.tex, Motion.tex, Normals.tex, Tangents.tex, Address, frames, frames, 1,
                          Position, OutNormal, OutTangent);
}

// What a SinewCharacter plays: pass the properties _SinewLeaving and _SinewPlaying, and the x of the
// global _SinewClock.
void SinewCharacter_float(UnityTexture2D Table, UnityTexture2DArray Motion, UnityTexture2DArray Normals,
                          UnityTexture2DArray Tangents, float2 Address, float4 Leaving, float4 Playing,
                          float Clock, float3 Position, float3 Normal, float3 Tangent,
                          out float3 Offset, out float3 OutNormal, out float3 OutTangent)
{
    OutNormal = Normal;
    OutTangent = Tangent;
    Offset = sinew_character(Table.tex, Motion.tex, Normals.tex, Tangents.tex, Address, Leaving, Playing,
                             Clock, Position, OutNormal, OutTangent);
}

#endif
