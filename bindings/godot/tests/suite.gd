# What the suites share.
extends Node

var world: WitsWorld
var checks := 0
var faults := []
var refusals := []
var signals := []


func open(made := WitsWorld.new(), data := "res://tests/game.yaml") -> void:
	world = made
	world.data = data
	var _error := world.connect("failed", self, "_on_failed")
	add_child(world)


func spawn(archetype: String, at := Vector3(), body: Spatial = KinematicBody.new()) -> WitsAgent:
	var shape := CollisionShape.new()
	shape.shape = SphereShape.new()
	shape.shape.radius = 0.4
	shape.translation.y = 0.4
	var agent := WitsAgent.new()
	agent.archetype = archetype
	body.translation = at
	body.add_child(shape)
	body.add_child(agent)
	world.add_child(body)
	return agent


func sensor_of(agent: WitsAgent, bone := "") -> WitsSensor:
	var sensor := WitsSensor.new()
	sensor.bone = bone
	agent.add_child(sensor)
	return sensor


func box(parent: Node, middle: Vector3, size: Vector3) -> StaticBody:
	var body := StaticBody.new()
	var shape := CollisionShape.new()
	var mesh := MeshInstance.new()
	shape.shape = BoxShape.new()
	shape.shape.extents = size / 2
	# Headless Godot keeps the faces that a mesh had when it was first used.
	var cube := CubeMesh.new()
	cube.size = size
	mesh.mesh = cube
	body.translation = middle
	body.add_child(shape)
	body.add_child(mesh)
	parent.add_child(body)
	return body


func listen(source: Object, names: Array) -> void:
	for name in names:
		var _error := source.connect(name, self, "_on_signal", [name])


func frames(count: int) -> void:
	for _i in count:
		yield(get_tree(), "physics_frame")


func check(expected, actual) -> void:
	checks += 1
	if var2str(expected) != var2str(actual):
		faults.append("check %d expected %s, got %s" % [checks, expected, actual])


# The call gave this result, and reported it.
func refused(result: int, given: int) -> void:
	check([result, [result]], [given, refusals])
	refusals.clear()


func _on_failed(result: int, _message: String) -> void:
	refusals.append(result)


func _on_signal(a = null, b = null, c = null, d = null) -> void:
	var values := [a, b, c, d]
	while values.back() == null:
		values.pop_back()
	signals.append(values)
