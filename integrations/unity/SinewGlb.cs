#if UNITY_EDITOR
#pragma warning disable 649 // JsonUtility sets the fields
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using UnityEngine;
using UnityEngine.Rendering;

namespace Sinew
{
    /// <summary>Reads a bake's GLB file into Unity's axes, which mirror X. Unity has no reader of its own.</summary>
    sealed class SinewGlb
    {
        // As much of glTF as a bake uses. JsonUtility makes every object that the file lacks.
        [Serializable] class Accessor { public int bufferView, byteOffset, componentType, count; public string type; }
        [Serializable] class View { public int byteOffset, byteLength, byteStride; }
        [Serializable] class Attributes { public int POSITION, NORMAL = -1, TANGENT = -1, COLOR_0 = -1, TEXCOORD_0 = -1, TEXCOORD_1 = -1; }
        [Serializable] class Primitive { public Attributes attributes; public int indices, material = -1, mode = 4; }
        [Serializable] class MeshInfo { public Primitive[] primitives; }
        [Serializable] class Image { public int bufferView; }
        [Serializable] class Sampler { public int magFilter, wrapS, wrapT; }
        [Serializable] class TextureInfo { public int source = -1, sampler = -1; }
        [Serializable] class Placing { public float[] offset = { 0, 0 }, scale = { 1, 1 }; public float rotation; }
        [Serializable] class MapExtensions { public Placing KHR_texture_transform = new Placing(); }
        [Serializable] class Map { public int index = -1; public float scale = 1, strength = 1; public MapExtensions extensions = new MapExtensions(); }
        [Serializable] class Strength { public float emissiveStrength = 1; }
        [Serializable] class Unlit { public bool absent = true; }
        [Serializable] class MaterialExtensions { public Strength KHR_materials_emissive_strength = new Strength(); public Unlit KHR_materials_unlit = new Unlit(); }

        [Serializable]
        class Pbr
        {
            public float[] baseColorFactor = { 1, 1, 1, 1 };
            public float metallicFactor = 1, roughnessFactor = 1;
            public Map baseColorTexture = new Map(), metallicRoughnessTexture = new Map();
        }

        [Serializable]
        class MaterialInfo
        {
            public string name, alphaMode;
            public Pbr pbrMetallicRoughness = new Pbr();
            public Map normalTexture = new Map(), occlusionTexture = new Map(), emissiveTexture = new Map();
            public float[] emissiveFactor = { 0, 0, 0 };
            public float alphaCutoff = 0.5f;
            public bool doubleSided;
            public MaterialExtensions extensions = new MaterialExtensions();
        }

        [Serializable]
        class Gltf
        {
            public Accessor[] accessors;
            public View[] bufferViews;
            public MeshInfo[] meshes;
            public MaterialInfo[] materials;
            public TextureInfo[] textures;
            public Image[] images;
            public Sampler[] samplers;
        }

        readonly byte[] bytes;
        readonly int binaryStart;
        readonly Gltf gltf;
        readonly List<Primitive> primitives = new List<Primitive>();
        readonly Dictionary<int, Texture2D> textures = new Dictionary<int, Texture2D>();

        public SinewGlb(byte[] file)
        {
            if (file.Length < 20 || BitConverter.ToUInt32(file, 0) != 0x46546C67)
                throw new InvalidDataException("a mesh of the bake is not a GLB file");
            bytes = file;
            int jsonSize = BitConverter.ToInt32(file, 12);
            binaryStart = 28 + jsonSize;
            // JsonUtility cannot tell an empty object from a missing one.
            string json = Encoding.UTF8.GetString(file, 20, jsonSize)
                .Replace("\"KHR_materials_unlit\":{}", "\"KHR_materials_unlit\":{\"absent\":false}");
            gltf = JsonUtility.FromJson<Gltf>(json);
            foreach (MeshInfo mesh in gltf.meshes)
                primitives.AddRange(mesh.primitives);
        }

        /// <summary>One mesh, with a submesh for each material, and the addresses in UV1.</summary>
        public Mesh MakeMesh()
        {
            List<Vector3> positions = new List<Vector3>(), normals = new List<Vector3>();
            List<Vector2> uvs = new List<Vector2>(), addresses = new List<Vector2>();
            var tangents = new List<Vector4>();
            var colors = new List<Color>();
            var starts = new List<int>();
            foreach (Primitive primitive in primitives)
            {
                Attributes a = primitive.attributes;
                int count = gltf.accessors[a.POSITION].count;
                starts.Add(positions.Count);
                for (int i = 0; i < count; i++)
                {
                    Vector4 uv = Element(a.TEXCOORD_0, i, Vector4.zero);
                    positions.Add(Mirrored(Element(a.POSITION, i, Vector4.zero)));
                    normals.Add(Mirrored(Element(a.NORMAL, i, new Vector4(0, 1, 0, 0))));
                    tangents.Add(Mirrored(Element(a.TANGENT, i, new Vector4(1, 0, 0, 1))));
                    colors.Add(Element(a.COLOR_0, i, Vector4.one));
                    uvs.Add(new Vector2(uv.x, 1 - uv.y));
                    addresses.Add(Element(a.TEXCOORD_1, i, Vector4.zero));
                }
            }

            var mesh = new Mesh { indexFormat = positions.Count > 65535 ? IndexFormat.UInt32 : IndexFormat.UInt16 };
            mesh.SetVertices(positions);
            mesh.SetNormals(normals);
            mesh.SetTangents(tangents);
            mesh.SetColors(colors);
            mesh.SetUVs(0, uvs);
            mesh.SetUVs(1, addresses);
            mesh.subMeshCount = primitives.Count;
            for (int i = 0; i < primitives.Count; i++)
            {
                int mode = primitives[i].mode;
                MeshTopology topology = mode == 0 ? MeshTopology.Points : mode == 1 ? MeshTopology.Lines : MeshTopology.Triangles;
                mesh.SetIndices(Indices(primitives[i]), topology, i, false, starts[i]);
            }
            return mesh;
        }

        /// <summary>A material for each submesh. Each texture that they use goes to <c>keep</c>.</summary>
        public Material[] MakeMaterials(Shader shader, Action<Texture2D> keep, Action<string> warn)
        {
            Func<Map, bool, Texture2D> load = (map, linear) => LoadTexture(map.index, linear, keep, warn);
            return primitives.ConvertAll(primitive => MakeMaterial(
                shader, primitive.material < 0 ? new MaterialInfo() : gltf.materials[primitive.material], load)).ToArray();
        }

        // A mirror turns a tangent's sign too.
        static Vector4 Mirrored(Vector4 v) => new Vector4(-v.x, v.y, v.z, -v.w);

        int Start(Accessor accessor, int element, int size)
        {
            View view = gltf.bufferViews[accessor.bufferView];
            return binaryStart + view.byteOffset + accessor.byteOffset + element * (view.byteStride > 0 ? view.byteStride : size);
        }

        Vector4 Element(int index, int element, Vector4 absent)
        {
            if (index < 0)
                return absent;
            Accessor accessor = gltf.accessors[index];
            int components = accessor.type[3] - '0';
            int start = Start(accessor, element, 4 * components);
            Vector4 value = absent;
            for (int i = 0; i < components; i++)
                value[i] = BitConverter.ToSingle(bytes, start + 4 * i);
            return value;
        }

        int[] Indices(Primitive primitive)
        {
            Accessor accessor = gltf.accessors[primitive.indices];
            bool wide = accessor.componentType == 5125;
            var indices = new int[accessor.count];
            for (int i = 0; i < indices.Length; i++)
            {
                int start = Start(accessor, i, wide ? 4 : 2);
                indices[i] = wide ? BitConverter.ToInt32(bytes, start) : BitConverter.ToUInt16(bytes, start);
            }
            for (int i = 0; primitive.mode == 4 && i < indices.Length; i += 3)
                Array.Reverse(indices, i, 3);
            return indices;
        }

        static TextureWrapMode Wrap(int mode) =>
            mode == 33071 ? TextureWrapMode.Clamp : mode == 33648 ? TextureWrapMode.Mirror : TextureWrapMode.Repeat;

        Texture2D LoadTexture(int index, bool linear, Action<Texture2D> keep, Action<string> warn)
        {
            int key = 2 * index + (linear ? 1 : 0);
            Texture2D texture = null;
            if (index < 0 || textures.TryGetValue(key, out texture))
                return texture;

            TextureInfo info = gltf.textures[index];
            View view = info.source < 0 ? new View() : gltf.bufferViews[gltf.images[info.source].bufferView];
            var file = new byte[view.byteLength];
            Array.Copy(bytes, binaryStart + view.byteOffset, file, 0, file.Length);
            texture = new Texture2D(2, 2, TextureFormat.RGBA32, true, linear) { name = $"Map {key}" };
            if (file.Length == 0 || !texture.LoadImage(file))
            {
                warn($"texture {index} of the bake's mesh is not PNG or JPEG, and is left out");
                UnityEngine.Object.DestroyImmediate(texture);
                return textures[key] = null;
            }
            Sampler sampler = info.sampler < 0 ? new Sampler() : gltf.samplers[info.sampler];
            texture.wrapModeU = Wrap(sampler.wrapS);
            texture.wrapModeV = Wrap(sampler.wrapT);
            texture.filterMode = sampler.magFilter == 9728 ? FilterMode.Point : FilterMode.Trilinear;
            keep(texture);
            return textures[key] = texture;
        }

        static Material MakeMaterial(Shader shader, MaterialInfo info, Func<Map, bool, Texture2D> load)
        {
            var material = new Material(shader) { name = info.name ?? "Material", enableInstancing = true };
            Pbr pbr = info.pbrMetallicRoughness;
            float[] color = pbr.baseColorFactor, glow = info.emissiveFactor;
            material.SetColor("_BaseColor", new Color(color[0], color[1], color[2], color[3]).gamma);
            material.SetColor("_EmissionColor", new Color(glow[0], glow[1], glow[2]).gamma);
            material.SetFloat("_EmissionStrength", info.extensions.KHR_materials_emissive_strength.emissiveStrength);
            material.SetFloat("_Metallic", pbr.metallicFactor);
            material.SetFloat("_Roughness", pbr.roughnessFactor);
            material.SetFloat("_NormalScale", load(info.normalTexture, true) == null ? 0 : info.normalTexture.scale);
            material.SetFloat("_OcclusionStrength", info.occlusionTexture.strength);
            material.SetFloat("_Unlit", info.extensions.KHR_materials_unlit.absent ? 0 : 1);
            material.SetTexture("_BaseMap", load(pbr.baseColorTexture, false));
            material.SetTexture("_EmissionMap", load(info.emissiveTexture, false));
            material.SetTexture("_MetallicRoughnessMap", load(pbr.metallicRoughnessTexture, true));
            material.SetTexture("_NormalMap", load(info.normalTexture, true));
            material.SetTexture("_OcclusionMap", load(info.occlusionTexture, true));

            Placing place = pbr.baseColorTexture.extensions.KHR_texture_transform;
            float cos = Mathf.Cos(place.rotation), sin = Mathf.Sin(place.rotation);
            material.SetVector("_URow", new Vector4(cos * place.scale[0], sin * place.scale[1], place.offset[0]));
            material.SetVector("_VRow", new Vector4(-sin * place.scale[0], cos * place.scale[1], place.offset[1]));

            material.SetFloat("_Cull", (float)(info.doubleSided ? CullMode.Off : CullMode.Back));
            if (info.alphaMode == "MASK")
            {
                material.EnableKeyword("_ALPHATEST_ON");
                material.SetFloat("_AlphaClip", 1);
                material.SetFloat("_Cutoff", info.alphaCutoff);
                material.renderQueue = (int)RenderQueue.AlphaTest;
            }
            else if (info.alphaMode == "BLEND")
            {
                material.SetFloat("_SrcBlend", (float)BlendMode.SrcAlpha);
                material.SetFloat("_DstBlend", (float)BlendMode.OneMinusSrcAlpha);
                material.SetFloat("_ZWrite", 0);
                material.renderQueue = (int)RenderQueue.Transparent;
            }
            return material;
        }
    }
}
#endif
