# Makes its parent an entity of the WitsWorld above it. Put it at the body's feet, facing -Z.
class_name WitsAgent
extends Spatial

# Each of this agent's events.
signal happened(event)
# The brain asks for one of the game's actions. Answer with finish_action(), unless the ticket is 0.
signal action_started(action, arguments, ticket)
signal action_aborted(action, ticket)
# Just before a step, for whatever poses its bones.
signal posing

const Api = preload("wits.gd")
const Simulation = preload("simulation.gd")
const Values = preload("values.gd")

export var archetype := ""
export var rank := ""
# Whether a brain moves the parent, if that is a KinematicBody. If off, read `input` and move it yourself.
export var drive := true
# Degrees a second.
export var turn_speed := 720.0
export var gravity := 9.81

# 0 while it is not in a world.
var entity := 0
# The last step's wits_input.
var input := {}
# Until it enters a world this is a closed one, which refuses every call.
var simulation: Reference = Simulation.new()

var _agents := {}
var _info := {}
var _last_position := Vector3()
var _velocity := Vector3()
var _seconds := 0.0
var _fall := 0.0


func _enter_tree() -> void:
	var world := get_parent()
	while world and not world.has_method("cast_ray"):
		world = world.get_parent()
	if not world:
		simulation.fail(Api.Result.ERROR_ARGUMENT, "%s is not below a WitsWorld" % get_path())
		return
	simulation = world.simulation
	_agents = world.agents
	_last_position = global_transform.origin
	_seconds = 0.0
	entity = simulation.make("wits_spawn", [archetype, _pose()])
	if not entity:
		return
	_agents[entity] = self
	_info = simulation.fetch("wits_get_info", [entity])
	if rank:
		simulation.change("wits_set_rank", [entity, rank])


func _exit_tree() -> void:
	if _agents.erase(entity):
		if simulation.busy:
			simulation.call_deferred("invoke", "wits_despawn", [entity])
		else:
			simulation.invoke("wits_despawn", [entity])
	entity = 0


# Writes a fact, a parameter or a blackboard key.
func set_value(key: String, value) -> int:
	var present: Dictionary = simulation.fetch("wits_get_value", [entity, key]) if _is_vague(value) else {}
	return simulation.change("wits_set_value", [entity, key, Values.lower(simulation.c, value, present.get("type", Api.Type.NONE))])


# Reads one of those, or a built-in fact such as "target".
func get_value(key: String):
	return Values.lift(simulation, _agents, simulation.fetch("wits_get_value", [entity, key]))


# A Vector3 is sent as a place.
func send_event(event: String, value = null) -> int:
	return simulation.change("wits_send_event", [entity, event, null if value == null else Values.lower(simulation.c, value)])


# Gives ERROR_GONE, and reports nothing, if the action was aborted first.
func finish_action(ticket: int, succeeded := true) -> int:
	var result = simulation.invoke("wits_finish_action", [entity, ticket, succeeded])
	if result == null:
		return Api.Result.ERROR_BUSY if simulation.busy else Api.Result.ERROR_GONE
	if result == OK or (result == Api.Result.ERROR_GONE and simulation.invoke("wits_exists", [entity])):
		return result
	return simulation.fail_as_world()


func set_asleep(asleep: bool) -> int:
	return simulation.change("wits_set_asleep", [entity, asleep])


func is_holding(button: String) -> bool:
	return simulation.pack != 0 and input.get("buttons", 0) & simulation.c.wits_pack_button(simulation.pack, button) != 0


# The rest is called by the world.


func tell_world() -> void:
	if _seconds > 0:
		_velocity = (global_transform.origin - _last_position) / _seconds
	_last_position = global_transform.origin
	simulation.change("wits_set_pose", [entity, _pose()])
	emit_signal("posing")


func receive(event: Dictionary) -> void:
	if event.type == Api.EventType.REMOVED and _agents.erase(entity):
		entity = 0
	emit_signal("happened", event)
	if event.type == Api.EventType.ACTION_STARTED:
		emit_signal("action_started", event.name, event.arguments, event.ticket)
	elif event.type == Api.EventType.ACTION_ABORTED:
		emit_signal("action_aborted", event.name, event.ticket)


func obey(seconds: float) -> void:
	_seconds = seconds
	if not _info.has_brain:
		return
	input = simulation.fetch("wits_get_input", [entity])
	var body := get_parent() as KinematicBody
	if not (drive and body and input):
		return
	var walks: bool = _info.medium == Api.Medium.LAND
	_fall = gravity * seconds + (0.0 if body.is_on_floor() else _fall) if walks else 0.0
	var _slid := body.move_and_slide(input.move * input.speed + Vector3.DOWN * _fall, Vector3.UP, true)
	if input.look.x != 0 or input.look.z != 0:
		var forward := -global_transform.basis.z
		var turn := wrapf(atan2(input.look.x, input.look.z) - atan2(forward.x, forward.z), -PI, PI)
		var most := deg2rad(turn_speed) * seconds
		body.global_rotate(Vector3.UP, clamp(turn, -most, most))


func _pose() -> Dictionary:
	return {position = global_transform.origin, forward = -global_transform.basis.z, velocity = _velocity}


# Whether only the key's type can tell what the value stands for.
static func _is_vague(value) -> bool:
	return typeof(value) in [TYPE_VECTOR3, TYPE_NIL]
