@tool
extends RefCounted
## Makes the materials of one file. They shade as Sconce does: see surface.gdshaderinc.

const NEAREST := 9728
const CLAMP := 33071
const MIRROR := 33648
const SPRITE_SAMPLER := {"magFilter": NEAREST, "wrapS": CLAMP, "wrapT": CLAMP}

var _json: Dictionary
var _buffer: PackedByteArray
var _shaders := {}
var _textures := {}
var _materials := {}


func _init(state: GLTFState) -> void:
	_json = state.json
	_buffer = state.glb_data


## By an index into the file's textures.
func texture_at(index: int) -> ImageTexture:
	var source := int(_json["textures"][index]["source"])
	if not _textures.has(source):
		var view: Dictionary = _json["bufferViews"][int(_json["images"][source]["bufferView"])]
		var start := int(view["byteOffset"])
		var image := Image.new()
		image.load_png_from_buffer(_buffer.slice(start, start + int(view["byteLength"])))
		image.convert(Image.FORMAT_RGBA8)
		image.generate_mipmaps()
		_textures[source] = ImageTexture.create_from_image(image)
	return _textures[source]


## By an index into the file's materials.
func of_surface(index: int, sky: bool) -> ShaderMaterial:
	var key := [index, sky]
	if not _materials.has(key):
		_materials[key] = _new_surface(_json["materials"][index], sky)
	return _materials[key]


func of_sprite(texture: int, light: Vector3) -> ShaderMaterial:
	var material := _new_material(["SPRITE", "CUTOUT"], SPRITE_SAMPLER, true)
	material.set_shader_parameter("image", texture_at(texture))
	# Without vertex colours it is white, which the shader doubles.
	material.set_shader_parameter("tint", Vector4(light.x / 2, light.y / 2, light.z / 2, 1))
	return material


func _new_surface(json: Dictionary, sky: bool) -> ShaderMaterial:
	var pbr: Dictionary = json["pbrMetallicRoughness"]
	var data: Dictionary = json["extras"]["sconce"]
	var flip_book: Dictionary = data.get("flip_book", {})
	var texture := int(flip_book.get("texture", pbr.get("baseColorTexture", {}).get("index", -1)))
	var sampler := {}
	if texture >= 0:
		sampler = _json["samplers"][int(_json["textures"][texture]["sampler"])]
	var defines: Array = {"MASK": ["CUTOUT"], "BLEND": ["BLEND"]}.get(json.get("alphaMode"), [])
	if sky:
		defines.append("SKY")
	var material := _new_material(defines, sampler, sky or json.get("doubleSided", false))
	material.resource_name = json.get("name", "")
	# Blended faces are sorted by their middles. These lie behind all others that they overlap.
	material.render_priority = -2 if sky else (-1 if data.get("terrain_layer", false) else 0)
	var factor: Array = pbr["baseColorFactor"]
	var color := Color(factor[0], factor[1], factor[2], factor[3]).linear_to_srgb()
	var scroll: Array = data.get("scroll", [0, 0])
	material.set_shader_parameter("tint", Vector4(color.r, color.g, color.b, color.a))
	material.set_shader_parameter("cutoff", json.get("alphaCutoff", 0.5))
	material.set_shader_parameter("scroll", Vector2(scroll[0], scroll[1]))
	material.set_shader_parameter("frames", float(flip_book.get("frames", 1)))
	material.set_shader_parameter("frame_rate", float(flip_book.get("frame_rate", 0)))
	if texture >= 0:
		material.set_shader_parameter("image", texture_at(texture))
	return material


## Only fixed words go into a shader's code, and never a name from the file.
func _new_material(defines: Array, sampler: Dictionary, two_sided: bool) -> ShaderMaterial:
	var filter := "nearest" if int(sampler.get("magFilter", 0)) == NEAREST else "linear"
	# Mipmaps would thin distant leaves.
	filter += "" if defines.has("CUTOUT") else "_mipmap"
	var lines := PackedStringArray(["shader_type spatial;"])
	var culled := "disabled" if two_sided else "back"
	lines.append("render_mode unshaded, fog_disabled, cull_%s;" % culled)
	lines.append("uniform sampler2D image: hint_default_white, repeat_enable, filter_%s;" % filter)
	for word: String in defines:
		lines.append("#define " + word)
	var folder: String = get_script().resource_path.get_base_dir()
	lines.append('#include "%s"' % folder.path_join("surface.gdshaderinc"))
	var code := "\n".join(lines) + "\n"
	if not _shaders.has(code):
		var shader := Shader.new()
		shader.code = code
		_shaders[code] = shader
	var material := ShaderMaterial.new()
	material.shader = _shaders[code]
	var wraps := [int(sampler.get("wrapS", 0)), int(sampler.get("wrapT", 0))]
	material.set_shader_parameter(
		"clamped", Vector2(int(wraps[0] == CLAMP), int(wraps[1] == CLAMP))
	)
	material.set_shader_parameter(
		"mirrored", Vector2(int(wraps[0] == MIRROR), int(wraps[1] == MIRROR))
	)
	return material
