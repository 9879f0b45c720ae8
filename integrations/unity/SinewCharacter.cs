using System;
using System.Collections.Generic;
using UnityEngine;

namespace Sinew
{
    /// <summary>
    /// One of a crowd. It does no work from frame to frame, and Unity instances all that share a material.
    /// </summary>
    public sealed class SinewCharacter : MonoBehaviour
    {
        // Seconds, after which the shader's clock starts again to stay precise.
        const double ClockLimit = 60;

        static readonly int ClockId = Shader.PropertyToID("_SinewClock");
        static readonly int LeavingId = Shader.PropertyToID("_SinewLeaving");
        static readonly int PlayingId = Shader.PropertyToID("_SinewPlaying");
        static readonly HashSet<SinewCharacter> Active = new HashSet<SinewCharacter>();
        static MaterialPropertyBlock block;
        static double epoch;

        struct Run
        {
            public int clip;
            public float speed;
            public double started, offset;

            public double At(double time) => offset + speed * (time - started);

            public double Before => At(Math.Max(Now - Time.deltaTime, started));
        }

        public SinewBake bake;
        [Tooltip("The index of the clip to start with.")] public int startClip;
        [Range(0, 1)] public float startPhase;
        [Tooltip("Start anywhere in the clip.")] public bool randomPhase = true;
        public float startSpeed = 1;

        Renderer[] renderers;
        Run leaving, playing;
        float fadeSeconds;

        static double Now => Time.timeAsDouble;

        float Fade => fadeSeconds > 0 ? Mathf.Clamp01((float)(Now - playing.started) / fadeSeconds) : 1;

        public void Play(string clip, float phase = 0, float speed = 1, float fade = 0) =>
            Play(bake.ClipIndex(clip), phase, speed, fade);

        /// <summary>Starts a clip. During a cross-fade, another leaves from whichever had more weight.</summary>
        /// <param name="phase">The share of the clip to start at.</param>
        /// <param name="fade">The seconds to cross-fade for.</param>
        public void Play(int clip, float phase = 0, float speed = 1, float fade = 0)
        {
            var next = new Run { clip = clip, speed = speed, started = Now, offset = phase * bake.clips[clip].period };
            if (Fade >= 0.5f)
                leaving = playing;
            playing = next;
            fadeSeconds = fade;
            Upload();
        }

        /// <summary>Adds the events that its clip met in this frame. Ask before you play another.</summary>
        public void Events(List<SinewBake.Event> met) =>
            bake.clips[playing.clip].Events(playing.Before, playing.At(Now), met);

        /// <summary>How its root moved in this frame, in its own space.</summary>
        public SinewBake.Trs Travel() => SinewBake.Trs.Mix(TravelOf(leaving), TravelOf(playing), Fade);

        /// <summary>A socket, in its own space: the local transform for a prop that is its child.</summary>
        public SinewBake.Trs Socket(int socket) =>
            SinewBake.Trs.Mix(SocketOf(leaving, socket), SocketOf(playing, socket), Fade);

        SinewBake.Trs TravelOf(Run run) => bake.Travel(run.clip, run.Before, run.At(Now));

        SinewBake.Trs SocketOf(Run run, int socket) =>
            bake.Socket(run.clip, bake.clips[run.clip].Wrap(run.At(Now)), socket);

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void StartClock()
        {
            epoch = 0;
            Application.onBeforeRender -= Tick;
            Application.onBeforeRender += Tick;
        }

        static void Tick()
        {
            if (Math.Abs(Now - epoch) > ClockLimit)
            {
                epoch = Now - Time.deltaTime;
                foreach (SinewCharacter character in Active)
                    character.Upload();
            }
            float clock = (float)(Now - epoch);
            Shader.SetGlobalVector(ClockId, new Vector4(clock, clock - Time.deltaTime));
        }

        void Awake() => Play(startClip, randomPhase ? UnityEngine.Random.value : startPhase, startSpeed);

        void OnEnable()
        {
            Active.Add(this);
            Upload();
        }

        void OnDisable() => Active.Remove(this);

        Vector4 State(Run run, float fade)
        {
            SinewBake.Clip clip = bake.clips[run.clip];
            double seconds = run.At(epoch);
            return new Vector4(run.clip, (float)(seconds - (double)clip.Laps(seconds) * clip.period), run.speed, fade);
        }

        void Upload()
        {
            block = block ?? new MaterialPropertyBlock();
            renderers = renderers ?? Array.FindAll(GetComponentsInChildren<Renderer>(true),
                each => each.sharedMaterial != null && each.sharedMaterial.HasProperty(PlayingId));
            bool fades = Fade < 1;
            foreach (Renderer each in renderers)
            {
                each.GetPropertyBlock(block);
                block.SetVector(LeavingId, State(leaving, fades ? (float)(epoch - playing.started) / fadeSeconds : 1));
                block.SetVector(PlayingId, State(playing, fades ? 1 / fadeSeconds : 0));
                each.SetPropertyBlock(block);
            }
        }
    }
}
