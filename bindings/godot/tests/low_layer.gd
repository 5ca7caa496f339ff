extends "suite.gd"

var c: Reference = preload("res://addons/wits/native.gdns").new()
var _aborted := 0


func test_structs_arrays_and_bytes_pass_both_ways() -> void:
	open()
	var simulation := world.simulation
	check([Wits.VERSION, 40], [c.wits_version(), c.size_of("wits_pose")])
	var search: int = c.wits_search_create(simulation.defaults("wits_search_defaults", "wits_search_def", {mesh = c.wits_pack_navmesh(simulation.pack, "walker")}), null)
	c.wits_search_begin(search, Vector3(0, 0, 5), Vector3(0, 0, 15))
	check(Wits.PathStatus.FOUND, c.wits_search_advance(search, null))
	var points := []
	points.resize(c.wits_search_points(search, null, 0))
	c.wits_search_points(search, points, points.size())
	c.wits_search_destroy(search)
	check([true, 15.0], [points.size() >= 4, points.back().z])

	var size := [0]
	var save := PoolByteArray()
	c.wits_save(simulation.world, null, 0, size)
	save.resize(size[0])
	var holder := [save]
	var before: int = c.wits_hash(simulation.world)
	check([OK, OK], [c.wits_save(simulation.world, holder, size[0], size), c.wits_step(simulation.world, 1)])
	check([OK, before], [c.wits_load(simulation.world, holder[0], size[0]), c.wits_hash(simulation.world)])


func _on_read(_call: int, value: int) -> void:
	c.write("wits_payload", value, {number = 1})


func _on_start(call: int) -> int:
	c.wits_call_hold(call, "fire")
	return Wits.Status.RUNNING


func _on_abort(call: int) -> void:
	_aborted = c.wits_call_entity(call)


func test_callbacks_reach_an_object() -> void:
	open()
	var simulation := world.simulation
	check(OK, simulation.change("wits_bind_fact", [simulation.defaults("wits_fact_defaults", "wits_fact_def", {name = "danger", read = true, user = self})]))
	check(OK, simulation.change("wits_bind_action", [simulation.defaults("wits_action_defaults", "wits_action_def", {name = "charge", start = true, abort = true, user = self})]))
	var gunner := spawn("gunner", Vector3(), Spatial.new())
	var id := gunner.entity
	yield(frames(3), "completed")
	check(true, gunner.is_holding("fire"))
	gunner.get_parent().free()
	check(id, _aborted)


func test_wrong_arguments_give_null() -> void:
	check([null, null, null, null], [c.wits_name_of(), c.wits_name_of(3), c.wits_result_text(1 << 40), c.wits_spawn([1], "a", null)])
	check([null, null, null], [c.size_of("wits_nothing"), c.read("wits_pose", 0, 1), c.read_bytes(0, -1)])
