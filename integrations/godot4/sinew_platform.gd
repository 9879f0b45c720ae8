# What Godot 4 does in its own way.
extends RefCounted


# No bytes, for a file that cannot be read.
static func read(path: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(path)


static func parse(json: String):
	return JSON.parse_string(json)


static func bytes(floats: PackedFloat32Array) -> PackedByteArray:
	return floats.to_byte_array()


static func image(width: int, height: int, format: int, texels: PackedByteArray) -> Image:
	return Image.create_from_data(width, height, false, format as Image.Format, texels)


# It reuses `texture`, unless that is null.
static func data_texture(texels: Image, texture = null) -> ImageTexture:
	if texture != null:
		texture.update(texels)
		return texture
	return ImageTexture.create_from_image(texels)


static func data_array(layers: Array) -> Texture2DArray:
	var images: Array[Image] = []
	images.assign(layers)
	var made := Texture2DArray.new()
	made.create_from_images(images)
	return made


static func picture(texels: Image, _sampler: Dictionary) -> ImageTexture:
	# Only RGB and RGBA textures are decoded from sRGB.
	texels.convert(Image.FORMAT_RGBA8)
	texels.generate_mipmaps()
	return ImageTexture.create_from_image(texels)


# Here a sampler is part of the shader.
static func hint_sampler(code: String, map: String, sampler: Dictionary) -> String:
	var hints := "filter_linear_mipmap" if sampler.filters else "filter_nearest_mipmap"
	hints += ", repeat_enable" if sampler.repeats else ", repeat_disable"
	var declaration := "sampler2D " + map
	var hinted := code.replace(declaration + " : ", "%s : %s, " % [declaration, hints])
	return hinted.replace(declaration + ";", "%s : %s;" % [declaration, hints])


static func to_srgb(linear: Color) -> Color:
	return linear.linear_to_srgb()


static func add_surface(mesh: ArrayMesh, primitive: int, arrays: Array) -> void:
	mesh.add_surface_from_arrays(primitive as Mesh.PrimitiveType, arrays)


static func new_multimesh() -> MultiMesh:
	var made := MultiMesh.new()
	made.transform_format = MultiMesh.TRANSFORM_3D
	made.use_colors = true
	made.use_custom_data = true
	return made


static func moved_box(place: Transform3D, box: AABB) -> AABB:
	return place * box


static func has_motion_vectors(viewport: Viewport) -> bool:
	return viewport.use_taa or viewport.scaling_3d_mode == Viewport.SCALING_3D_MODE_FSR2


static func open_air(sky: Color) -> Environment:
	var made := Environment.new()
	made.background_mode = Environment.BG_COLOR
	made.background_color = sky
	made.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	made.ambient_light_color = sky
	made.ambient_light_energy = 0.5
	return made


# For characters of a size of 1.
static func bias_shadow(sun: DirectionalLight3D) -> void:
	sun.shadow_bias = 0.04
	sun.shadow_normal_bias = 1.0
