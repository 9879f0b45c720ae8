package sinew;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.g3d.Attribute;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.attributes.BlendingAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.FloatAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.IntAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.utils.Array;

/**
 * Characters that share a bake, with one instanced draw for each of its materials.
 *
 * <pre>
 * SinewBake bake = new SinewBake(Gdx.files.internal("baked"));
 * Model model = new GLBLoader().load(bake.meshFiles.first()).scene.model; // gdx-gltf
 * SinewCrowd crowd = new SinewCrowd(bake, model, 500);
 * crowd.play(0, bake.clipIndex("walk"), 0.25f, 1.1f, 0.3f);
 * crowd.update(Gdx.graphics.getDeltaTime()); // each frame
 * crowd.render(camera);
 * </pre>
 */
public final class SinewCrowd {
    /** Seconds, after which the shader's clock starts again to stay precise. */
    private static final double CLOCK_LIMIT = 60;
    /** A character's floats, as crowd.vert takes them, and what is in each of its two states. */
    private static final int STRIDE = 20, LEAVING = 12, PLAYING = 16, CLIP = 0, SECONDS = 1, SPEED = 2, FADE = 3;
    private static final String[] INPUTS = {"i_row0", "i_row1", "i_row2", "i_leaving", "i_playing"};

    public final SinewBake bake;
    public final int count;
    public final Vector3 toSun = new Vector3(-0.5f, 0.7f, 0.5f).nor();
    public final Color sun = new Color(0.8f, 0.76f, 0.7f, 1), ambient = new Color(0.25f, 0.28f, 0.32f, 1);

    private final float[] characters;
    private final Array<NodePart> parts = new Array<>();
    private final Array<Material> materials = new Array<>();
    private final BoundingBox bounds = new BoundingBox();
    private double clock, previousClock;
    private boolean changed, moved;

    /** Every character starts at the origin, playing the first clip. The crowd needs a model of its own. */
    public SinewCrowd(SinewBake bake, Model model, int count) {
        this.bake = bake;
        this.count = count;
        characters = new float[STRIDE * count];
        Matrix4 identity = new Matrix4();
        for (int i = 0; i < count; i++) {
            setPlace(i, identity);
            play(i, 0, 0, 1, 0);
        }
        setLod(model);
        for (NodePart part : parts) materials.add(part.material);
    }

    /** Draws another of the bake's meshes from now on, with the first one's materials. */
    public void setLod(Model model) {
        parts.clear();
        collect(model.nodes);
        changed = true;
    }

    public void setPlace(int index, Matrix4 place) {
        for (int i = 0; i < 12; i++) characters[STRIDE * index + i] = place.val[i / 4 + 4 * (i % 4)];
        changed = moved = true;
    }

    public Matrix4 getPlace(int index) {
        Matrix4 place = new Matrix4();
        for (int i = 0; i < 12; i++) place.val[i / 4 + 4 * (i % 4)] = characters[STRIDE * index + i];
        return place;
    }

    /**
     * Starts a clip. During a cross-fade, another leaves from whichever clip had more weight.
     *
     * @param phase the share of the clip to start at
     * @param fade the seconds to cross-fade for
     */
    public void play(int index, int clip, float phase, float speed, float fade) {
        int at = STRIDE * index;
        double seconds = phase * bake.clips.get(clip).period - speed * clock;
        if (fade(at) >= 0.5f) System.arraycopy(characters, at + PLAYING, characters, at + LEAVING, 3);
        characters[at + LEAVING + FADE] = fade > 0 ? (float) (-clock / fade) : 1;
        characters[at + PLAYING + CLIP] = clip;
        characters[at + PLAYING + SECONDS] = (float) seconds;
        characters[at + PLAYING + SPEED] = speed;
        characters[at + PLAYING + FADE] = fade > 0 ? 1 / fade : 0;
        changed = true;
    }

    /** Moves time on. Characters cost nothing here, but for once a minute. */
    public void update(float seconds) {
        if (Math.abs(clock) > CLOCK_LIMIT) {
            for (int at = 0; at < characters.length; at += STRIDE) {
                characters[at + LEAVING + FADE] = fade(at);
                for (int state = at + LEAVING; state <= at + PLAYING; state += PLAYING - LEAVING) {
                    SinewBake.Clip clip = bake.clips.get(clip(state));
                    double time = seconds(state, clock);
                    characters[state + SECONDS] = (float) (time - (double) clip.laps(time) * clip.period);
                }
            }
            clock = 0;
            changed = true;
        }
        previousClock = clock;
        clock += seconds;
    }

    /** Adds the events that a character's clip met in the latest update. Ask before you play another. */
    public void events(int index, Array<String> met) {
        int state = STRIDE * index + PLAYING;
        bake.clips.get(clip(state)).events(seconds(state, previousClock), seconds(state, clock), met);
    }

    /** How a character's root moved in the latest update. Multiply its place by this to walk it. */
    public Matrix4 travel(int index) {
        int at = STRIDE * index;
        return travelOf(at + PLAYING).avg(travelOf(at + LEAVING), fade(at));
    }

    /** A character's socket, in the world. */
    public Matrix4 socket(int index, int socket) {
        Vector3 position = new Vector3(), scale = new Vector3();
        Quaternion rotation = new Quaternion();
        int at = STRIDE * index;
        for (int state = at + LEAVING; state <= at + PLAYING; state += PLAYING - LEAVING) {
            float time = bake.clips.get(clip(state)).wrap(seconds(state, clock));
            bake.socket(clip(state), time, socket, state == at + LEAVING ? 1 : fade(at), position, rotation, scale);
        }
        return getPlace(index).translate(position).rotate(rotation).scale(scale.x, scale.y, scale.z);
    }

    /** Call it outside a ModelBatch's begin and end. */
    public void render(Camera camera) {
        render(camera, bake.shader);
    }

    /** For a shadow map: call it with the light's camera, between the light's begin and end. */
    public void renderDepth(Camera camera) {
        render(camera, bake.depthShader);
    }

    private void render(Camera camera, ShaderProgram program) {
        if (moved) {
            bounds.inf();
            BoundingBox one = new BoundingBox();
            for (int i = 0; i < count; i++) bounds.ext(one.set(bake.bounds).mul(getPlace(i)));
            moved = false;
        }
        if (count == 0 || !camera.frustum.boundsInFrustum(bounds)) return;

        program.bind();
        bake.bind(program);
        program.setUniformMatrix("u_projViewTrans", camera.combined);
        program.setUniformf("u_sinewClock", (float) clock);
        program.setUniformf(find(program, "u_toSun"), toSun);
        program.setUniformf(find(program, "u_sun"), sun.r, sun.g, sun.b);
        program.setUniformf(find(program, "u_ambient"), ambient.r, ambient.g, ambient.b);
        Gdx.gl.glEnable(GL20.GL_DEPTH_TEST);
        Gdx.gl.glBlendFunc(GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
        for (int i = 0; i < parts.size; i++) {
            NodePart part = parts.get(i);
            if (changed) part.meshPart.mesh.setInstanceData(characters);
            apply(program, materials.size == parts.size ? materials.get(i) : part.material, part.meshPart.mesh);
            part.meshPart.render(program);
        }
        changed = false;
        for (int state : new int[] {GL20.GL_DEPTH_TEST, GL20.GL_CULL_FACE, GL20.GL_BLEND}) Gdx.gl.glDisable(state);
        Gdx.gl.glActiveTexture(GL20.GL_TEXTURE0);
    }

    private void apply(ShaderProgram program, Material material, Mesh mesh) {
        // gdx-gltf registers a colour of its own.
        Attribute factor = material.get(Attribute.getAttributeType("BaseColorFactor"));
        Color base = color(factor != null ? factor : material.get(ColorAttribute.Diffuse), Color.WHITE);
        Color glow = color(material.get(ColorAttribute.Emissive), Color.BLACK);
        FloatAttribute cutoff = (FloatAttribute) material.get(FloatAttribute.AlphaTest);
        IntAttribute cull = (IntAttribute) material.get(IntAttribute.CullFace);
        program.setUniformf(find(program, "u_baseColor"), base);
        program.setUniformf(find(program, "u_emissive"), glow.r, glow.g, glow.b);
        program.setUniformf(find(program, "u_alphaCutoff"), cutoff == null ? 0 : cutoff.value);
        program.setUniformf(find(program, "u_has"),
            bindMap(program, "u_baseMap", 0, material.get(TextureAttribute.Diffuse)),
            bindMap(program, "u_normalMap", 1, mesh.getVertexAttribute(Usage.Tangent) == null ? null : material.get(TextureAttribute.Normal)),
            bindMap(program, "u_emissiveMap", 2, material.get(TextureAttribute.Emissive)),
            mesh.getVertexAttribute(Usage.ColorUnpacked) == null ? 0 : 1);
        enable(GL20.GL_CULL_FACE, cull == null || cull.value != GL20.GL_NONE);
        enable(GL20.GL_BLEND, program == bake.shader && cutoff == null && material.has(BlendingAttribute.Type));
    }

    private static int find(ShaderProgram program, String uniform) {
        return program.fetchUniformLocation(uniform, false);
    }

    private static Color color(Attribute attribute, Color absent) {
        return attribute == null ? absent : ((ColorAttribute) attribute).color;
    }

    private static float bindMap(ShaderProgram program, String sampler, int unit, Attribute map) {
        program.setUniformi(find(program, sampler), unit);
        if (map == null) return 0;
        ((TextureAttribute) map).textureDescription.texture.bind(unit);
        return 1;
    }

    private static void enable(int state, boolean on) {
        if (on) Gdx.gl.glEnable(state);
        else Gdx.gl.glDisable(state);
    }

    private void collect(Iterable<Node> nodes) {
        for (Node node : nodes) {
            for (NodePart part : node.parts) {
                VertexAttribute[] inputs = new VertexAttribute[INPUTS.length];
                for (int i = 0; i < inputs.length; i++) inputs[i] = new VertexAttribute(Usage.Generic, 4, INPUTS[i]);
                if (!part.meshPart.mesh.isInstanced()) part.meshPart.mesh.enableInstancedRendering(false, count, inputs);
                parts.add(part);
            }
            collect(node.getChildren());
        }
    }

    private int clip(int state) {
        return (int) characters[state + CLIP];
    }

    private double seconds(int state, double time) {
        return characters[state + SECONDS] + characters[state + SPEED] * time;
    }

    private float fade(int at) {
        return MathUtils.clamp((float) (characters[at + LEAVING + FADE] + characters[at + PLAYING + FADE] * clock), 0, 1);
    }

    private Matrix4 travelOf(int state) {
        return bake.travel(clip(state), seconds(state, previousClock), seconds(state, clock));
    }
}
