# Runs in Godot 3, in a project that has bakes in folders of its own. It saves pictures of them as
# script.json says, and of each view in views.json.
extends SceneTree

const FLOATS_PER_VERTEX = 10

var camera := Camera.new()
var shaders := {}


func _initialize():
	root.add_child(camera)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0, 0, 0)
	camera.environment.ambient_light_color = Color(0.2, 0.2, 0.2)
	call_deferred("run")


func run():
	if File.new().file_exists("res://views.json"):
		yield(show_views(read_json("views.json")), "completed")
	else:
		yield(play_script(read_json("script.json")), "completed")
	quit()


func read_json(name):
	var file := File.new()
	file.open("res://" + name, File.READ)
	return parse_json(file.get_as_text())


func open_crowd(folder, count):
	var bake = load("res://%s/sinew_bake.gd" % folder).new()
	assert(bake.open("res://" + folder))
	var crowd = load("res://%s/sinew_crowd.gd" % folder).new()
	crowd.setup(bake, count)
	for material in crowd.materials:
		# Compiling takes Mesa seconds.
		material.shader = shaders.get(material.shader.code, material.shader)
		shaders[material.shader.code] = material.shader
	crowd.keeps_time = false
	root.add_child(crowd)
	return crowd


func photograph(name):
	for _frame in range(2):
		yield(VisualServer, "frame_post_draw")
	var image := root.get_texture().get_data()
	image.flip_y()
	image.convert(Image.FORMAT_RGB8)
	image.save_png("res://" + name)


func show_views(views):
	for view in views:
		var crowd = open_crowd(view.folder, 1)
		crowd.play(0, "sway")
		crowd.advance(view.seconds)
		camera.fov = view.fov
		camera.translation = Vector3(view.eye[0], view.eye[1], view.eye[2])
		yield(photograph(view.picture), "completed")
		crowd.free()


func columns(t):
	var numbers := []
	for column in [t.basis.x, t.basis.y, t.basis.z, t.origin]:
		numbers += [column.x, column.y, column.z]
	return numbers


func place(i):
	return Transform(Basis(Vector3.UP, 0.7 * i), Vector3(100 + 1.6 * (i % 4), 0, -2 * (i >> 2)))


func perform(crowd, script):
	for key in ["first", "second"]:
		for i in range(crowd.count):
			var start = script.roles[i][key]
			var fade = script.roles[i].fade if key == "second" else 0.0
			if key == "first" or fade > 0:
				crowd.play(i, crowd.bake.clips[start[0]].name, start[1], start[2], fade)
		for seconds in script.before if key == "first" else script.after:
			crowd.advance(seconds)


func save_answers(crowd, folder):
	var answers := []
	for i in range(crowd.count):
		answers.append({events = crowd.events(i), travel = columns(crowd.travel(i)), socket = columns(crowd.socket(i, "tip"))})
	var file := File.new()
	file.open("res://%s/answers.json" % folder, File.WRITE)
	file.store_string(to_json({answers = answers}))
	file.close()


# What Godot's own material makes of the creature's.
func plain_material(source, is_tube):
	var material := SpatialMaterial.new()
	material.albedo_color = Color(1, 0.906, 0.735) if is_tube else Color(0.349, 0.906, 0.735)
	material.params_cull_mode = SpatialMaterial.CULL_BACK if is_tube else SpatialMaterial.CULL_DISABLED
	material.params_diffuse_mode = SpatialMaterial.DIFFUSE_LAMBERT
	material.albedo_texture = source.get_shader_param("base_color_map")
	material.normal_enabled = is_tube
	material.normal_texture = source.get_shader_param("normal_map")
	return material


# The same characters as ordinary meshes, from the vertices that sinew posed.
func still_life(crowd, folder):
	var group := Spatial.new()
	var file := File.new()
	file.open("res://%s/posed.bin" % folder, File.READ)
	for i in range(crowd.count):
		var one := MeshInstance.new()
		one.transform = place(i)
		one.mesh = ArrayMesh.new()
		for surface in range(2):
			var arrays = crowd.bake.meshes[0].surface_get_arrays(surface)
			var posed := [[], [], []]
			for _vertex in arrays[Mesh.ARRAY_VERTEX]:
				var n := []
				for _number in range(FLOATS_PER_VERTEX):
					n.append(file.get_float())
				posed[0].append(Vector3(n[0], n[1], n[2]))
				posed[1].append(Vector3(n[3], n[4], n[5]))
				posed[2] += n.slice(6, 9)
			arrays[Mesh.ARRAY_VERTEX] = PoolVector3Array(posed[0])
			arrays[Mesh.ARRAY_NORMAL] = PoolVector3Array(posed[1])
			arrays[Mesh.ARRAY_TANGENT] = PoolRealArray(posed[2])
			one.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], 0)
			one.mesh.surface_set_material(surface, plain_material(crowd.materials[surface], surface == 0))
		group.add_child(one)
	return group


# Far from the origin, under a sun that casts shadows.
func build_stage():
	var sun := DirectionalLight.new()
	sun.rotation_degrees = Vector3(-45, -30, 0)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 15
	root.add_child(sun)
	var ground := MeshInstance.new()
	ground.mesh = PlaneMesh.new()
	ground.mesh.size = Vector2(9, 7)
	ground.translation = Vector3(102, 0, -1)
	root.add_child(ground)
	camera.fov = 40
	camera.look_at_from_position(Vector3(102.4, 4, 6), Vector3(102.4, 0.6, -1), Vector3.UP)


func play_script(script):
	build_stage()
	for folder in script.folders:
		var crowd = open_crowd(folder, script.roles.size())
		perform(crowd, script)
		save_answers(crowd, folder)
		for i in range(crowd.count):
			crowd.set_place(i, place(i))
		yield(photograph(folder + "/crowd.png"), "completed")
		crowd.set_lod(crowd.bake.meshes.size() - 1)
		yield(photograph(folder + "/lod.png"), "completed")
		crowd.set_lod(0)
		crowd.advance(0.1)
		yield(photograph(folder + "/later.png"), "completed")
		var still = still_life(crowd, folder)
		crowd.free()
		root.add_child(still)
		yield(photograph(folder + "/still.png"), "completed")
		still.free()
