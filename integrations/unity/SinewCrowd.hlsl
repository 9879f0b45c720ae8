// The vertex stage that every pass of SinewCrowd.shader shares.
#ifndef SINEW_CROWD_HLSL
#define SINEW_CROWD_HLSL

#include "SinewVat.hlsl"

SINEW_TABLE _SinewTable;
SINEW_PAGES _SinewMotion;
SINEW_PAGES _SinewNormals;
SINEW_PAGES _SinewTangents;
float4 _SinewClock; // now, and a frame ago

UNITY_INSTANCING_BUFFER_START(Sinew)
    UNITY_DEFINE_INSTANCED_PROP(float4, _SinewLeaving)
    UNITY_DEFINE_INSTANCED_PROP(float4, _SinewPlaying)
UNITY_INSTANCING_BUFFER_END(Sinew)

void SinewMove(float clock, float2 address, inout float3 position, inout float3 normal, inout float3 tangent)
{
    float3 offset = sinew_character(_SinewTable, _SinewMotion, _SinewNormals, _SinewTangents, address,
                                    UNITY_ACCESS_INSTANCED_PROP(Sinew, _SinewLeaving),
                                    UNITY_ACCESS_INSTANCED_PROP(Sinew, _SinewPlaying), clock, position,
                                    normal, tangent);
    position += offset;
}

#endif
