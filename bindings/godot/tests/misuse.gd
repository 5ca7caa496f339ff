extends "suite.gd"


class Meddler:
	extends WitsWorld
	var meddling: FuncRef

	func cast_ray(_ray: Dictionary) -> float:
		if meddling:
			var once := meddling
			meddling = null
			once.call_func()
		return 1.0


var _thief: WitsAgent


func test_a_stale_id() -> void:
	open()
	var agent := spawn("sentry")
	var sensor := sensor_of(agent)
	var id := agent.entity
	world.remove_child(agent.get_parent())
	refused(Wits.Result.ERROR_GONE, agent.set_value("health", 1))
	refused(Wits.Result.ERROR_GONE, agent.finish_action(1))
	check([0.0, [Wits.Result.ERROR_GONE]], [sensor.meter(agent), refusals])
	refusals.clear()
	refused(Wits.Result.ERROR_GONE, world.simulation.change("wits_despawn", [id]))
	refused(Wits.Result.ERROR_GONE, world.remove(12345))
	world.add_child(agent.get_parent())
	check([true, OK], [agent.entity != id, agent.set_value("health", 1)])


func test_a_closed_or_freed_world() -> void:
	open()
	var agent := spawn("sentry")
	var survivor := spawn("sentry")
	check([OK, OK], [world.close(), world.close()])
	refused(Wits.Result.ERROR_GONE, world.step(0.1))
	refused(Wits.Result.ERROR_GONE, world.reload())
	refused(Wits.Result.ERROR_GONE, agent.send_event("alarm"))
	check(false, agent.is_holding("fire"))
	var body := survivor.get_parent()
	world.remove_child(body)
	world.free()
	check([Wits.Result.ERROR_GONE, null], [survivor.set_asleep(true), survivor.get_value("health")])
	body.free()


func _meddle() -> void:
	refused(Wits.Result.ERROR_BUSY, world.close())
	refused(Wits.Result.ERROR_BUSY, world.step(0.1))
	refused(Wits.Result.ERROR_BUSY, _thief.set_value("health", 1))
	_thief.get_parent().free()


func test_the_world_inside_a_callback() -> void:
	open(Meddler.new())
	world.set("meddling", funcref(self, "_meddle"))
	var _sentry := spawn("sentry", Vector3(), Spatial.new())
	_thief = spawn("thief", Vector3(0, 0, -5))
	yield(frames(20), "completed")
	check([3, 1, []], [checks, world.simulation.invoke("wits_world_get_info").entities, refusals])


func _close(_event: Dictionary) -> void:
	check(OK, world.close())


func test_closing_the_world_from_a_signal() -> void:
	open()
	var _sentry := spawn("walker")
	var _other := spawn("thief", Vector3(0, 0, -5))
	check(OK, world.connect("happened", self, "_close"))
	yield(frames(20), "completed")
	check([0, []], [world.simulation.world, refusals])


func test_nan_and_bad_arguments() -> void:
	open()
	var agent := spawn("sentry")
	refused(Wits.Result.ERROR_ARGUMENT, world.step(NAN))
	refused(Wits.Result.ERROR_ARGUMENT, agent.set_value("health", NAN))
	refused(Wits.Result.ERROR_ARGUMENT, agent.set_value("health", []))
	refused(Wits.Result.ERROR_TYPE, agent.set_value("health", "high"))
	refused(Wits.Result.ERROR_NAME, agent.set_value("helth", 1))
	check([0, 0, 0], [world.emit_stimulus("clatter", Vector3(NAN, 0, 0)), world.add_fixture({postion = Vector3()}), spawn("nobody").entity])
	check([Wits.Result.ERROR_ARGUMENT, Wits.Result.ERROR_ARGUMENT, Wits.Result.ERROR_NAME], refusals)


func test_bad_data() -> void:
	open(WitsWorld.new(), "res://absent.yaml")
	check([Wits.Result.ERROR_FILE], refusals)
	refusals.clear()
	refused(Wits.Result.ERROR_CORRUPT, world.simulation.open("res://project.godot", {}))
	refused(Wits.Result.ERROR_GONE, world.step(0.1))
