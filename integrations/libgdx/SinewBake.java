package sinew;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.GL30;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.JsonReader;
import com.badlogic.gdx.utils.JsonValue;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** A bake's textures, shaders and clips. Any number of crowds can share one. It needs GL30. */
public final class SinewBake implements Disposable {
    /** Materials keep the units below this one. */
    static final int FIRST_UNIT = 3;

    private static final int TEXTURE_BUFFER = 0x8C2A, MAX_TEXTURE_BUFFER_SIZE = 0x8C2B;
    private static final String[] ROLES = {"motion", "normals", "tangents"};
    private static final String[] SAMPLERS = {"u_sinewMotion", "u_sinewNormals", "u_sinewTangents"};

    public static final class Clip {
        public final String name;
        public final float period, end;
        public final boolean loops;
        private final int firstFrame, frames;
        private final float[] times;
        private final JsonValue events;

        private Clip(JsonValue json) {
            name = json.getString("name");
            period = json.getFloat("period");
            end = json.getFloat("end");
            loops = json.getBoolean("loops") && period > 0;
            firstFrame = json.getInt("first_frame");
            frames = json.getInt("frames");
            times = json.has("times") ? json.get("times").asFloatArray() : null;
            events = json.getChild("events");
        }

        /** How many whole loops are over, {@code seconds} after it began. */
        public int laps(double seconds) {
            return loops ? (int) Math.floor(seconds / period) : 0;
        }

        /** The time within it: wrapped if it loops, and else held at its ends. */
        public float wrap(double seconds) {
            return MathUtils.clamp((float) (seconds - (double) laps(seconds) * period), 0, loops ? period : end);
        }

        /** Adds the events met between two times since it began: at {@code from}, but not at {@code to}. */
        public void events(double from, double to, Array<String> met) {
            int start = met.size;
            // An event at the very end of a loop belongs to the lap before.
            for (int lap = laps(Math.min(from, to)) - (loops ? 1 : 0); lap <= laps(Math.max(from, to)); lap++)
                for (JsonValue event = events; event != null; event = event.next) {
                    double time = (double) lap * period + event.getFloat("time");
                    if (from <= time && time < to) met.add(event.getString("name"));
                    else if (to < time && time <= from) met.insert(start, event.getString("name"));
                }
        }

        /** The frame at or before a time, and as its fraction how far it is to the next. */
        private double place(float time) {
            int frame = frames - 1;
            if (times == null) return period > 0 ? MathUtils.clamp((double) time / period, 0, 1) * frame : 0;
            while (frame > 0 && times[frame] > time) frame--;
            return frame + 1 < frames ? frame + (double) (time - times[frame]) / (times[frame + 1] - times[frame]) : frame;
        }
    }

    /** bake.json. */
    public final JsonValue manifest;
    public final Array<Clip> clips = new Array<>();
    public final Array<String> sockets = new Array<>();
    /** mesh.glb, and then each coarser level of detail. */
    public final Array<FileHandle> meshFiles = new Array<>();
    /** Holds every frame of every clip. */
    public final BoundingBox bounds = new BoundingBox().inf();
    /** Whether the textures are buffer textures, which need GL32, or 2D arrays. */
    public final boolean buffered;
    public final ShaderProgram shader, depthShader;

    private final FileHandle folder;
    private final float[] table;
    private final int width, height, tableTexture;
    private final IntArray textures = new IntArray(), buffers = new IntArray();

    public SinewBake(FileHandle folder) {
        this.folder = folder;
        manifest = new JsonReader().parse(folder.child("bake.json"));
        if (manifest.getInt("version", 0) != 1 || !"libgdx".equals(manifest.getString("target", "")))
            throw new GdxRuntimeException(folder + " is not version 1 of a bake made with --target libgdx");
        if (Gdx.gl30 == null) throw new GdxRuntimeException("a bake needs OpenGL ES 3.0: turn on GL30");
        describe();

        JsonValue shape = manifest.get("table"), pages = manifest.get("textures");
        int tableWidth = shape.getInt("width"), tableHeight = shape.getInt("height");
        ByteBuffer floats = read(new String[] {shape.getString("file")}, 16 * tableWidth * tableHeight);
        table = new float[4 * tableWidth * tableHeight];
        floats.asFloatBuffer().get(table);
        tableTexture = newTexture(GL20.GL_TEXTURE_2D);
        Gdx.gl.glTexImage2D(GL20.GL_TEXTURE_2D, 0, GL30.GL_RGBA32F, tableWidth, tableHeight, 0, GL20.GL_RGBA,
            GL20.GL_FLOAT, floats.asFloatBuffer());

        width = pages.getInt("width");
        height = pages.getInt("height");
        buffered = Gdx.gl32 != null && (long) width * height * pages.get("motion").size <= bufferLimit();
        for (String role : ROLES)
            if (pages.hasChild(role)) textures.add(upload(pages.get(role).asStringArray(), pages.getString("texel")));
        shader = compile("");
        depthShader = compile("#define SINEW_DEPTH\n");
    }

    public int clipIndex(String name) {
        for (int i = 0; i < clips.size; i++) if (clips.get(i).name.equals(name)) return i;
        throw new IllegalArgumentException("the bake has no clip " + name);
    }

    /** Moves a socket's parts, by {@code share}, toward those that it has at a time within a clip. */
    public void socket(int clip, float time, int socket, float share, Vector3 position, Quaternion rotation, Vector3 scale) {
        if (socket < 0 || socket >= sockets.size) throw new IllegalArgumentException("the bake has no socket " + socket);
        float[] v = mixed(clips.get(clip), time, 2 + 3 * socket, 3);
        position.lerp(new Vector3(v[0], v[1], v[2]), share);
        Quaternion turn = new Quaternion(v[4], v[5], v[6], v[7]).nor();
        turn.mul(rotation.dot(turn) < 0 ? -share : share);
        rotation.mul(1 - share).add(turn).nor();
        scale.lerp(new Vector3(v[8], v[9], v[10]), share);
    }

    /** The root's curve, at a time within a clip. */
    public Matrix4 root(int clip, float time) {
        float[] v = mixed(clips.get(clip), time, 1, 1);
        return new Matrix4().setToRotationRad(Vector3.Y, v[3]).setTranslation(v[0], v[1], v[2]);
    }

    /** How the root moves between two times since a clip began, seen from where it was at the first. */
    public Matrix4 travel(int clip, double from, double to) {
        Clip info = clips.get(clip);
        int laps = info.laps(to) - info.laps(from);
        Matrix4 lap = root(clip, info.period).mul(root(clip, 0).inv()), moved = root(clip, info.wrap(from)).inv();
        if (laps < 0) lap.inv();
        for (int i = 0; i < Math.abs(laps); i++) moved.mul(lap);
        return moved.mul(root(clip, info.wrap(to)));
    }

    /** Links crowd.vert with crowd.frag, after these definitions. */
    private ShaderProgram compile(String definitions) {
        boolean desktop = Gdx.app.getType() == Application.ApplicationType.Desktop;
        String prefix = (desktop ? "#version 330\n" : buffered ? "#version 320 es\n" : "#version 300 es\n")
            + (buffered ? "#define SINEW_BUFFER\n" : "") + definitions;
        String vertexPrefix = ShaderProgram.prependVertexCode, fragmentPrefix = ShaderProgram.prependFragmentCode;
        ShaderProgram.prependVertexCode = ShaderProgram.prependFragmentCode = prefix;
        ShaderProgram program = new ShaderProgram(folder.child("crowd.vert"), folder.child("crowd.frag"));
        ShaderProgram.prependVertexCode = vertexPrefix;
        ShaderProgram.prependFragmentCode = fragmentPrefix;
        if (!program.isCompiled()) throw new GdxRuntimeException(program.getLog());
        return program;
    }

    /** Gives the textures to a program that is bound. */
    void bind(ShaderProgram program) {
        for (int i = 0; i < SAMPLERS.length; i++) {
            Gdx.gl.glActiveTexture(GL20.GL_TEXTURE0 + FIRST_UNIT + 1 + i);
            Gdx.gl.glBindTexture(buffered ? TEXTURE_BUFFER : GL30.GL_TEXTURE_2D_ARRAY, textures.get(i < textures.size ? i : 0));
            program.setUniformi(program.fetchUniformLocation(SAMPLERS[i], false), FIRST_UNIT + 1 + i);
        }
        Gdx.gl.glActiveTexture(GL20.GL_TEXTURE0 + FIRST_UNIT);
        Gdx.gl.glBindTexture(GL20.GL_TEXTURE_2D, tableTexture);
        program.setUniformi(program.fetchUniformLocation("u_sinewTable", false), FIRST_UNIT);
        program.setUniformi(program.fetchUniformLocation("u_sinewPageSize", false), width, height);
    }

    @Override
    public void dispose() {
        Gdx.gl.glDeleteTexture(tableTexture);
        for (int texture : textures.toArray()) Gdx.gl.glDeleteTexture(texture);
        for (int buffer : buffers.toArray()) Gdx.gl.glDeleteBuffer(buffer);
        shader.dispose();
        depthShader.dispose();
    }

    private void describe() {
        for (JsonValue clip : manifest.get("clips")) {
            clips.add(new Clip(clip));
            for (JsonValue corner : clip.get("bounds")) bounds.ext(new Vector3(corner.asFloatArray()));
        }
        if (manifest.getInt("joints") > 0) {
            // Fading local transforms can swing a limb outside both clips.
            float margin = manifest.getFloat("size") / 2;
            bounds.set(bounds.min.cpy().sub(margin), bounds.max.cpy().add(margin));
        }
        for (JsonValue socket = manifest.getChild("sockets"); socket != null; socket = socket.next)
            sockets.add(socket.asString());
        JsonValue mesh = manifest.get("mesh");
        meshFiles.add(folder.child(mesh.getString("file")));
        for (JsonValue lod = mesh.getChild("lods"); lod != null; lod = lod.next)
            meshFiles.add(folder.child(lod.getString("file")));
    }

    /** Texels of the frames' records, between the two frames around a time. The second of three is a quaternion. */
    private float[] mixed(Clip clip, float time, int texel, int count) {
        double place = clip.place(time);
        int frame = (int) place, recordSize = (int) table[9];
        int first = 4 * ((int) table[8] + (clip.firstFrame + frame) * recordSize + texel);
        int second = frame + 1 < clip.frames ? first + 4 * recordSize : first;
        float agreement = 0;
        for (int i = 4; count == 3 && i < 8; i++) agreement += table[first + i] * table[second + i];
        float[] values = new float[4 * count];
        for (int i = 0; i < values.length; i++) {
            float next = i / 4 == 1 && agreement < 0 ? -table[second + i] : table[second + i];
            values[i] = MathUtils.lerp(table[first + i], next, (float) (place - frame));
        }
        return values;
    }

    private ByteBuffer read(String[] files, int size) {
        ByteBuffer bytes = BufferUtils.newByteBuffer(size * files.length);
        for (String file : files) {
            byte[] contents = folder.child(file).readBytes();
            if (contents.length != size)
                throw new GdxRuntimeException(folder.child(file) + " is not the size that bake.json gives");
            bytes.put(contents);
        }
        ((Buffer) bytes).flip();
        return bytes;
    }

    private static int bufferLimit() {
        IntBuffer limit = BufferUtils.newIntBuffer(16);
        Gdx.gl.glGetIntegerv(MAX_TEXTURE_BUFFER_SIZE, limit);
        return limit.get(0);
    }

    private static int newTexture(int target) {
        int texture = Gdx.gl.glGenTexture();
        Gdx.gl.glBindTexture(target, texture);
        if (target != TEXTURE_BUFFER) {
            Gdx.gl.glTexParameteri(target, GL20.GL_TEXTURE_MIN_FILTER, GL20.GL_NEAREST);
            Gdx.gl.glTexParameteri(target, GL20.GL_TEXTURE_MAG_FILTER, GL20.GL_NEAREST);
        }
        return texture;
    }

    private int upload(String[] files, String texel) {
        boolean half = texel.equals("half"), single = texel.equals("float");
        int format = half ? GL30.GL_RGBA16F : single ? GL30.GL_RGBA32F : GL30.GL_RGBA8;
        ByteBuffer bytes = read(files, (half ? 8 : single ? 16 : 4) * width * height);
        int texture = newTexture(buffered ? TEXTURE_BUFFER : GL30.GL_TEXTURE_2D_ARRAY);
        if (buffered) {
            buffers.add(Gdx.gl.glGenBuffer());
            Gdx.gl.glBindBuffer(TEXTURE_BUFFER, buffers.peek());
            Gdx.gl.glBufferData(TEXTURE_BUFFER, bytes.limit(), bytes, GL20.GL_STATIC_DRAW);
            Gdx.gl32.glTexBuffer(TEXTURE_BUFFER, format, buffers.peek());
        } else {
            int type = half ? GL30.GL_HALF_FLOAT : single ? GL20.GL_FLOAT : GL20.GL_UNSIGNED_BYTE;
            Gdx.gl30.glTexImage3D(GL30.GL_TEXTURE_2D_ARRAY, 0, format, width, height, files.length, 0, GL20.GL_RGBA, type, bytes);
        }
        return texture;
    }
}
