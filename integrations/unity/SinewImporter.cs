#if UNITY_EDITOR
#pragma warning disable 649 // JsonUtility sets the fields
using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Sinew
{
    /// <summary>
    /// Makes a prefab of the bake beside a .sinewbake file. It builds the meshes and textures from their
    /// bytes, so that no import setting can resize, compress, flip or convert them.
    /// </summary>
    [ScriptedImporter(1, "sinewbake", AfterShaders)]
    public sealed class SinewImporter : ScriptedImporter
    {
        const int AfterShaders = 3000;
        const float ScreenPixels = 1080; // a LOD is used once its error is under one of these

        [Serializable] class Lod { public string file; public float error; }
        [Serializable] class MeshInfo { public string file; public Lod[] lods = { }; }
        [Serializable] class TableInfo { public string file; public int width, height; }
        [Serializable] class TextureInfo { public string texel; public int width, height; public string[] motion, normals, tangents; }

        [Serializable]
        class Manifest
        {
            public string format, target;
            public int version, joints;
            public float size;
            public MeshInfo mesh;
            public TableInfo table;
            public TextureInfo textures;
            public string[] sockets = { };
            public SinewBake.Clip[] clips;
        }

        AssetImportContext context;
        Manifest manifest;

        public override void OnImportAsset(AssetImportContext importing)
        {
            context = importing;
            try
            {
                manifest = JsonUtility.FromJson<Manifest>(System.Text.Encoding.UTF8.GetString(Read("bake.json")));
                if (manifest.format != "sinew-bake" || manifest.version != 1 || manifest.target != "unity")
                    throw new InvalidDataException("bake.json is not version 1 of a bake made with --target unity");
                context.SetMainObject(Keep("prefab", MakePrefab()));
            }
            catch (Exception error) when (error is IOException || error is InvalidDataException)
            {
                context.LogImportError($"{context.assetPath}: {error.Message}");
            }
        }

        string Beside(string file) => Path.Combine(Path.GetDirectoryName(context.assetPath), file).Replace('\\', '/');

        byte[] Read(string file)
        {
            context.DependsOnSourceAsset(Beside(file));
            return File.ReadAllBytes(Beside(file));
        }

        byte[] ReadTexels(string file, int size)
        {
            byte[] bytes = Read(file);
            if (bytes.Length != size)
                throw new InvalidDataException($"{file} is not the size that bake.json gives");
            return bytes;
        }

        T Keep<T>(string id, T made) where T : UnityEngine.Object
        {
            if (string.IsNullOrEmpty(made.name))
                made.name = id;
            context.AddObjectToAsset(id, made);
            return made;
        }

        Texture2D MakeTable(SinewBake bake)
        {
            TableInfo info = manifest.table;
            byte[] bytes = ReadTexels(info.file, 16 * info.width * info.height);
            bake.table = new Vector4[info.width * info.height];
            for (int i = 0; i < 4 * bake.table.Length; i++)
                bake.table[i / 4][i % 4] = BitConverter.ToSingle(bytes, 4 * i);
            var table = new Texture2D(info.width, info.height, TextureFormat.RGBAFloat, false, true);
            table.filterMode = FilterMode.Point;
            table.SetPixelData(bytes, 0);
            table.Apply(false);
            return Keep("Table", table);
        }

        Texture2DArray MakePages(string id, string[] files)
        {
            if (files == null || files.Length == 0)
                return null;
            TextureInfo info = manifest.textures;
            TextureFormat format = info.texel == "half" ? TextureFormat.RGBAHalf
                : info.texel == "float" ? TextureFormat.RGBAFloat
                : info.texel == "unorm16" ? TextureFormat.RGBA64 : TextureFormat.RGBA32;
            int texelBytes = info.texel == "float" ? 16 : info.texel == "unorm8" ? 4 : 8;
            var pages = new Texture2DArray(info.width, info.height, files.Length, format, false, true);
            pages.filterMode = FilterMode.Point;
            for (int layer = 0; layer < files.Length; layer++)
                pages.SetPixelData(ReadTexels(files[layer], texelBytes * info.width * info.height), 0, layer);
            pages.Apply(false);
            return Keep(id, pages);
        }

        Shader FindShader()
        {
            string path = Beside("SinewCrowd.shader");
            context.DependsOnArtifact(path);
            Shader shader = File.Exists(path) ? AssetDatabase.LoadAssetAtPath<Shader>(path) : Shader.Find("Sinew/Crowd");
            if (shader == null)
                throw new FileNotFoundException("SinewCrowd.shader is not in the project");
            return shader;
        }

        Material[] MakeMaterials(SinewGlb glb, SinewBake bake)
        {
            Texture2D table = MakeTable(bake);
            Texture2DArray motion = MakePages("Motion", manifest.textures.motion);
            Texture2DArray normals = MakePages("Normals", manifest.textures.normals) ?? motion;
            Texture2DArray tangents = MakePages("Tangents", manifest.textures.tangents) ?? motion;
            Material[] materials = glb.MakeMaterials(FindShader(), map => Keep(map.name, map),
                warning => context.LogImportWarning($"{context.assetPath}: {warning}"));
            for (int i = 0; i < materials.Length; i++)
            {
                materials[i].SetTexture("_SinewTable", table);
                materials[i].SetTexture("_SinewMotion", motion);
                materials[i].SetTexture("_SinewNormals", normals);
                materials[i].SetTexture("_SinewTangents", tangents);
                Keep($"Material {i}", materials[i]);
            }
            return materials;
        }

        // Of every frame of every clip.
        Bounds AllBounds()
        {
            Func<float[], Vector3> corner = xyz => new Vector3(xyz[0], xyz[1], xyz[2]);
            var bounds = new Bounds(corner(manifest.clips[0].bounds.min), Vector3.zero);
            foreach (SinewBake.Clip clip in manifest.clips)
            {
                bounds.Encapsulate(corner(clip.bounds.min));
                bounds.Encapsulate(corner(clip.bounds.max));
            }
            // Fading local transforms can swing a limb outside both clips.
            if (manifest.joints > 0)
                bounds.Expand(manifest.size);
            return bounds;
        }

        Renderer MakeLevel(GameObject prefab, int level, SinewGlb glb, Material[] materials)
        {
            Mesh mesh = Keep($"LOD{level}", glb.MakeMesh());
            mesh.bounds = AllBounds();
            var holder = new GameObject(mesh.name);
            holder.transform.SetParent(prefab.transform, false);
            holder.AddComponent<MeshFilter>().sharedMesh = mesh;
            MeshRenderer renderer = holder.AddComponent<MeshRenderer>();
            renderer.sharedMaterials = materials;
            return renderer;
        }

        GameObject MakePrefab()
        {
            SinewBake bake = Keep("Bake", ScriptableObject.CreateInstance<SinewBake>());
            bake.clips = manifest.clips;
            bake.sockets = manifest.sockets;
            Lod[] coarser = manifest.mesh.lods;
            var glbs = new SinewGlb[1 + coarser.Length];
            for (int level = 0; level < glbs.Length; level++)
                glbs[level] = new SinewGlb(Read(level == 0 ? manifest.mesh.file : coarser[level - 1].file));
            Material[] materials = MakeMaterials(glbs[0], bake);

            var prefab = new GameObject(Path.GetFileNameWithoutExtension(context.assetPath));
            prefab.AddComponent<SinewCharacter>().bake = bake;
            var levels = new LOD[glbs.Length];
            float height = 1;
            for (int level = 0; level < levels.Length; level++)
            {
                height = level < coarser.Length
                    ? Mathf.Min(0.5f * height, manifest.size / (ScreenPixels * coarser[level].error)) : 0;
                levels[level] = new LOD(height, new[] { MakeLevel(prefab, level, glbs[level], materials) });
            }
            if (levels.Length > 1)
                prefab.AddComponent<LODGroup>().SetLODs(levels);
            return prefab;
        }
    }
}
#endif
