// glTF's material on a baked character, in the Universal and the built-in render pipelines.
Shader "Sinew/Crowd"
{
    Properties
    {
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        [MainTexture] [NoScaleOffset] _BaseMap ("Base colour map", 2D) = "white" {}
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Roughness ("Roughness", Range(0, 1)) = 1
        [NoScaleOffset] _MetallicRoughnessMap ("Roughness (G) and metallic (B)", 2D) = "white" {}
        _NormalScale ("Normal scale", Float) = 0
        [NoScaleOffset] _NormalMap ("Normal map, as plain RGB", 2D) = "white" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        [NoScaleOffset] _OcclusionMap ("Occlusion (R)", 2D) = "white" {}
        _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionStrength ("Emission strength", Float) = 1
        [NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}
        _URow ("Texture transform, U", Vector) = (1, 0, 0, 0)
        _VRow ("Texture transform, V", Vector) = (0, 1, 0, 0)
        [ToggleUI] _Unlit ("Unlit", Float) = 0
        [Toggle(_ALPHATEST_ON)] _AlphaClip ("Cut out", Float) = 0
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
        [Enum(UnityEngine.Rendering.BlendMode)] _SrcBlend ("Source blend", Float) = 1
        [Enum(UnityEngine.Rendering.BlendMode)] _DstBlend ("Destination blend", Float) = 0
        [ToggleUI] _ZWrite ("Write depth", Float) = 1

        [NoScaleOffset] _SinewTable ("Table", 2D) = "black" {}
        [NoScaleOffset] _SinewMotion ("Motion", 2DArray) = "" {}
        [NoScaleOffset] _SinewNormals ("Normals", 2DArray) = "" {}
        [NoScaleOffset] _SinewTangents ("Tangents", 2DArray) = "" {}
        [HideInInspector] _SinewLeaving ("Leaving", Vector) = (0, 0, 1, 1)
        [HideInInspector] _SinewPlaying ("Playing", Vector) = (0, 0, 1, 0)
    }

    SubShader
    {
        PackageRequirements { "com.unity.render-pipelines.universal": "14.0" }
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "DisableBatching" = "True" }
        Cull [_Cull]

        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment LitFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_fragment _ALPHATEST_ON
            #pragma multi_compile_fog
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            #pragma multi_compile _ _FORWARD_PLUS _CLUSTER_LIGHT_LOOP
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT
            #pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
            #include "SinewUniversal.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex ShadowVertex
            #pragma fragment DepthFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_fragment _ALPHATEST_ON
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #include "SinewUniversal.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment DepthFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_fragment _ALPHATEST_ON
            #include "SinewUniversal.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment NormalFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_fragment _ALPHATEST_ON
            #include "SinewUniversal.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "MotionVectors"
            Tags { "LightMode" = "MotionVectors" }
            ColorMask RG
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Vertex
            #pragma fragment MotionFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_fragment _ALPHATEST_ON
            #define SINEW_MOTION_VECTORS
            #include "SinewUniversal.hlsl"
            ENDHLSL
        }
    }

    // With addshadow, the shadow and depth passes are displaced too.
    SubShader
    {
        Tags { "RenderType" = "SinewCrowd" "DisableBatching" = "True" }
        Cull [_Cull]
        Blend [_SrcBlend] [_DstBlend]
        ZWrite [_ZWrite]

        CGPROGRAM
        #pragma target 3.5
        #pragma surface Surface Standard vertex:Vertex addshadow fullforwardshadows keepalpha nolightmap nometa
        #pragma multi_compile_instancing
        #pragma shader_feature_local_fragment _ALPHATEST_ON
        #include "SinewSurface.hlsl"
        // The analysis of a surface shader knows only an older HLSL.
        #ifndef SHADER_TARGET_SURFACE_ANALYSIS
        #include "SinewCrowd.hlsl"
        #endif

        struct Input {
            float2 placed;
            float4 color : COLOR;
            float side : VFACE;
        };

        void Vertex(inout appdata_full v, out Input output)
        {
            UNITY_INITIALIZE_OUTPUT(Input, output);
            #ifndef SHADER_TARGET_SURFACE_ANALYSIS
            SinewMove(_SinewClock.x, v.texcoord1.xy, v.vertex.xyz, v.normal, v.tangent.xyz);
            #endif
            output.placed = SinewUv(v.texcoord.xy);
        }

        void Surface(Input input, inout SurfaceOutputStandard output)
        {
            SinewSurface surface = SinewShade(input.placed, input.color, input.side);
            output.Albedo = surface.albedo;
            output.Emission = surface.emission;
            output.Normal = surface.normal;
            output.Alpha = surface.alpha;
            output.Metallic = surface.metallic;
            output.Smoothness = surface.smoothness;
            output.Occlusion = surface.occlusion;
        }
        ENDCG
    }
}
