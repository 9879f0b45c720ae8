// A crowd from a sinew bake, for three.js's WebGLRenderer.
//
//     const crowd = new Crowd(await loadBake("baked/"), 500);
//     scene.add(crowd);
//     crowd.setMatrixAt(0, matrix);
//     crowd.play(0, "walk", { phase: 0.25, speed: 1.1, fade: 0.3 });
//     crowd.update(seconds); // each frame
import * as THREE from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const { clamp, euclideanModulo, lerp } = THREE.MathUtils;

const CLOCK_LIMIT = 60; // seconds, after which the shader's clock starts again to stay precise

const BYTES = { Numbers: Uint8Array, type: THREE.UnsignedByteType };
const TEXELS = {
  half: { Numbers: Uint16Array, type: THREE.HalfFloatType },
  float: { Numbers: Float32Array, type: THREE.FloatType },
  unorm8: BYTES,
  split: BYTES,
};

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response;
}

async function decodePng(bytes) {
  const image = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
  const canvas = new OffscreenCanvas(image.width, image.height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  image.close();
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

/** EXRLoader puts the bottom row first. */
function decodeExr(bytes, type) {
  const { data, width, height } = new EXRLoader().setDataType(type).parse(bytes);
  const upright = new data.constructor(data.length);
  for (let y = 0, row = 4 * width; y < height; y++)
    upright.set(data.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return upright;
}

/** The RGBA texels of the files, one after another, each with its top row first. */
async function loadLayers(urls, { width, height }, { Numbers, type }) {
  const size = 4 * width * height;
  const texels = new Numbers(size * urls.length);
  const load = async (url, index) => {
    const bytes = await (await download(url)).arrayBuffer();
    const layer = url.endsWith(".png") ? await decodePng(bytes)
      : url.endsWith(".exr") ? decodeExr(bytes, type)
      : new Numbers(bytes);
    if (layer.length !== size) throw new Error(`${url} is not the size that bake.json gives`);
    texels.set(layer, index * size);
  };
  await Promise.all(urls.map(load));
  return texels;
}

function dataTexture(texture, type) {
  return Object.assign(texture, { type, needsUpdate: true });
}

async function loadParts(url, addressSet) {
  const { scene } = await new GLTFLoader().loadAsync(url);
  const parts = [];
  scene.traverse((part) => {
    if (!part.geometry) return;
    part.geometry.setAttribute("sinewAddress", part.geometry.getAttribute(`uv${addressSet}`));
    parts.push(part);
  });
  return parts;
}

/**
 * @param {string | URL} folder
 * @returns {Promise<Bake>}
 */
export async function loadBake(folder) {
  const at = (file) => `${String(folder).replace(/([^/])$/, "$1/")}${encodeURIComponent(file)}`;
  const text = async (file) => (await download(at(file))).text();
  const manifest = JSON.parse(await text("bake.json"));
  if (manifest.format !== "sinew-bake" || manifest.version !== 1 || manifest.target !== "three")
    throw new Error(`${at("bake.json")} is not version 1 of a bake made with --target three`);

  const { mesh, table, textures } = manifest;
  const loadPages = async (files) => {
    if (!files) return null;
    const kind = TEXELS[textures.texel];
    const texels = await loadLayers(files.map(at), textures, kind);
    const pages = new THREE.DataArrayTexture(texels, textures.width, textures.height, files.length);
    return dataTexture(pages, kind.type);
  };
  const meshFiles = [mesh, ...mesh.lods].map(({ file }) => at(file));
  const [floats, pages, lods, glsl] = await Promise.all([
    loadLayers([at(table.file)], table, TEXELS.float),
    Promise.all([textures.motion, textures.normals, textures.tangents].map(loadPages)),
    Promise.all(meshFiles.map((url) => loadParts(url, mesh.address_uv_set))),
    Promise.all(["vat.glsl", "character.glsl"].map(text)),
  ]);
  return new Bake(manifest, floats, pages, lods, glsl.join("\n"));
}

function mixTransforms(a, b, share) {
  const turn = new THREE.Vector4().copy(a.quaternion);
  const other = new THREE.Vector4().copy(b.quaternion);
  turn.lerp(turn.dot(other) < 0 ? other.negate() : other, share).normalize();
  return {
    position: a.position.lerp(b.position, share),
    quaternion: a.quaternion.fromArray(turn.toArray()),
    scale: a.scale.lerp(b.scale, share),
  };
}

const toMatrix = (t) => new THREE.Matrix4().compose(t.position, t.quaternion, t.scale);

function toTransform(matrix) {
  const [position, quaternion, scale] = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Vector3()];
  matrix.decompose(position, quaternion, scale);
  return { position, quaternion, scale };
}

function indexIn(names, which, kind) {
  const index = typeof which === "string" ? names.indexOf(which) : which;
  if (!(index in names))
    throw new RangeError(`there is no ${kind} ${which}; the bake has ${JSON.stringify(names)}`);
  return index;
}

/** A bake's meshes, textures and clips. Any number of crowds can share one. */
export class Bake {
  #table;
  #clipNames;

  constructor(manifest, table, [motion, normals, tangents], lods, glsl) {
    this.#table = table;
    this.#clipNames = manifest.clips.map(({ name }) => name);
    /** bake.json. */
    this.manifest = manifest;
    this.clips = manifest.clips;
    /** For each level of detail, a part for each material. */
    this.lods = lods;
    this.glsl = glsl;

    const { width, height } = manifest.table;
    this.uniforms = {
      sinewTable: { value: dataTexture(new THREE.DataTexture(table, width, height), THREE.FloatType) },
      sinewMotion: { value: motion },
      sinewNormals: { value: normals ?? motion },
      sinewTangents: { value: tangents ?? motion },
    };

    /** Holds every frame of every clip. */
    this.bounds = new THREE.Box3();
    for (const { bounds } of this.clips)
      this.bounds.union(new THREE.Box3().setFromArray([...bounds.min, ...bounds.max]));
    // Fading local transforms can swing a limb outside both clips.
    if (manifest.joints > 0) this.bounds.expandByScalar(manifest.size / 2);
  }

  /** @param {string | number} clip A name or an index. */
  clipIndex(clip) {
    return indexIn(this.#clipNames, clip, "clip");
  }

  /** How many whole loops of a clip are over, `seconds` after it began. */
  laps(clip, seconds) {
    const { loops, period } = this.clips[clip];
    return loops && period > 0 ? Math.floor(seconds / period) : 0;
  }

  /** The time within a clip: wrapped if it loops, and else held at its ends. */
  wrap(clip, seconds) {
    const { loops, period, end } = this.clips[clip];
    return loops && period > 0 ? euclideanModulo(seconds, period) : clamp(seconds, 0, end);
  }

  /** Where the records of the two frames around a time start in the table, and the factor. */
  #locate(clip, time) {
    const { first_frame: first, frames, period, times } = this.clips[clip];
    let place = period > 0 ? clamp(time / period, 0, 1) * (frames - 1) : 0;
    if (times) {
      const i = Math.max(times.findLastIndex((frameTime) => frameTime <= time), 0);
      place = i + 1 < frames ? i + (time - times[i]) / (times[i + 1] - times[i]) : i;
    }
    const record = (i) => 4 * (this.#table[8] + (first + Math.min(i, frames - 1)) * this.#table[9]);
    return [record(Math.floor(place)), record(Math.floor(place) + 1), place % 1];
  }

  /** A socket's position, quaternion and scale in model space, at a time within a clip. */
  socket(clip, time, socket) {
    const offset = 4 * (2 + 3 * indexIn(this.manifest.sockets, socket, "socket"));
    const read = (record) => ({
      position: new THREE.Vector3().fromArray(this.#table, record + offset),
      quaternion: new THREE.Quaternion().fromArray(this.#table, record + offset + 4),
      scale: new THREE.Vector3().fromArray(this.#table, record + offset + 8),
    });
    const [first, second, factor] = this.#locate(clip, time);
    return mixTransforms(read(first), read(second), factor);
  }

  /** The root's curve as a matrix, at a time within a clip. */
  root(clip, time) {
    const [first, second, factor] = this.#locate(clip, time);
    const [x, y, z, turn] = [4, 5, 6, 7].map((i) =>
      lerp(this.#table[first + i], this.#table[second + i], factor));
    return new THREE.Matrix4().makeRotationY(turn).setPosition(x, y, z);
  }

  /** How the root moves between two times since a clip began, seen from where it was at the first. */
  travel(clip, from, to) {
    const laps = this.laps(clip, to) - this.laps(clip, from);
    const lap = this.root(clip, this.clips[clip].period).multiply(this.root(clip, 0).invert());
    if (laps < 0) lap.invert();
    const travel = this.root(clip, this.wrap(clip, from)).invert();
    for (let i = 0; i < Math.abs(laps); i++) travel.multiply(lap);
    return travel.multiply(this.root(clip, this.wrap(clip, to)));
  }

  /** The events met on the way between two times since a clip began: at `from`, but not at `to`. */
  events(clip, from, to) {
    const { events, loops, period } = this.clips[clip];
    const met = [];
    // An event at the very end of a loop belongs to the lap before.
    const first = this.laps(clip, Math.min(from, to)) - (loops && period > 0 ? 1 : 0);
    for (let lap = first; lap <= this.laps(clip, Math.max(from, to)); lap++)
      for (const event of events) {
        const time = lap * period + event.time;
        if (from < to ? from <= time && time < to : to < time && time <= from) met.push(event);
      }
    return from < to ? met : met.reverse();
  }

  dispose() {
    for (const { value } of Object.values(this.uniforms)) value.dispose();
    for (const { geometry, material } of this.lods.flat()) {
      for (const value of Object.values(material)) if (value?.isTexture) value.dispose();
      geometry.dispose();
    }
  }
}

function declarations({ glsl, manifest }) {
  return /* glsl */ `
    ${glsl}
    uniform sampler2D sinewTable;
    uniform sampler2DArray sinewMotion, sinewNormals, sinewTangents;
    uniform float sinewClock, sinewPreviousClock;
    in vec2 sinewAddress;
    in vec4 sinewLeaving, sinewPlaying;

    void sinewDeform(float clock, inout vec3 place, inout vec3 facing, inout vec3 along) {
      SinewVat vat = sinew_vat_open(sinewTable);
      vat.bones = ${manifest.bones | 0};
      vat.joints = ${manifest.joints | 0};
      vat.split = ${manifest.textures.texel === "split"};
      SinewVatMoment now = sinew_vat_character(sinewTable, vat, sinewLeaving, sinewPlaying, clock);
      sinew_vat_deform(sinewTable, sinewMotion, sinewNormals, sinewTangents, vat, now, sinewAddress,
                       place, facing, along);
    }`;
}

// Locals hide the attributes of the same names, so the rest of any shader sees the moved vertex.
const PROLOGUE = /* glsl */ `
  vec3 sinewRest = position, sinewPosition = position, sinewNormal = normal;
  #ifdef USE_TANGENT
    vec4 sinewTangent = tangent;
  #else
    vec4 sinewTangent = vec4(1.0);
  #endif
  sinewDeform(sinewClock, sinewPosition, sinewNormal, sinewTangent.xyz);
  vec3 position = sinewPosition, normal = sinewNormal;
  vec4 tangent = sinewTangent;`;

/** Characters that share a bake, with one instanced draw for each of its materials. */
export class Crowd extends THREE.Group {
  #uniforms;
  #matrices;
  #leaving; // these two are laid out as character.glsl says
  #playing;
  #levels;
  #lod = 0;
  #moved = true;

  /**
   * Every character starts at the origin, playing the first clip.
   * @param {Bake} bake
   * @param {number} count
   */
  constructor(bake, count) {
    super();
    if (!Number.isInteger(count) || count < 1)
      throw new RangeError(`a crowd needs a whole number of characters from 1, not ${count}`);
    this.bake = bake;
    this.count = count;
    this.#uniforms = { ...bake.uniforms, sinewClock: { value: 0 }, sinewPreviousClock: { value: 0 } };
    const attribute = (size) => new THREE.InstancedBufferAttribute(new Float32Array(size * count), size);
    [this.#matrices, this.#leaving, this.#playing] = [16, 4, 4].map(attribute);
    const identity = new THREE.Matrix4();
    for (let i = 0; i < count; i++) {
      this.setMatrixAt(i, identity);
      this.play(i, 0);
    }

    this.#levels = bake.lods.map((parts) => parts.map((part) => this.#instance(part.geometry)));
    /** An InstancedMesh for each material. */
    this.meshes = bake.lods[0].map((part, i) => this.#draw(part, this.#levels[0][i]));
    this.add(...this.meshes);
  }

  #instance(shared) {
    const geometry = shared.clone();
    geometry.setAttribute("sinewLeaving", this.#leaving);
    geometry.setAttribute("sinewPlaying", this.#playing);
    geometry.boundingBox = this.bake.bounds.clone();
    geometry.boundingSphere = this.bake.bounds.getBoundingSphere(new THREE.Sphere());
    return geometry;
  }

  #draw({ material, isMesh, isLine, isLineSegments, isPoints }, geometry) {
    return Object.assign(new THREE.InstancedMesh(geometry, this.animate(material.clone()), 0), {
      isMesh, isLine, isLineSegments, isPoints,
      count: this.count,
      instanceMatrix: this.#matrices,
      customDepthMaterial: this.animate(new THREE.MeshDepthMaterial()),
      customDistanceMaterial: this.animate(new THREE.MeshDistanceMaterial()),
      castShadow: true,
      receiveShadow: true,
    });
  }

  /**
   * Makes a material of your own play this crowd, and returns it. For motion vectors, its vertex
   * shader can pass `sinewPreviousClock` and a copy of `sinewRest` to `sinewDeform`.
   * @param {THREE.Material} material
   */
  animate(material) {
    const { onBeforeCompile } = material;
    const header = declarations(this.bake);
    const key = material.customProgramCacheKey() + header;
    material.customProgramCacheKey = () => key;
    material.onBeforeCompile = (shader, renderer) => {
      onBeforeCompile.call(material, shader, renderer);
      Object.assign(shader.uniforms, this.#uniforms);
      const begun = shader.vertexShader.replace(/void\s+main\s*\(\s*(void)?\s*\)\s*\{/, `$&${PROLOGUE}\n`);
      shader.vertexShader = `${header}\n${begun}`;
    };
    return material;
  }

  /** The level of detail of the whole crowd; 0 is the finest. */
  get lod() {
    return this.#lod;
  }

  set lod(level) {
    if (!(level in this.#levels)) throw new RangeError(`the bake has no LOD ${level}`);
    this.#lod = level;
    this.meshes.forEach((mesh, i) => (mesh.geometry = this.#levels[level][i]));
  }

  #check(index) {
    if (!Number.isInteger(index) || index < 0 || index >= this.count)
      throw new RangeError(`a crowd of ${this.count} has no character ${index}`);
  }

  setMatrixAt(index, matrix) {
    this.#check(index);
    matrix.toArray(this.#matrices.array, 16 * index);
    this.#matrices.needsUpdate = this.#moved = true;
  }

  getMatrixAt(index, matrix = new THREE.Matrix4()) {
    this.#check(index);
    return matrix.fromArray(this.#matrices.array, 16 * index);
  }

  updateMatrixWorld(force) {
    // The renderer works out a missing bound, from the characters' matrices.
    if (this.#moved) for (const mesh of this.meshes) mesh.boundingBox = mesh.boundingSphere = null;
    this.#moved = false;
    super.updateMatrixWorld(force);
  }

  #fade(index, clock) {
    return clamp(this.#leaving.getW(index) + this.#playing.getW(index) * clock, 0, 1);
  }

  /**
   * Starts a clip. During a cross-fade, another leaves from whichever clip had more weight.
   * @param {number} index
   * @param {string | number} clip
   * @param {{phase?: number, speed?: number, fade?: number}} options `phase` is the share of the
   *   clip to start at, and `fade` the seconds to cross-fade for.
   */
  play(index, clip, { phase = 0, speed = 1, fade = 0 } = {}) {
    this.#check(index);
    const clock = this.#uniforms.sinewClock.value;
    const next = this.bake.clipIndex(clip);
    if (this.#fade(index, clock) >= 0.5) this.#leaving.copyAt(index, this.#playing, index);
    this.#leaving.setW(index, fade > 0 ? -clock / fade : 1);
    const seconds = phase * this.bake.clips[next].period - speed * clock;
    this.#playing.setXYZW(index, next, seconds, speed, fade > 0 ? 1 / fade : 0);
    this.#leaving.needsUpdate = this.#playing.needsUpdate = true;
  }

  /** Moves time on. Characters cost nothing here, but for once a minute. */
  update(seconds) {
    const { sinewClock: clock, sinewPreviousClock: previous } = this.#uniforms;
    if (Math.abs(clock.value) > CLOCK_LIMIT) {
      for (let i = 0; i < this.count; i++) {
        this.#leaving.setW(i, this.#fade(i, clock.value));
        for (const state of [this.#leaving, this.#playing]) {
          const [clip, time] = [state.getX(i), state.getY(i) + state.getZ(i) * clock.value];
          state.setY(i, time - this.bake.laps(clip, time) * this.bake.clips[clip].period);
        }
      }
      this.#leaving.needsUpdate = this.#playing.needsUpdate = true;
      clock.value = 0;
    }
    previous.value = clock.value;
    clock.value += seconds;
  }

  /** A clip, and its seconds since it began before and after the latest update. */
  #step(state, index) {
    this.#check(index);
    const at = (clock) => state.getY(index) + state.getZ(index) * clock.value;
    return [state.getX(index), at(this.#uniforms.sinewPreviousClock), at(this.#uniforms.sinewClock)];
  }

  #blend(index, transformOf) {
    const [from, to] = [this.#leaving, this.#playing].map((state) => transformOf(...this.#step(state, index)));
    return toMatrix(mixTransforms(from, to, this.#fade(index, this.#uniforms.sinewClock.value)));
  }

  /** The events that a character's clip met in the latest update. Ask before you play another. */
  events(index) {
    return this.bake.events(...this.#step(this.#playing, index));
  }

  /** How a character's root moved in the latest update. Multiply its matrix by this to walk it. */
  travel(index) {
    return this.#blend(index, (clip, from, to) => toTransform(this.bake.travel(clip, from, to)));
  }

  /** The matrix of a character's socket, by name or index, in the crowd's space. */
  socket(index, socket) {
    const held = (clip, _, seconds) => this.bake.socket(clip, this.bake.wrap(clip, seconds), socket);
    return this.#blend(index, held).premultiply(this.getMatrixAt(index));
  }

  dispose() {
    for (const geometry of this.#levels.flat()) geometry.dispose();
    for (const mesh of this.meshes)
      for (const owned of [mesh.material, mesh.customDepthMaterial, mesh.customDistanceMaterial, mesh])
        owned.dispose();
  }
}
