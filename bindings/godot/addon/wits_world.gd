# Steps the WitsAgents below it, and answers their rays with Godot's physics.
class_name WitsWorld
extends Spatial

# Each event of a step; docs/bindings-godot.md lists its keys.
signal happened(event)
# A call was refused. `result` is a Wits.Result.
signal failed(result, message)

const Api = preload("wits.gd")
const Ground = preload("ground.gd")
const Simulation = preload("simulation.gd")
const Values = preload("values.gd")

# YAML, or a pack from `wits cook`.
export(String, FILE, "*.yaml,*.pack") var data := ""
export var world_seed := 1
# Its meshes are baked for walking on, when the world is ready.
export var ground: NodePath
# If off, the level in the data answers rays.
export var physics_rays := true
export(int, LAYERS_3D_PHYSICS) var ray_mask := 1
# If off, call step() from your own _physics_process.
export var auto_step := true

var simulation := Simulation.new()
# The WitsAgents, by their entities.
var agents := {}

var _room := PoolByteArray()


func _init() -> void:
	_room.resize(500)
	var _error := simulation.connect("failed", self, "_on_failed")


func _enter_tree() -> void:
	if not simulation.world:
		var _result: int = simulation.open(data, {"seed": world_seed, "log": true, log_user = self, cast_rays = physics_rays, rays_user = self})


func _ready() -> void:
	if simulation.world and not ground.is_empty():
		var _tile := add_ground(get_node(ground))


func _physics_process(delta: float) -> void:
	if auto_step and simulation.world:
		var _result := step(delta)


func step(seconds: float) -> int:
	var result: int = simulation.refusal()
	if result != OK:
		return result
	# Any signal's handler may remove agents, or close the world.
	for entity in agents.keys():
		if entity in agents:
			agents[entity].tell_world()
	result = simulation.change("wits_step", [seconds])
	if result != OK:
		return result
	for event in _events():
		_deliver(event)
	for entity in agents.keys():
		if entity in agents:
			agents[entity].obey(seconds)
	return OK


# Frees the simulation now, as freeing the node would. Every later call fails.
func close() -> int:
	var result: int = simulation.close()
	if result == OK:
		agents.clear()
	return result


# Takes up changes to the data while the game runs.
func reload() -> int:
	return simulation.reload(data)


# Bakes the meshes under a node for one archetype or for all. `walker` may have a radius, a height, a step and a slope.
func add_ground(node: Node, archetype := "", walker := {}) -> int:
	return Ground.add(simulation, node, archetype, walker)


# `fields` are those of wits_fixture. 0 on failure.
func add_fixture(fields: Dictionary) -> int:
	return simulation.make("wits_add_fixture", [simulation.defaults("wits_fixture_defaults", "wits_fixture", fields)])


func switch_fixture(handle: int, active: bool) -> int:
	return simulation.change("wits_switch_fixture", [handle, active])


# Takes away ground, a fixture or a stimulus.
func remove(handle: int) -> int:
	return simulation.change("wits_remove", [handle])


# Makes a stimulus at a point. `source` is the WitsAgent that caused it, if any. 0 on failure.
func emit_stimulus(kind: String, point: Vector3, source: Node = null) -> int:
	var fields := {kind = kind, place = {point = point}, source = source.entity if source else 0}
	return simulation.make("wits_emit_stimulus", [simulation.defaults("wits_stimulus_defaults", "wits_stimulus", fields)])


# The share of the way to the first hit, or 1 for none. Override it for glass, water and the like.
func cast_ray(ray: Dictionary) -> float:
	var ignored := []
	for entity in [ray.observer, ray.target]:
		if entity in agents and agents[entity].get_parent() is CollisionObject:
			ignored.append(agents[entity].get_parent())
	var hit := get_world().direct_space_state.intersect_ray(ray.from, ray.to, ignored, ray_mask)
	return min(ray.from.distance_to(hit.position) / ray.from.distance_to(ray.to), 1.0) if hit else 1.0


func _on_cast_rays(address: int, count: int) -> void:
	var c: Reference = simulation.c
	var size: int = c.size_of("wits_ray")
	for ray in c.read("wits_ray", address, count):
		c.write("wits_ray", address, {fraction = cast_ray(ray)})
		address += size


func _on_log(message: String) -> void:
	push_warning("Wits: " + message)


func _on_failed(result: int, message: String) -> void:
	emit_signal("failed", result, message)


# An action's arguments, which C lists after its start, are folded into that.
func _events() -> Array:
	var events := []
	for raw in simulation.list("wits_get_event"):
		var event := _event_of(raw)
		if event.type == Api.EventType.ACTION_ARGUMENT and events:
			events.back().arguments[event.name] = event.value
		else:
			events.append(event)
	return events


func _event_of(raw: Dictionary) -> Dictionary:
	return {
		type = raw.type,
		reason = raw.reason,
		ticket = raw.ticket,
		entity = raw.entity,
		agent = agents.get(raw.entity),
		other = agents.get(raw.other),
		name = simulation.text(raw.name),
		value = Values.lift(simulation, agents, raw.value),
		arguments = {},
		text = simulation.invoke("wits_describe_event", [raw, _room, _room.size()]),
	}


func _deliver(event: Dictionary) -> void:
	# An earlier event's handler may have freed an agent.
	for members in [event, event.arguments]:
		for key in members:
			if typeof(members[key]) == TYPE_OBJECT and not is_instance_valid(members[key]):
				members[key] = null
	emit_signal("happened", event)
	if event.entity in agents:
		agents[event.entity].receive(event)
