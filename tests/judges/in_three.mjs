// Runs in a bake's page: plays script.json on each bake, and returns files of what came of it.
import * as THREE from "three";
import { Crowd, loadBake } from "./sinew.js";

const FLOATS_PER_VERTEX = 10;

const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const columns = ({ elements }) => elements.filter((_, i) => i % 4 !== 3);

function perform(bake, { before, after, roles }) {
  const crowd = new Crowd(bake, roles.length);
  const play = (i, [clip, phase, speed], fade) => crowd.play(i, bake.clips[clip].name, { phase, speed, fade });
  roles.forEach(({ first }, i) => play(i, first, 0));
  before.forEach((seconds) => crowd.update(seconds));
  roles.forEach(({ second, fade }, i) => fade > 0 && play(i, second, fade));
  after.forEach((seconds) => crowd.update(seconds));
  return crowd;
}

/** Draws each vertex as one pixel, in a row for each character. */
function readBack(renderer, crowd) {
  const material = crowd.animate(new THREE.ShaderMaterial({
    defines: { USE_TANGENT: "" },
    uniforms: { which: { value: 0 }, size: { value: new THREE.Vector2() } },
    vertexShader: `uniform int which; uniform vec2 size; out vec3 value;
      void main() {
        value = which == 0 ? position : which == 1 ? normal : tangent.xyz;
        gl_Position = vec4((2.0 * vec2(gl_VertexID, gl_InstanceID) + 1.0) / size - 1.0, 0.0, 1.0);
        gl_PointSize = 1.0;
      }`,
    fragmentShader: "in vec3 value; void main() { gl_FragColor = vec4(value, 1.0); }",
  }));
  const counts = crowd.meshes.map(({ geometry }) => geometry.attributes.position.count);
  const total = counts.reduce((a, b) => a + b);
  const vertices = new Float32Array(FLOATS_PER_VERTEX * total * crowd.count);
  let first = 0;
  crowd.meshes.forEach(({ geometry }, part) => {
    const width = counts[part];
    const points = new THREE.InstancedMesh(geometry.clone().setIndex(null), material, crowd.count);
    Object.assign(points, { isMesh: false, isPoints: true, frustumCulled: false });
    const target = new THREE.WebGLRenderTarget(width, crowd.count, { type: THREE.FloatType });
    const pixels = new Float32Array(4 * width * crowd.count);
    material.uniforms.size.value.set(width, crowd.count);
    renderer.setRenderTarget(target);
    for (let which = 0; which < 3; which++) {
      material.uniforms.which.value = which;
      renderer.render(points, new THREE.Camera());
      renderer.readRenderTargetPixels(target, 0, 0, width, crowd.count, pixels);
      for (let i = 0; i < width * crowd.count; i++) {
        const vertex = Math.floor(i / width) * total + first + (i % width);
        vertices.set(pixels.subarray(4 * i, 4 * i + 3), FLOATS_PER_VERTEX * vertex + 3 * which);
      }
    }
    first += width;
  });
  renderer.setRenderTarget(null);
  return vertices;
}

const place = (i) => new THREE.Matrix4().makeRotationY(0.7 * i).setPosition(100 + 1.6 * (i % 4), 0, -2 * (i >> 2));

/** The same characters as ordinary meshes, from the vertices that sinew posed. */
async function stillLife(bake, folder, count) {
  const floats = new Float32Array(await (await fetch(`${folder}/posed.bin`)).arrayBuffer());
  const group = new THREE.Group();
  let start = 0;
  for (let i = 0; i < count; i++)
    for (const { geometry, material } of bake.lods[0]) {
      const end = start + FLOATS_PER_VERTEX * geometry.attributes.position.count;
      const vertices = new THREE.InterleavedBuffer(floats.slice(start, end), FLOATS_PER_VERTEX);
      const mesh = new THREE.Mesh(geometry.clone(), material);
      for (const [name, size, offset] of [["position", 3, 0], ["normal", 3, 3], ["tangent", 4, 6]])
        mesh.geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(vertices, size, offset));
      mesh.applyMatrix4(place(i));
      group.add(Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false }));
      start = end;
    }
  return group;
}

/** Far from the origin, under a sun and a lamp that both cast shadows. */
function photograph(renderer, subject) {
  const [sun, lamp] = [new THREE.DirectionalLight(0xffffff, 2), new THREE.PointLight(0xffffff, 30)];
  sun.position.set(99, 5, 4);
  sun.target.position.set(102, 0, -1);
  lamp.position.set(106, 4, 1);
  const ground = new THREE.Mesh(new THREE.PlaneGeometry(9, 7).rotateX(-Math.PI / 2).translate(102, 0, -1),
    new THREE.MeshStandardMaterial());
  sun.castShadow = lamp.castShadow = ground.receiveShadow = true;
  const camera = new THREE.PerspectiveCamera(40, 4 / 3);
  camera.position.set(102.4, 4, 6);
  camera.lookAt(102.4, 0.6, -1);
  renderer.render(new THREE.Scene().add(subject, sun, sun.target, lamp, ground), camera);
  return renderer.domElement.toDataURL().split(",")[1];
}

function assertRefuses(call, words) {
  let message = "nothing";
  try {
    call();
  } catch (error) {
    message = error.message;
  }
  if (!message.includes(words)) throw new Error(`${call} said ${message}`);
}

export async function run(script) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(400, 300);
  renderer.shadowMap.enabled = true;
  const files = {};
  for (const [index, folder] of script.folders.entries()) {
    const bake = await loadBake(`/${folder}`);
    const crowd = perform(bake, script);
    assertRefuses(() => crowd.play(0, "run"), 'no clip run; the bake has ["sway"');
    assertRefuses(() => crowd.play(0, 3), "no clip 3");
    assertRefuses(() => crowd.play(8, 0), "no character 8");
    assertRefuses(() => crowd.socket(0, "hand"), 'no socket hand; the bake has ["tip"]');
    assertRefuses(() => (crowd.lod = 2), "no LOD 2");
    const answers = script.roles.map((_, i) => ({
      events: crowd.events(i).map(({ name }) => name),
      travel: columns(crowd.travel(i)),
      socket: columns(crowd.socket(i, "tip")),
    }));
    files[`${folder}/answers.json`] = base64(new TextEncoder().encode(JSON.stringify({ answers })));
    files[`${folder}/got.bin`] = base64(new Uint8Array(readBack(renderer, crowd).buffer));
    if (index < 2) {
      photograph(renderer, crowd); // so that bounds at the origin are there to go stale
      script.roles.forEach((_, i) => crowd.setMatrixAt(i, place(i)));
      files[`${folder}/crowd.png`] = photograph(renderer, crowd);
      files[`${folder}/still.png`] = photograph(renderer, await stillLife(bake, `/${folder}`, crowd.count));
      crowd.lod = bake.lods.length - 1;
      files[`${folder}/lod.png`] = photograph(renderer, crowd);
      crowd.lod = 0;
      crowd.update(0.1);
      files[`${folder}/later.png`] = photograph(renderer, crowd);
    }
    crowd.dispose();
    bake.dispose();
  }
  return files;
}
