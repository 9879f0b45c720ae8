# Runs a bake's own project in Godot 3, presses each of its keys, and saves demo.png.
extends SceneTree


func _initialize():
	root.add_child(load(ProjectSettings.get_setting("application/run/main_scene")).instance())
	call_deferred("run")


func run():
	for key in [KEY_SPACE, KEY_SPACE, KEY_L, KEY_M]:
		var event := InputEventKey.new()
		event.scancode = key
		event.pressed = true
		Input.parse_input_event(event)
		yield(VisualServer, "frame_post_draw")
	var image := root.get_texture().get_data()
	image.flip_y()
	image.save_png("res://demo.png")
	quit()
