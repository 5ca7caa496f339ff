# Tells what an agent senses, and can aim its senses: they are in the data, and follow the bone that this node poses.
class_name WitsSensor
extends Spatial

# `other` is a WitsAgent, or null for an entity that has no node.
signal sighted(other)
signal lost_sight(other)
signal detected(other)
signal entered_zone(other, zone)
signal noticed(stimulus, point)

const Api = preload("wits.gd")

# By default the parent. Set it to put this node elsewhere, such as under a BoneAttachment.
export var agent_path := NodePath("..")
# One of the archetype's `body.bones`, which takes this node's place and looks along its -Z. May be empty.
export var bone := ""

var agent: Spatial


func _ready() -> void:
	var found := get_node_or_null(agent_path)
	if not found or not found.has_signal("posing"):
		push_error("Wits: the agent_path of %s does not lead to a WitsAgent" % get_path())
		return
	agent = found
	var _error := agent.connect("happened", self, "_on_happened")
	_error = agent.connect("posing", self, "_on_posing")


# How near the agent is to detecting another, from 0 to 1.
func meter(other: Node) -> float:
	var found = agent.simulation.invoke("wits_get_meter", [agent.entity, other.entity]) if _is_sound() else null
	return found if found else 0.0


# Whether a point is in the shape of one of the agent's senses, whatever may block the view.
func contains(point: Vector3) -> bool:
	for index in agent.simulation.list("wits_get_sensor", [agent.entity]).size() if _is_sound() else 0:
		if agent.simulation.invoke("wits_sensor_contains", [agent.entity, index, point]):
			return true
	return false


func _is_sound() -> bool:
	if is_instance_valid(agent):
		return not agent.simulation.fetch("wits_get_info", [agent.entity]).empty()
	push_error("Wits: the sensor has no agent")
	return false


func _on_posing() -> void:
	if not bone or not is_inside_tree():
		return
	# A body faces +Z in Wits, and -Z in Godot.
	var body := agent.global_transform.orthonormalized() * Transform(Basis(Vector3.UP, PI))
	var local := body.inverse() * global_transform
	agent.simulation.change("wits_set_bone", [agent.entity, bone, local.origin, -local.basis.z, local.basis.y])


func _on_happened(event: Dictionary) -> void:
	match event.type:
		Api.EventType.SIGHTED:
			emit_signal("sighted", event.other)
		Api.EventType.LOST_SIGHT:
			emit_signal("lost_sight", event.other)
		Api.EventType.DETECTED:
			emit_signal("detected", event.other)
		Api.EventType.ENTERED:
			emit_signal("entered_zone", event.other, event.name)
		Api.EventType.NOTICED:
			emit_signal("noticed", event.name, event.value)
