// The page's crowd. index.html?count=1000 sets its size.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { Crowd, loadBake } from "./sinew.js";

const SKY = 0xdfe6ee;
const FADE_SECONDS = 0.3;
const SECONDS_PER_CLIP = 5; // on average, while the clips are mixed

const { randFloat, randInt } = THREE.MathUtils;
const element = (id) => document.getElementById(id);

/** Stands the crowd in rows about the origin, scaled to a size of 1, and returns their width. */
function arrange(crowd) {
  const side = Math.ceil(Math.sqrt(crowd.count));
  const spacing = 0.8;
  const stand = new THREE.Object3D();
  stand.scale.setScalar(1 / (crowd.bake.manifest.size || 1));
  const lowest = crowd.bake.clips.map(({ bounds }) => bounds.min[1]).sort((a, b) => a - b);
  const ground = lowest[lowest.length >> 1] * stand.scale.y;
  const along = (step) => (step - (side - 1) / 2 + randFloat(-0.2, 0.2)) * spacing;
  for (let i = 0; i < crowd.count; i++) {
    stand.position.set(along(i % side), -ground, along(Math.floor(i / side)));
    stand.rotation.y = randFloat(-0.6, 0.6);
    stand.updateMatrix();
    crowd.setMatrixAt(i, stand.matrix);
  }
  return side * spacing + 1;
}

function makeStage(renderer, width) {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(SKY);
  scene.fog = new THREE.Fog(SKY, width, 3 * width);
  scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment()).texture;
  scene.environmentIntensity = 0.45;

  const sun = new THREE.DirectionalLight(0xfff4e5, 2.4);
  sun.position.set(-0.5, 0.7, 0.6).multiplyScalar(width);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = width / 1000;
  const reach = 0.75 * width;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
  sun.shadow.camera.far = 3 * width;

  const ground = new THREE.Mesh(
    new THREE.CircleGeometry(10 * width).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ color: 0xa9b0b3 }),
  );
  ground.receiveShadow = true;
  return scene.add(sun, ground);
}

/** Fills the panel, and returns what to call with each frame's length. */
function direct(crowd) {
  const { clips, lods } = crowd.bake;
  const chosen = () => element("clip").selectedIndex - 1;
  const recast = (i, fade) => {
    const clip = chosen() < 0 ? randInt(0, clips.length - 1) : chosen();
    const phase = clips[clip].loops || fade === 0 ? Math.random() : 0;
    crowd.play(i, clip, { phase, speed: randFloat(0.85, 1.15), fade });
  };
  const recastAll = (fade) => {
    for (let i = 0; i < crowd.count; i++) recast(i, fade);
  };

  for (const { name } of clips) element("clip").add(new Option(name));
  lods.forEach((_, level) => element("lod").add(new Option(`LOD ${level}`)));
  element("clip").onchange = () => recastAll(FADE_SECONDS);
  element("lod").onchange = () => (crowd.lod = element("lod").selectedIndex);
  element("status").hidden = true;
  element("controls").hidden = false;
  recastAll(0);

  let due = 0;
  return (seconds) => {
    if (chosen() < 0) due += (seconds * crowd.count) / SECONDS_PER_CLIP;
    for (; due >= 1; due--) recast(randInt(0, crowd.count - 1), FADE_SECONDS);
  };
}

export async function start() {
  const count = Number(new URLSearchParams(location.search).get("count") ?? 200);
  const crowd = new Crowd(await loadBake(new URL(".", import.meta.url)), count);
  const width = arrange(crowd);
  const recast = direct(crowd);

  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;
  document.body.append(renderer.domElement);
  const scene = makeStage(renderer, width).add(crowd);
  const camera = new THREE.PerspectiveCamera(35, 1, 0.05, 20 * width);
  camera.position.set(-0.15 * width, 0.22 * width + 0.5, 0.7 * width + 1);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.set(0, 0.2, 0.12 * width);
  controls.update();

  const fit = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener("resize", fit);
  fit();

  let before;
  renderer.setAnimationLoop((milliseconds) => {
    const seconds = Math.min((milliseconds - (before ?? milliseconds)) / 1000, 0.1);
    before = milliseconds;
    crowd.update(seconds);
    recast(seconds);
    renderer.render(scene, camera);
  });
}
