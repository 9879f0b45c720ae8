// The passes of SinewCrowd.shader in the Universal Render Pipeline.
#ifndef SINEW_UNIVERSAL_HLSL
#define SINEW_UNIVERSAL_HLSL

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "SinewCrowd.hlsl"
#include "SinewSurface.hlsl"

float3 _LightDirection, _LightPosition;

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    float2 address : TEXCOORD1;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float4 color : COLOR;
    float3 uvAndFog : TEXCOORD0;
    float3 positionWS : TEXCOORD1;
    float3 normalWS : TEXCOORD2;
    float4 tangentWS : TEXCOORD3;
#ifdef SINEW_MOTION_VECTORS
    float4 now : TEXCOORD4;
    float4 before : TEXCOORD5;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings Vertex(Attributes input)
{
    Varyings output = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    float3 position = input.position, normal = input.normal, tangent = input.tangent.xyz;
    SinewMove(_SinewClock.x, input.address, position, normal, tangent);
    output.positionWS = TransformObjectToWorld(position);
    output.positionCS = TransformWorldToHClip(output.positionWS);
    output.normalWS = TransformObjectToWorldNormal(normal);
    output.tangentWS = float4(TransformObjectToWorldDir(tangent), input.tangent.w * GetOddNegativeScale());
    output.uvAndFog = float3(SinewUv(input.uv), ComputeFogFactor(output.positionCS.z));
    output.color = input.color;
#ifdef SINEW_MOTION_VECTORS
    position = input.position;
    SinewMove(_SinewClock.y, input.address, position, normal, tangent);
    output.now = mul(_NonJitteredViewProjMatrix, float4(output.positionWS, 1));
    output.before = mul(_PrevViewProjMatrix, mul(UNITY_PREV_MATRIX_M, float4(position, 1)));
#endif
    return output;
}

Varyings ShadowVertex(Attributes input)
{
    Varyings output = Vertex(input);
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 toLight = normalize(_LightPosition - output.positionWS);
#else
    float3 toLight = _LightDirection;
#endif
    output.positionCS = TransformWorldToHClip(ApplyShadowBias(output.positionWS, output.normalWS, toLight));
#if UNITY_REVERSED_Z
    output.positionCS.z = min(output.positionCS.z, UNITY_NEAR_CLIP_VALUE);
#else
    output.positionCS.z = max(output.positionCS.z, UNITY_NEAR_CLIP_VALUE);
#endif
    return output;
}

SinewSurface Shade(Varyings input, bool front)
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    SinewSurface surface = SinewShade(input.uvAndFog.xy, input.color, front ? 1 : -1);
    float3 bitangent = input.tangentWS.w * cross(input.normalWS, input.tangentWS.xyz);
    surface.normal = normalize(mul(surface.normal, float3x3(input.tangentWS.xyz, bitangent, input.normalWS)));
    return surface;
}

float4 LitFragment(Varyings input, bool front : SV_IsFrontFace) : SV_Target
{
    SinewSurface surface = Shade(input, front);
    InputData data = (InputData)0;
    data.positionWS = input.positionWS;
    data.normalWS = surface.normal;
    data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
    data.shadowCoord = TransformWorldToShadowCoord(input.positionWS);
    data.bakedGI = SampleSH(surface.normal);
    data.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
    data.shadowMask = half4(1, 1, 1, 1);
    SurfaceData material = (SurfaceData)0;
    material.albedo = surface.albedo;
    material.metallic = surface.metallic;
    material.smoothness = surface.smoothness;
    material.occlusion = surface.occlusion;
    material.emission = surface.emission;
    material.alpha = surface.alpha;
    return float4(MixFog(UniversalFragmentPBR(data, material).rgb, input.uvAndFog.z), surface.alpha);
}

float4 DepthFragment(Varyings input) : SV_Target
{
    Shade(input, true);
    return input.positionCS.zzzz;
}

float4 NormalFragment(Varyings input, bool front : SV_IsFrontFace) : SV_Target
{
    return float4(Shade(input, front).normal, 0);
}

#ifdef SINEW_MOTION_VECTORS
float4 MotionFragment(Varyings input) : SV_Target
{
    Shade(input, true);
    float2 moved = 0.5 * (input.now.xy / input.now.w - input.before.xy / input.before.w);
#if UNITY_UV_STARTS_AT_TOP
    moved.y = -moved.y;
#endif
    return float4(moved, 0, 0);
}
#endif

#endif
