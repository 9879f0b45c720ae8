// mikktspace.js IN OUT: the original MikkTSpace, on unindexed triangles. IN holds eight floats for
// each corner: its position, normal and UV. OUT gets four: the tangent, with glTF's sign.
const { readFileSync, writeFileSync } = require("node:fs");
const { generateTangents } = require("mikktspace");

const corners = new Float32Array(new Uint8Array(readFileSync(process.argv[2])).buffer);
const pick = (from, to) => corners.filter((_, i) => i % 8 >= from && i % 8 < to);
const tangents = generateTangents(pick(0, 3), pick(3, 6), pick(6, 8));
writeFileSync(process.argv[3], tangents.map((value, i) => (i % 4 === 3 ? -value : value)));
