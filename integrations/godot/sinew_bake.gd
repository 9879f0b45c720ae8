# A bake's meshes, textures and clips. Any number of crowds can share one.
extends RefCounted

const Platform = preload("sinew_platform.gd")
const MeshFile = preload("sinew_mesh.gd")

const FORMATS = {"half": Image.FORMAT_RGBAH, "float": Image.FORMAT_RGBAF, "unorm8": Image.FORMAT_RGBA8}
const HEADER = ["sinew_kind", "sinew_shape", "sinew_records", "sinew_rig"]
const TEXEL_BYTES = {"half": 8, "float": 16, "unorm8": 4}

# bake.json, and its clips.
var manifest: Dictionary
var clips: Array
# An ArrayMesh for each level of detail, and a ShaderMaterial for each of their surfaces.
var meshes := []
var materials := []
# Holds every frame of every clip.
var bounds: AABB

var _folder: String
var _table := StreamPeerBuffer.new()
var _clip_names := []


# Returns whether it worked, and reports an error if not.
func open(folder: String) -> bool:
	_folder = folder
	var parsed = Platform.parse(_read("bake.json").get_string_from_utf8())
	if not (parsed is Dictionary and parsed.get("format") == "sinew-bake" and int(parsed.version) == 1
			and parsed.target in ["godot3", "godot4"]):
		return _fail("bake.json", "is not version 1 of a bake for Godot")
	manifest = parsed
	clips = manifest.clips
	for clip in clips:
		var low: Array = clip.bounds["min"]
		var high: Array = clip.bounds["max"]
		var box := AABB(Vector3(low[0], low[1], low[2]), Vector3()).expand(Vector3(high[0], high[1], high[2]))
		bounds = box if _clip_names.is_empty() else bounds.merge(box)
		_clip_names.append(clip.name)
	if manifest.joints > 0:
		# Fading local transforms can swing a limb outside both clips.
		bounds = bounds.grow(manifest["size"] / 2.0)
	return _open_meshes() and _open_textures()


# By name or index. For one that the bake lacks, it reports an error and returns -1.
func clip_index(clip) -> int:
	return _index_in(_clip_names, clip, "clip")


func socket_index(which) -> int:
	return _index_in(manifest.sockets, which, "socket")


# How many whole loops of a clip are over, `seconds` after it began.
func laps(clip: int, seconds: float) -> int:
	return int(floor(seconds / clips[clip].period)) if _loops(clip) else 0


# The time within a clip: wrapped if it loops, and else held at its ends.
func time_within(clip: int, seconds: float) -> float:
	if _loops(clip):
		return seconds - laps(clip, seconds) * clips[clip].period
	return clamp(seconds, 0.0, clips[clip].end)


# A socket's translation, quaternion and scale in model space, at a time within a clip.
func socket(clip: int, time: float, index: int) -> Array:
	var frames := _locate(clip, time)
	return mix_transforms(_transform(frames[0] + 2 + 3 * index), _transform(frames[1] + 2 + 3 * index), frames[2])


# The root's curve, at a time within a clip.
func root(clip: int, time: float) -> Transform3D:
	var frames := _locate(clip, time)
	var curve: Quaternion = _texel(frames[0] + 1) * (1.0 - frames[2]) + _texel(frames[1] + 1) * frames[2]
	return Transform3D(Basis(Vector3.UP, curve.w), Vector3(curve.x, curve.y, curve.z))


# How the root moves between two times since a clip began, seen from where it was at the first.
func travel(clip: int, from: float, to: float) -> Transform3D:
	var crossed := laps(clip, to) - laps(clip, from)
	var lap := root(clip, clips[clip].period) * root(clip, 0.0).inverse()
	var moved := root(clip, time_within(clip, from)).inverse()
	for _lap in range(int(abs(crossed))):
		moved = moved * (lap if crossed > 0 else lap.inverse())
	return moved * root(clip, time_within(clip, to))


# The names of the events met between two times since a clip began: at `from`, but not at `to`.
func events(clip: int, from: float, to: float) -> Array:
	var met := []
	# An event at the very end of a loop belongs to the lap before.
	for lap in range(laps(clip, min(from, to)) - int(_loops(clip)), laps(clip, max(from, to)) + 1):
		for event in clips[clip].events:
			var time: float = lap * clips[clip].period + event.time
			if from <= time and time < to:
				met.push_back(event.name)
			elif to < time and time <= from:
				met.push_front(event.name)
	return met


func mix_transforms(a: Array, b: Array, share: float) -> Array:
	var toward: float = -share if a[1].dot(b[1]) < 0.0 else share
	var turn: Quaternion = a[1] * (1.0 - share) + b[1] * toward
	return [a[0].lerp(b[0], share), turn.normalized(), a[2].lerp(b[2], share)]


func _loops(clip: int) -> bool:
	return clips[clip].loops and clips[clip].period > 0.0


func _texel(index: int) -> Quaternion:
	_table.seek(16 * index)
	var four := []
	for _component in range(4):
		four.append(_table.get_float())
	return Quaternion(four[0], four[1], four[2], four[3])


func _transform(index: int) -> Array:
	var move := _texel(index)
	var scale := _texel(index + 2)
	return [Vector3(move.x, move.y, move.z), _texel(index + 1), Vector3(scale.x, scale.y, scale.z)]


# Where the records of the two frames around a time start in the table, and the factor.
func _locate(clip: int, time: float) -> Array:
	var info: Dictionary = clips[clip]
	var last := int(info.frames) - 1
	var place: float = clamp(time / info.period, 0.0, 1.0) * last if info.period > 0.0 else 0.0
	if info.has("times"):
		var i := int(max(info.times.bsearch(time, false) - 1, 0))
		place = i + (time - info.times[i]) / (info.times[i + 1] - info.times[i]) if i < last else float(last)
	var records := _texel(2)
	var first := int(records.x) + (int(info.first_frame) + int(place)) * int(records.y)
	return [first, first + int(records.y) if int(place) < last else first, place - int(place)]


func _index_in(names: Array, which, kind: String) -> int:
	var index: int = int(which) if which is int else names.find(str(which))
	if index >= 0 and index < names.size():
		return index
	push_error("sinew: there is no %s %s; the bake has %s" % [kind, str(which), str(names)])
	return -1


func _fail(file: String, why: String) -> bool:
	push_error("sinew: %s %s" % [_folder.path_join(file), why])
	return false


func _read(file: String) -> PackedByteArray:
	return Platform.read(_folder.path_join(file))


func _open_meshes() -> bool:
	for level in [manifest.mesh] + manifest.mesh.lods:
		var file := MeshFile.new()
		if not file.open(_read(level.file)):
			return _fail(level.file, "is missing, or is not a GLB file")
		meshes.append(file.make_mesh())
		if materials.is_empty():
			var scripts: String = get_script().resource_path.get_base_dir()
			var core: String = Platform.read(scripts.path_join("sinew_vat.gdshaderinc")).get_string_from_utf8()
			var surface: String = Platform.read(scripts.path_join("sinew_surface.gdshader")).get_string_from_utf8()
			materials = file.make_materials(surface.replace('#include "sinew_vat.gdshaderinc"', core))
	return true


# Null after an error.
func _image(file: String, shape: Dictionary, texel: String):
	var bytes := _read(file)
	var width := int(shape.width)
	var height := int(shape.height)
	if file.ends_with(".png"):
		var image := Image.new()
		if image.load_png_from_buffer(bytes) == OK and image.get_width() == width and image.get_height() == height:
			image.convert(Image.FORMAT_RGBA8)
			return image
	elif bytes.size() == width * height * TEXEL_BYTES[texel]:
		return Platform.image(width, height, FORMATS[texel], bytes)
	_fail(file, "is missing, or is not the size that bake.json gives")
	return null


func _open_textures() -> bool:
	var table = _image(manifest.table.file, manifest.table, "float")
	if table == null:
		return false
	_table.data_array = table.get_data()
	var uniforms := {"sinew_table": Platform.data_texture(table)}
	for i in range(HEADER.size()):
		uniforms[HEADER[i]] = _texel(i)
	for role in ["motion", "normals", "tangents"]:
		var layers := []
		for file in manifest.textures.get(role, []):
			layers.append(_image(file, manifest.textures, manifest.textures.texel))
		if layers.has(null):
			return false
		uniforms["sinew_" + role] = uniforms["sinew_motion"] if layers.is_empty() else Platform.data_array(layers)
	for material in materials:
		for key in uniforms:
			material.set_shader_parameter(key, uniforms[key])
	return true
