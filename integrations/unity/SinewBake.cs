using System;
using System.Collections.Generic;
using UnityEngine;

namespace Sinew
{
    /// <summary>A bake's clips, sockets and root motion. Its importer makes one.</summary>
    public sealed class SinewBake : ScriptableObject
    {
        // The fields of these three are named as in bake.json.
        [Serializable]
        public struct Event
        {
            public string name;
            public float time;
        }

        [Serializable]
        public struct Box
        {
            public float[] min, max;
        }

        [Serializable]
        public sealed class Clip
        {
            public string name;
            public int first_frame, frames;
            public float end, period;
            public bool loops;
            public float[] times;
            public Event[] events;
            public Box bounds;

            bool Wraps => loops && period > 0;

            /// <summary>How many whole loops are over, <c>seconds</c> after it began.</summary>
            public int Laps(double seconds) => Wraps ? (int)Math.Floor(seconds / period) : 0;

            /// <summary>The time within it: wrapped if it loops, and else held at its ends.</summary>
            public float Wrap(double seconds) =>
                Mathf.Clamp((float)(seconds - (double)Laps(seconds) * period), 0, Wraps ? period : end);

            /// <summary>Adds the events met between two times: at <c>from</c>, but not at <c>to</c>.</summary>
            public void Events(double from, double to, List<Event> met)
            {
                int start = met.Count;
                // An event at the very end of a loop belongs to the lap before.
                for (int lap = Laps(Math.Min(from, to)) - (Wraps ? 1 : 0); lap <= Laps(Math.Max(from, to)); lap++)
                    foreach (Event each in events ?? Array.Empty<Event>())
                    {
                        double time = (double)lap * period + each.time;
                        if (from <= time && time < to)
                            met.Add(each);
                        else if (to < time && time <= from)
                            met.Insert(start, each);
                    }
            }
        }

        public struct Trs
        {
            public Vector3 position, scale;
            public Quaternion rotation;

            public static Trs Mix(Trs a, Trs b, float share) => new Trs
            {
                position = Vector3.Lerp(a.position, b.position, share),
                rotation = Quaternion.Lerp(a.rotation, b.rotation, share),
                scale = Vector3.Lerp(a.scale, b.scale, share),
            };
        }

        public Clip[] clips;
        public string[] sockets;
        [HideInInspector] public Vector4[] table;

        public int ClipIndex(string clip) => Found(Array.FindIndex(clips, each => each.name == clip), "clip", clip);

        public int SocketIndex(string socket) => Found(Array.IndexOf(sockets, socket), "socket", socket);

        /// <summary>A socket in model space, at a time within a clip.</summary>
        public Trs Socket(int clip, float time, int socket)
        {
            if (socket < 0 || socket >= sockets.Length)
                throw new ArgumentOutOfRangeException(nameof(socket));
            int first, second;
            float factor = Locate(clips[clip], time, out first, out second);
            return Trs.Mix(TrsAt(first + 2 + 3 * socket), TrsAt(second + 2 + 3 * socket), factor);
        }

        /// <summary>The root's curve, at a time within a clip.</summary>
        public Matrix4x4 Root(int clip, float time)
        {
            int first, second;
            float factor = Locate(clips[clip], time, out first, out second);
            Vector4 curve = Vector4.Lerp(table[first + 1], table[second + 1], factor);
            return Matrix4x4.TRS(curve, Quaternion.AngleAxis(curve.w * Mathf.Rad2Deg, Vector3.up), Vector3.one);
        }

        /// <summary>How the root moves between two times since a clip began, seen from the first.</summary>
        public Trs Travel(int clip, double from, double to)
        {
            Clip info = clips[clip];
            int laps = info.Laps(to) - info.Laps(from);
            Matrix4x4 lap = Root(clip, info.period) * Root(clip, 0).inverse;
            Matrix4x4 moved = Root(clip, info.Wrap(from)).inverse;
            for (int i = 0; i < Math.Abs(laps); i++)
                moved *= laps > 0 ? lap : lap.inverse;
            moved *= Root(clip, info.Wrap(to));
            return new Trs { position = moved.GetColumn(3), rotation = moved.rotation, scale = Vector3.one };
        }

        static int Found(int index, string kind, string which)
        {
            if (index < 0)
                throw new ArgumentException($"The bake has no {kind} {which}.");
            return index;
        }

        Trs TrsAt(int texel)
        {
            Vector4 q = table[texel + 1];
            return new Trs
            {
                position = table[texel],
                rotation = new Quaternion(q.x, q.y, q.z, q.w),
                scale = table[texel + 2],
            };
        }

        // Where the records of the two frames around a time start in the table. Returns the factor.
        float Locate(Clip clip, float time, out int first, out int second)
        {
            int last = clip.frames - 1;
            float place = clip.period > 0 ? Mathf.Clamp01(time / clip.period) * last : 0;
            int frame = (int)place;
            float factor = place - frame;
            if (clip.times != null && clip.times.Length > 0)
            {
                frame = last;
                while (frame > 0 && clip.times[frame] > time)
                    frame--;
                factor = frame < last ? Mathf.InverseLerp(clip.times[frame], clip.times[frame + 1], time) : 0;
            }
            int recordSize = (int)table[2].y;
            first = (int)table[2].x + (clip.first_frame + frame) * recordSize;
            second = frame < last ? first + recordSize : first;
            return factor;
        }
    }
}
