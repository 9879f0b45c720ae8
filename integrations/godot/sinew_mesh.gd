# Reads a bake's GLB file. Godot's importer would round the vertices, and may replace the UV set that
# holds their addresses.
extends RefCounted

const Platform = preload("sinew_platform.gd")

const COMPONENT_BYTES = {5121: 1, 5123: 2, 5125: 4, 5126: 4}
const COMPONENTS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
const PRIMITIVES = {0: Mesh.PRIMITIVE_POINTS, 1: Mesh.PRIMITIVE_LINES, 4: Mesh.PRIMITIVE_TRIANGLES}
const CLAMP = 33071
const NEAREST = 9728

var _gltf: Dictionary
var _stream := StreamPeerBuffer.new()
var _binary_start: int
var _textures := {}


# Returns whether the bytes are a GLB file.
func open(bytes: PackedByteArray) -> bool:
	_stream.data_array = bytes
	if bytes.size() < 20 or _stream.get_u32() != 0x46546C67:
		return false
	_stream.seek(12)
	var json_size: int = _stream.get_u32()
	_binary_start = 28 + json_size
	if _binary_start > bytes.size():
		return false
	_stream.seek(20)
	var parsed = Platform.parse(_stream.get_utf8_string(json_size))
	if parsed is Dictionary:
		_gltf = parsed
	return parsed is Dictionary


# One mesh, with a surface for each material.
func make_mesh() -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for primitive in _primitives():
		var mode: int = PRIMITIVES[int(primitive.get("mode", 4))]
		Platform.add_surface(mesh, mode, _arrays(primitive, mode))
	return mesh


# A ShaderMaterial for each surface, from the text of sinew_surface.gdshader.
func make_materials(code: String) -> Array:
	var materials := []
	var shaders := {}
	for primitive in _primitives():
		var source: Dictionary = _gltf.materials[int(primitive.material)] if primitive.has("material") else {}
		materials.append(_material(source, primitive.attributes.has("COLOR_0"), code, shaders))
	return materials


func _primitives() -> Array:
	var primitives := []
	for mesh in _gltf.meshes:
		primitives += mesh.primitives
	return primitives


func _numbers(index: int) -> Array:
	var accessor: Dictionary = _gltf.accessors[index]
	var view: Dictionary = _gltf.bufferViews[int(accessor.bufferView)]
	var type := int(accessor.componentType)
	var size: int = COMPONENT_BYTES[type]
	var components: int = COMPONENTS[accessor.type]
	var start := _binary_start + int(view.get("byteOffset", 0)) + int(accessor.get("byteOffset", 0))
	var stride := int(view.get("byteStride", size * components))
	var numbers := []
	for element in range(int(accessor.count)):
		_stream.seek(start + element * stride)
		for _component in range(components):
			if type == 5126:
				numbers.append(_stream.get_float())
			elif size == 4:
				numbers.append(_stream.get_u32())
			else:
				numbers.append(_stream.get_u16() if size == 2 else _stream.get_u8())
	return numbers


func _vectors(index: int) -> Array:
	var n := _numbers(index)
	var size: int = COMPONENTS[_gltf.accessors[index].type]
	var vectors := []
	for i in range(0, n.size(), size):
		if size == 2:
			vectors.append(Vector2(n[i], n[i + 1]))
		elif size == 3:
			vectors.append(Vector3(n[i], n[i + 1], n[i + 2]))
		else:
			vectors.append(Color(n[i], n[i + 1], n[i + 2], n[i + 3]))
	return vectors


func _arrays(primitive: Dictionary, mode: int) -> Array:
	var attributes: Dictionary = primitive.attributes
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(_vectors(int(attributes.POSITION)))
	arrays[Mesh.ARRAY_TEX_UV] = PackedVector2Array(_vectors(int(attributes.TEXCOORD_0)))
	arrays[Mesh.ARRAY_TEX_UV2] = PackedVector2Array(_vectors(int(attributes.TEXCOORD_1)))
	if attributes.has("NORMAL"):
		arrays[Mesh.ARRAY_NORMAL] = PackedVector3Array(_vectors(int(attributes.NORMAL)))
	if attributes.has("TANGENT"):
		arrays[Mesh.ARRAY_TANGENT] = PackedFloat32Array(_numbers(int(attributes.TANGENT)))
	if attributes.has("COLOR_0"):
		arrays[Mesh.ARRAY_COLOR] = PackedColorArray(_vectors(int(attributes.COLOR_0)))

	var indices: Array = range(arrays[Mesh.ARRAY_VERTEX].size())
	if primitive.has("indices"):
		indices = _numbers(int(primitive.indices))
	if mode == Mesh.PRIMITIVE_TRIANGLES:
		# Godot's front faces are clockwise.
		for i in range(0, indices.size(), 3):
			var corner: int = indices[i]
			indices[i] = indices[i + 1]
			indices[i + 1] = corner
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array(indices)
	return arrays


func _sampler(texture: Dictionary) -> Dictionary:
	var sampler: Dictionary = _gltf.samplers[int(texture.sampler)] if texture.has("sampler") else {}
	return {
		repeats = int(sampler.get("wrapS", 0)) != CLAMP or int(sampler.get("wrapT", 0)) != CLAMP,
		filters = int(sampler.get("magFilter", 0)) != NEAREST,
	}


# Null, with a warning, for an image that Godot cannot decode.
func _texture(index: int):
	if _textures.has(index):
		return _textures[index]
	var texture: Dictionary = _gltf.textures[index]
	var source = texture.get("source", _extension(texture, "EXT_texture_webp").get("source"))
	var file: Dictionary = {} if source == null else _gltf.images[int(source)]
	var loader: String = "load_%s_from_buffer" % file.get("mimeType", "").trim_prefix("image/").replace("jpeg", "jpg")
	var image := Image.new()
	_textures[index] = null
	if file.has("bufferView") and image.has_method(loader):
		var view: Dictionary = _gltf.bufferViews[int(file.bufferView)]
		_stream.seek(_binary_start + int(view.get("byteOffset", 0)))
		if image.call(loader, _stream.get_data(int(view.byteLength))[1]) == OK:
			_textures[index] = Platform.picture(image, _sampler(texture))
	if _textures[index] == null:
		push_warning("sinew: texture %d of the bake's mesh is not PNG, JPEG or WebP, and is left out" % index)
	return _textures[index]


func _extension(owner: Dictionary, key: String) -> Dictionary:
	return owner.get("extensions", {}).get(key, {})


func _values(source: Dictionary, pbr: Dictionary) -> Dictionary:
	var base: Array = pbr.get("baseColorFactor", [1, 1, 1, 1])
	var glow: Array = source.get("emissiveFactor", [0, 0, 0])
	var place := _extension(pbr.get("baseColorTexture", {}), "KHR_texture_transform")
	var offset: Array = place.get("offset", [0, 0])
	var scale: Array = place.get("scale", [1, 1])
	var turn: float = place.get("rotation", 0.0)
	return {
		base_color = Platform.to_srgb(Color(base[0], base[1], base[2], base[3])),
		emissive = Platform.to_srgb(Color(glow[0], glow[1], glow[2])),
		emissive_strength = _extension(source, "KHR_materials_emissive_strength").get("emissiveStrength", 1.0),
		metallic = pbr.get("metallicFactor", 1.0),
		roughness = pbr.get("roughnessFactor", 1.0),
		normal_scale = source.get("normalTexture", {}).get("scale", 1.0),
		occlusion_strength = source.get("occlusionTexture", {}).get("strength", 1.0),
		alpha_cutoff = source.get("alphaCutoff", 0.5),
		u_row = Vector3(cos(turn) * scale[0], sin(turn) * scale[1], offset[0]),
		v_row = Vector3(-sin(turn) * scale[0], cos(turn) * scale[1], offset[1]),
	}


func _material(source: Dictionary, has_colors: bool, code: String, shaders: Dictionary) -> ShaderMaterial:
	var pbr: Dictionary = source.get("pbrMetallicRoughness", {})
	var values := _values(source, pbr)
	var maps := {
		base_color_map = pbr.get("baseColorTexture"),
		metallic_roughness_map = pbr.get("metallicRoughnessTexture"),
		normal_map = source.get("normalTexture"),
		occlusion_map = source.get("occlusionTexture"),
		emissive_map = source.get("emissiveTexture"),
	}
	var features: Array = ["vertex_colors"] if has_colors else []
	if source.get("alphaMode") in ["MASK", "BLEND"]:
		features.append(source.alphaMode.to_lower())
	var text := code
	for map in maps:
		if maps[map] != null and _texture(int(maps[map].index)) != null:
			values[map] = _texture(int(maps[map].index))
			features.append(map)
			text = Platform.hint_sampler(text, map, _sampler(_gltf.textures[int(maps[map].index)]))
	for feature in features:
		text = text.replace("//%s: " % feature, "")

	var modes := "cull_disabled" if source.get("doubleSided", false) else "cull_back"
	if source.get("extensions", {}).has("KHR_materials_unlit"):
		modes += ", unshaded"
	text = text.replace("shader_type spatial;", "shader_type spatial;\nrender_mode %s;" % modes)
	if not shaders.has(text):
		shaders[text] = Shader.new()
		shaders[text].code = text

	var material := ShaderMaterial.new()
	material.resource_name = source.get("name", "")
	material.shader = shaders[text]
	for key in values:
		material.set_shader_parameter(key, values[key])
	return material
