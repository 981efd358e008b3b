extends Node3D
## The root of a level from Sconce. In the running game it shows the regions, fog and sky for the
## current camera. Its `data` is the level's metadata, as in NAME.level.json.

## The zone whose fog, sky and music hold from now on.
signal zone_changed(zone: Dictionary)

const DIGITS := "0123456789abcdefghijklmnopqrstuv"
const ALL_REGIONS := 0xffffffff
## In cells. A point on a floor that rounding has left a hair low is still in the cell above.
const FLOOR_SLACK := 0.001
## Of the distance to the camera's far plane.
const SKY_SHARE := 0.9

## Chooses between each zone's fog at Min and at Max.
@export_range(0.0, 1.0) var detail := 1.0
## Whether the window's background takes the fog's colour.
@export var set_clear_color := true

var data: Dictionary
var zone: Dictionary

var _fired: Dictionary
var _shown_detail := -1.0
var _regions: Array[Node3D] = []
var _skies: Array[Node3D] = []
var _materials := {}


static func vector_of(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _ready() -> void:
	data = get_meta("sconce")
	for each: Dictionary in data["zones"]:
		if each["start"] and _fired.is_empty():
			_fired = each
	for node: Node in find_children("*", "Node3D", true, false):
		var facts: Dictionary = node.get_meta("sconce", {})
		if facts.get("kind") == "region":
			_regions.append(node as Node3D)
		elif facts.get("kind") == "sky" and facts.has("id"):
			_skies.append(node as Node3D)
		if node is MeshInstance3D:
			_collect_materials((node as MeshInstance3D).mesh)


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera == null:
		return
	var eye := to_local(camera.global_position)
	var mask := mask_at(eye)
	for region in _regions:
		region.visible = (mask & (1 << int(region.get_meta("sconce")["region"]))) != 0
	var now := zone_at(eye)
	if now.is_empty():
		return
	if not is_same(now, zone) or detail != _shown_detail:
		_enter(now)
	for sky in _skies:
		sky.visible = sky.get_meta("sconce")["id"] == zone.get("sky_id") and not _has_lantern()
		var turn := Basis(Vector3.UP, -deg_to_rad(zone["sky_yaw"]))
		sky.transform = Transform3D(turn.scaled(Vector3.ONE * camera.far * SKY_SHARE), eye)


## A bit for each region that a camera draws. Points are in this node's space.
func mask_at(point: Vector3) -> int:
	var cell := _cell_of(point)
	var column := cell.x - int(data["grid"]["origin"][0])
	var row := cell.z - int(data["grid"]["origin"][1])
	if column < 0 or row < 0 or column >= data["grid"]["width"] or row >= data["grid"]["height"]:
		return ALL_REGIONS
	var rows: Array = data["regions"]["cells"]
	var digits: String = rows[row] if row < rows.size() else ""
	var region := DIGITS.findn(digits[column]) if column < digits.length() else 0
	var masks: Array = data["regions"]["masks"]
	var mask := int(masks[region]) if region < masks.size() else 0
	return mask if mask != 0 else ALL_REGIONS


## The smallest volume that holds the point, or else the zone that fired last.
func zone_at(point: Vector3) -> Dictionary:
	var smallest := _fired
	var least := INF
	var lifted: Vector3 = point + Vector3.UP * FLOOR_SLACK * data["metres_per_cell"]
	for each: Dictionary in data["zones"]:
		if not each.has("size"):
			continue
		var size := vector_of(each["size"])
		var box := AABB(vector_of(each["target"]) - Vector3(size.x, 0, size.z) / 2, size)
		if box.has_point(lifted) and box.get_volume() < least:
			smallest = each
			least = box.get_volume()
	return smallest


## Call it when the player moves onto an exit floor, or uses a door. It returns the zone that fires,
## or an empty one. If that has `moves_player`, put the player on its `target`.
func fire_at(point: Vector3) -> Dictionary:
	var cell := _cell_of(point)
	var lowest := {}
	for each: Dictionary in data["zones"]:
		var trigger := Vector3i(vector_of(each["trigger"]))
		if each["start"] or each.has("size") or trigger.x != cell.x or trigger.z != cell.z:
			continue
		var in_reach: bool = trigger.y >= cell.y + each["height_test"]
		if in_reach and (lowest.is_empty() or trigger.y < lowest["trigger"][1]):
			lowest = each
	if not lowest.is_empty():
		_fired = lowest
	return lowest


func _cell_of(point: Vector3) -> Vector3i:
	var cells: Vector3 = point / data["metres_per_cell"]
	return Vector3i((cells + Vector3.UP * FLOOR_SLACK).floor())


func _collect_materials(mesh: Mesh) -> void:
	if mesh == null:
		return
	for surface in mesh.get_surface_count():
		if mesh.surface_get_material(surface) is ShaderMaterial:
			_materials[mesh.surface_get_material(surface)] = true


func _has_lantern() -> bool:
	return zone["fog_mode"] == "lantern"


func _enter(now: Dictionary) -> void:
	var changed := not is_same(now, zone)
	zone = now
	_shown_detail = detail
	var start := lerpf(zone["fog_min"][0], zone["fog_max"][0], detail)
	var end := lerpf(zone["fog_min"][1], zone["fog_max"][1], detail)
	var by_vertex: bool = zone["fog_mode"] == "vertex"
	var by_pixel: bool = zone["fog_mode"] == "pixel" or _has_lantern()
	var ramp := Vector4(minf(start, end - 0.01), end, float(by_vertex), float(by_pixel))
	var color := Color.BLACK if _has_lantern() else Color.html(zone["fog_color"])
	for material: ShaderMaterial in _materials:
		material.set_shader_parameter("fog_ramp", ramp)
		material.set_shader_parameter("fog_shade", Vector3(color.r, color.g, color.b))
	if set_clear_color:
		RenderingServer.set_default_clear_color(color)
	if changed:
		zone_changed.emit(zone)
