@tool
extends GLTFDocumentExtension
## Finishes the import of a GLB from Sconce, and leaves every other file alone.
##
## Each node keeps what Sconce says of it as the metadata "sconce".

const Level := preload("level.gd")
const Materials := preload("materials.gd")


func _import_preflight(state: GLTFState, _extensions: PackedStringArray) -> Error:
	if _level_data(state).get("target") != "godot":
		return ERR_SKIP
	# Extracted images would get video compression, and the materials do not use them.
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	return OK


func _import_post(state: GLTFState, root: Node) -> Error:
	var materials := Materials.new(state)
	var nodes: Array = state.json["nodes"]
	for index in range(1, nodes.size()):
		var node := state.get_scene_node(index) as Node3D
		var json: Dictionary = nodes[index]
		var data := _data_of(json)
		node.set_meta("sconce", data)
		if data["kind"] == "collision":
			if not data["solid"]:
				_replace(node, _area_of(node as ImporterMeshInstance3D))
		elif json.has("mesh"):
			var primitives: Array = state.json["meshes"][int(json["mesh"])]["primitives"]
			var sky: bool = data["kind"] == "sky"
			_replace(node, _instance_of(node as ImporterMeshInstance3D, primitives, materials, sky))
		elif data.has("sprite"):
			var cell: float = _level_data(state)["metres_per_cell"]
			_add(node, _sprite_of(data, materials, cell), root)
	for trigger: Dictionary in _level_data(state)["triggers"]:
		_add_trigger(trigger, root)
	root.set_script(Level)
	root.set_meta("sconce", _level_data(state))
	return OK


static func _data_of(json: Dictionary) -> Dictionary:
	var extras: Variant = json.get("extras")
	var data: Variant = extras.get("sconce") if extras is Dictionary else null
	return data if data is Dictionary else {}


static func _level_data(state: GLTFState) -> Dictionary:
	var nodes: Array = state.json.get("nodes", [])
	return {} if nodes.is_empty() else _data_of(nodes[0])


static func _vector_of(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


static func _add(parent: Node, child: Node, root: Node) -> void:
	parent.add_child(child, true)
	child.owner = root


static func _replace(old: Node3D, node: Node3D) -> void:
	var root := old.owner
	var inside := node.get_children()
	node.name = old.name
	node.transform = old.transform
	node.set_meta("sconce", old.get_meta("sconce"))
	old.replace_by(node)
	old.free()
	for child in inside:
		child.owner = root


## Godot makes LODs of an ImporterMeshInstance3D, and compresses its vertices. A simpler mesh would
## lose those that carry the light, so this puts a finished mesh in its place.
static func _instance_of(
	node: ImporterMeshInstance3D, primitives: Array, materials: Materials, sky: bool
) -> MeshInstance3D:
	var mesh := ArrayMesh.new()
	for surface in node.mesh.get_surface_count():
		var arrays := node.mesh.get_surface_arrays(surface)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		var index := int(primitives[surface]["material"])
		mesh.surface_set_material(surface, materials.of_surface(index, sky))
	return _unlit(mesh)


static func _unlit(mesh: Mesh) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	instance.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	return instance


static func _sprite_of(data: Dictionary, materials: Materials, cell: float) -> MeshInstance3D:
	var index := int(data["sprite"])
	var aspect := materials.texture_at(index).get_size().aspect()
	var quad := QuadMesh.new()
	quad.size = Vector2(data["scale"][0] * aspect, data["scale"][1]) * cell
	quad.center_offset = Vector3(0, quad.size.y / 2, 0)
	quad.material = materials.of_sprite(index, _vector_of(data["light"]))
	var sprite := _unlit(quad)
	sprite.name = "sprite"
	# It turns in the shader, where culling cannot follow.
	sprite.extra_cull_margin = quad.size.length()
	return sprite


## For what is felt but stops nothing, such as a death plane.
static func _area_of(node: ImporterMeshInstance3D) -> Area3D:
	var shape := CollisionShape3D.new()
	shape.shape = node.mesh.get_mesh().create_trimesh_shape()
	var area := Area3D.new()
	area.add_child(shape, true)
	return area


static func _add_trigger(data: Dictionary, root: Node) -> void:
	var area := Area3D.new()
	# By number, since Godot would read a name such as "cart_wheel" as an import hint.
	area.name = "trigger_%s_%d" % [data["kind"], data["id"]]
	area.set_meta("sconce", data)
	_add(root, area, root)
	for hull: Dictionary in data["hulls"]:
		var convex := ConvexPolygonShape3D.new()
		var points := PackedVector3Array()
		for point: Array in hull["points"]:
			points.append(_vector_of(point))
		convex.points = points
		var shape := CollisionShape3D.new()
		shape.shape = convex
		_add(area, shape, root)
