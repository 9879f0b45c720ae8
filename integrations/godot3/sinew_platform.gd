# What Godot 3 does in its own way.
extends Reference


# No bytes, for a file that cannot be read.
static func read(path: String) -> PoolByteArray:
	var file := File.new()
	if file.open(path, File.READ) != OK:
		return PoolByteArray()
	return file.get_buffer(file.get_len())


static func parse(json: String):
	return JSON.parse(json).result


static func bytes(floats: PoolRealArray) -> PoolByteArray:
	# After a type and a count.
	return var2bytes(floats).subarray(8, -1)


static func image(width: int, height: int, format: int, texels: PoolByteArray) -> Image:
	var made := Image.new()
	made.create_from_data(width, height, false, format, texels)
	return made


# It reuses `texture`, unless that is null.
static func data_texture(texels: Image, texture = null) -> ImageTexture:
	if texture != null:
		texture.set_data(texels)
		return texture
	var made := ImageTexture.new()
	made.create_from_image(texels, 0)
	return made


static func data_array(layers: Array) -> TextureArray:
	var made := TextureArray.new()
	made.create(layers[0].get_width(), layers[0].get_height(), layers.size(), layers[0].get_format(), 0)
	for layer in range(layers.size()):
		made.set_layer_data(layers[layer], layer)
	return made


static func picture(texels: Image, sampler: Dictionary) -> ImageTexture:
	var flags := Texture.FLAG_MIPMAPS
	flags |= Texture.FLAG_REPEAT if sampler.repeats else 0
	flags |= Texture.FLAG_FILTER if sampler.filters else 0
	# Only RGB and RGBA textures are decoded from sRGB.
	texels.convert(Image.FORMAT_RGBA8)
	var made := ImageTexture.new()
	made.create_from_image(texels, flags)
	return made


# Here a texture carries its own sampler.
static func hint_sampler(code: String, _map: String, _sampler: Dictionary) -> String:
	return code


static func to_srgb(linear: Color) -> Color:
	var color := linear
	for i in range(3):
		color[i] = 12.92 * linear[i] if linear[i] < 0.0031308 else 1.055 * pow(linear[i], 1.0 / 2.4) - 0.055
	return color


# Without compression, which would round the positions to half floats.
static func add_surface(mesh: ArrayMesh, primitive: int, arrays: Array) -> void:
	mesh.add_surface_from_arrays(primitive, arrays, [], 0)


static func new_multimesh() -> MultiMesh:
	var made := MultiMesh.new()
	made.transform_format = MultiMesh.TRANSFORM_3D
	made.color_format = MultiMesh.COLOR_8BIT
	made.custom_data_format = MultiMesh.CUSTOM_DATA_8BIT
	return made


static func moved_box(place: Transform, box: AABB) -> AABB:
	return place.xform(box)


static func has_motion_vectors(_viewport: Viewport) -> bool:
	return false


static func open_air(sky: Color) -> Environment:
	var made := Environment.new()
	made.background_mode = Environment.BG_COLOR_SKY
	made.background_sky = ProceduralSky.new()
	made.background_color = sky
	made.ambient_light_color = sky
	made.ambient_light_energy = 0.5
	made.ambient_light_sky_contribution = 0.2
	return made


# For characters of a size of 1.
static func bias_shadow(sun: DirectionalLight) -> void:
	sun.shadow_bias = 0.04
	sun.directional_shadow_normal_bias = 0.05
