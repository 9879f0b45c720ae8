# The project's crowd. Space cross-fades everyone to the next clip, M mixes the clips again, L takes
# the next level of detail, and dragging turns the view.
extends Node3D

const Platform = preload("sinew_platform.gd")
const Bake = preload("sinew_bake.gd")
const Crowd = preload("sinew_crowd.gd")

const SKY = Color(0.87, 0.9, 0.93)
const SPACING = 0.8
const FADE_SECONDS = 0.3
# On average, while the clips are mixed.
const SECONDS_PER_CLIP = 5.0

@export var count := 200

var _bake := Bake.new()
var _crowd: Crowd
var _pivot: Node3D
var _label: Label
var _chosen := -1
var _lod := 0
var _due := 0.0


func _ready() -> void:
	_label = Label.new()
	_label.modulate = Color(0.1, 0.1, 0.1)
	_label.set_position(Vector2(12, 10))
	add_child(_label)
	if not _bake.open(get_script().resource_path.get_base_dir()):
		_label.text = "The bake did not load: see the errors."
		return
	_crowd = Crowd.new()
	_crowd.setup(_bake, count)
	add_child(_crowd)
	_build_stage(_arrange())
	_recast_all(0.0)


func _process(delta: float) -> void:
	if _crowd != null and _chosen < 0:
		_due += delta * count / SECONDS_PER_CLIP
	while _due >= 1.0:
		_due -= 1.0
		_recast(randi() % count, FADE_SECONDS)


func _unhandled_input(event: InputEvent) -> void:
	if _crowd == null:
		return
	if event is InputEventMouseMotion and event.button_mask != 0:
		_pivot.rotate_y(-0.005 * event.relative.x)
	elif event is InputEventKey and event.pressed:
		if event.keycode == KEY_L:
			_lod = (_lod + 1) % _bake.meshes.size()
			_crowd.set_lod(_lod)
		elif event.keycode in [KEY_SPACE, KEY_M]:
			_chosen = -1 if event.keycode == KEY_M else (_chosen + 1) % _bake.clips.size()
			_recast_all(FADE_SECONDS)


# Stands the crowd in rows about the origin, scaled to a size of 1, and returns their width.
func _arrange() -> float:
	var side := int(ceil(sqrt(count)))
	var shrink: float = 1.0 / _bake.manifest["size"] if _bake.manifest["size"] > 0.0 else 1.0
	var lowest := []
	for clip in _bake.clips:
		lowest.append(clip.bounds["min"][1])
	lowest.sort()
	for index in range(count):
		var cell := Vector2(index % side, floor(float(index) / side)) - Vector2.ONE * (side - 1) / 2.0
		cell = (cell + Vector2(randf_range(-0.2, 0.2), randf_range(-0.2, 0.2))) * SPACING
		var facing := Basis(Vector3.UP, randf_range(-0.6, 0.6)).scaled(Vector3.ONE * shrink)
		_crowd.set_place(index, Transform3D(facing, Vector3(cell.x, -lowest[lowest.size() >> 1] * shrink, cell.y)))
	return side * SPACING + 1.0


func _build_stage(width: float) -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-42, -40, 0)
	sun.light_energy = 0.9
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 1.5 * width + 1.0
	Platform.bias_shadow(sun)
	add_child(sun)

	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * 20.0 * width
	var soil := StandardMaterial3D.new()
	soil.albedo_color = Color(0.66, 0.69, 0.7)
	var ground := MeshInstance3D.new()
	ground.mesh = plane
	ground.material_override = soil
	ground.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(ground)

	_pivot = Node3D.new()
	add_child(_pivot)
	var camera := Camera3D.new()
	camera.fov = 35.0
	camera.far = 20.0 * width
	camera.environment = Platform.open_air(SKY)
	_pivot.add_child(camera)
	var eye := Vector3(-0.15 * width, 0.22 * width + 0.5, 0.7 * width + 1.0)
	camera.look_at_from_position(eye, Vector3(0, 0.2, 0.12 * width), Vector3.UP)


func _recast(index: int, fade: float) -> void:
	var clip: int = randi() % _bake.clips.size() if _chosen < 0 else _chosen
	var phase: float = randf() if _bake.clips[clip].loops or fade == 0.0 else 0.0
	_crowd.play(index, clip, phase, randf_range(0.85, 1.15), fade)


func _recast_all(fade: float) -> void:
	for index in range(count):
		_recast(index, fade)
	var title: String = "Mixed" if _chosen < 0 else _bake.clips[_chosen].name
	_label.text = title + "\nSpace: next clip    M: mixed    L: level of detail"
