# Characters that share a bake, with one instanced draw for each of its materials.
#
#     var bake = preload("baked/sinew_bake.gd").new()
#     bake.open("res://baked")
#     var crowd = preload("baked/sinew_crowd.gd").new()
#     crowd.setup(bake, 500)
#     add_child(crowd)
#     crowd.set_place(0, Transform3D(Basis(), Vector3(2, 0, 0)))
#     crowd.play(0, "walk", 0.25, 1.1, 0.3)
extends MultiMeshInstance3D

const Platform = preload("sinew_platform.gd")

# Seconds, after which the shader's clock starts again to stay precise.
const CLOCK_LIMIT = 60.0
const CHARACTERS_PER_ROW = 512
# Where a character's two states start among its eight numbers, and what is in each.
const LEAVING = 0
const PLAYING = 4
const CLIP = 0
const SECONDS = 1
const SPEED = 2
const FADE = 3

var bake
var count := 0
# This crowd's own ShaderMaterial for each surface.
var materials := []
# Set this to false to call advance() yourself.
var keeps_time := true

var _meshes := []
var _places := []
var _states := PackedFloat32Array()
var _characters
var _clock := 0.0
var _previous_clock := 0.0
var _stamp := 0
var _moved := true
var _recast := true


# Every character starts at the origin, playing the first clip.
func setup(opened_bake, character_count: int) -> void:
	bake = opened_bake
	count = character_count
	materials = []
	for material in bake.materials:
		materials.append(material.duplicate())
	_meshes = []
	for shared in bake.meshes:
		var own: ArrayMesh = shared.duplicate()
		for surface in range(own.get_surface_count()):
			own.surface_set_material(surface, materials[surface])
		_meshes.append(own)

	multimesh = Platform.new_multimesh()
	multimesh.instance_count = count
	multimesh.mesh = _meshes[0]
	_places.resize(count)
	_states.resize(8 * CHARACTERS_PER_ROW * _rows())
	for i in range(_states.size()):
		_states[i] = 0.0
	_characters = null
	_stamp = 0
	for index in range(count):
		multimesh.set_instance_color(index, Color(1, 1, 1))
		multimesh.set_instance_custom_data(index, Color(0, 0, 0, 0))
		set_place(index, Transform3D())
		play(index, 0)
	if not RenderingServer.is_connected("frame_pre_draw", Callable(self, "_upload")):
		var _status = RenderingServer.connect("frame_pre_draw", Callable(self, "_upload"))


# The level of detail of the whole crowd; 0 is the finest.
func set_lod(level: int) -> void:
	multimesh.mesh = _meshes[level]


func set_place(index: int, place: Transform3D) -> void:
	_places[index] = place
	multimesh.set_instance_transform(index, place)
	_moved = true


func get_place(index: int) -> Transform3D:
	return _places[index]


# Starts a clip, by name or index. `phase` is the share of it to start at, and `fade` the seconds to
# cross-fade for. During a cross-fade, another leaves from whichever clip had more weight.
func play(index: int, clip, phase := 0.0, speed := 1.0, fade := 0.0) -> void:
	var next: int = bake.clip_index(clip)
	if next < 0:
		return
	if index < 0 or index >= count:
		push_error("sinew: a crowd of %d has no character %d" % [count, index])
		return
	var at := 8 * index
	if _fade(index) >= 0.5:
		for field in [CLIP, SECONDS, SPEED]:
			_states[at + LEAVING + field] = _states[at + PLAYING + field]
	_states[at + LEAVING + FADE] = -_clock / fade if fade > 0.0 else 1.0
	_states[at + PLAYING + CLIP] = float(next)
	_states[at + PLAYING + SECONDS] = phase * bake.clips[next].period - speed * _clock
	_states[at + PLAYING + SPEED] = speed
	_states[at + PLAYING + FADE] = 1.0 / fade if fade > 0.0 else 0.0
	_recast = true


# Moves time on. Characters cost nothing here, but for once a minute.
func advance(seconds: float) -> void:
	if abs(_clock) > CLOCK_LIMIT:
		for index in range(count):
			_states[8 * index + LEAVING + FADE] = _fade(index)
			for at in [8 * index + LEAVING, 8 * index + PLAYING]:
				var clip := int(_states[at + CLIP])
				var time := _seconds(at, _clock)
				_states[at + SECONDS] = time - bake.laps(clip, time) * bake.clips[clip].period
		_clock = 0.0
		_recast = true
	_previous_clock = _clock
	_clock += seconds


# The names of the events that a character's clip met in the latest step. Ask before you play another.
func events(index: int) -> Array:
	var at := 8 * index + PLAYING
	return bake.events(int(_states[at + CLIP]), _seconds(at, _previous_clock), _seconds(at, _clock))


# How a character's root moved in the latest step. Multiply its place by this to walk it.
func travel(index: int) -> Transform3D:
	var moves := []
	for at in [8 * index + LEAVING, 8 * index + PLAYING]:
		moves.append(bake.travel(int(_states[at + CLIP]), _seconds(at, _previous_clock), _seconds(at, _clock)))
	return moves[0].interpolate_with(moves[1], _fade(index))


# A character's socket, by name or index, in the crowd's space.
func socket(index: int, which) -> Transform3D:
	var socket_index: int = bake.socket_index(which)
	if socket_index < 0:
		return get_place(index)
	var poses := []
	for at in [8 * index + LEAVING, 8 * index + PLAYING]:
		var clip := int(_states[at + CLIP])
		poses.append(bake.socket(clip, bake.time_within(clip, _seconds(at, _clock)), socket_index))
	var held: Array = bake.mix_transforms(poses[0], poses[1], _fade(index))
	return get_place(index) * Transform3D(Basis(held[1]) * Basis().scaled(held[2]), held[0])


func _process(delta: float) -> void:
	if keeps_time and bake != null:
		advance(delta)


func _rows() -> int:
	return int(max(ceil(float(count) / CHARACTERS_PER_ROW), 1.0))


func _seconds(at: int, clock: float) -> float:
	return _states[at + SECONDS] + _states[at + SPEED] * clock


func _fade(index: int) -> float:
	return clamp(_states[8 * index + LEAVING + FADE] + _states[8 * index + PLAYING + FADE] * _clock, 0.0, 1.0)


func _upload() -> void:
	if count == 0 or not is_inside_tree():
		return
	if _moved:
		var box: AABB = Platform.moved_box(_places[0], bake.bounds)
		for place in _places:
			box = box.merge(Platform.moved_box(place, bake.bounds))
		set_custom_aabb(box)
	if _recast:
		var image: Image = Platform.image(2 * CHARACTERS_PER_ROW, _rows(), Image.FORMAT_RGBAF, Platform.bytes(_states))
		_characters = Platform.data_texture(image, _characters)
	if Platform.has_motion_vectors(get_viewport()):
		# Setting a transform is what makes Godot keep the frame before.
		multimesh.set_instance_transform(0, _places[0])
		_stamp = (_stamp + 1) % 1024
		for index in range(count):
			multimesh.set_instance_custom_data(index, Color(_stamp, 0, 0, 0))
	for material in materials:
		if _recast:
			material.set_shader_parameter("sinew_characters", _characters)
		material.set_shader_parameter("sinew_clock", Vector3(_clock, _previous_clock, _stamp))
	_moved = false
	_recast = false
