// Stands in for Unity or Unreal around the HLSL of a bake's folder. One of UNITY, GRAPH, GRAPH_CLIP and
// UNREAL is defined.
#ifdef UNREAL
Texture2D Table, Motion, Normals, Tangents;
#include "struct.hlsl"

float3 Custom(Texture2D Table, Texture2D Motion, Texture2D Normals, Texture2D Tangents, float2 Address,
              float4 Leaving, float4 Playing, float Clock, float3 Position, float3 Normal, float3 Tangent,
              inout float3 OutNormal, inout float3 OutTangent)
{
#include "body.hlsl"
}
#else
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_DEFINE_INSTANCED_PROP(type, name) static type name;
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name
struct UnityTexture2D { Texture2D tex; };
struct UnityTexture2DArray { Texture2DArray tex; };
#include "SinewCrowd.hlsl"
#include "SinewGraph.hlsl"
#endif

void main(float3 rest : A0, float3 restNormal : A1, float4 restTangent : A2, float2 address : A3,
          float4 leaving : A4, float4 playing : A5, float clock : A6,
          out float3 position : B0, out float3 normal : B1, out float4 tangent : B2)
{
    float3 offset = 0, along = restTangent.xyz;
    position = rest;
    normal = restNormal;
#if defined(UNREAL)
    offset = Custom(Table, Motion, Normals, Tangents, address, leaving, playing, clock, rest, restNormal,
                    restTangent.xyz, normal, along);
#elif defined(UNITY)
    _SinewLeaving = leaving;
    _SinewPlaying = playing;
    SinewMove(clock, address, position, normal, along);
#else
    UnityTexture2D table = { _SinewTable };
    UnityTexture2DArray motion = { _SinewMotion }, normals = { _SinewNormals }, tangents = { _SinewTangents };
#ifdef GRAPH_CLIP
    float period = playing.x == 2 ? 2 : 1;
    SinewClip_float(table, motion, normals, tangents, address, playing.x, (playing.y + playing.z * clock) / period,
                    rest, restNormal, restTangent.xyz, offset, normal, along);
#else
    SinewCharacter_float(table, motion, normals, tangents, address, leaving, playing, clock, rest, restNormal,
                         restTangent.xyz, offset, normal, along);
#endif
#endif
    position += offset;
    tangent = float4(along, restTangent.w);
}
