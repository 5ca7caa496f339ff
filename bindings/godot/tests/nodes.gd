extends "suite.gd"


func test_godots_physics_blocks_sight() -> void:
	open()
	var wall := box(world, Vector3(0, 1, -3), Vector3(6, 4, 0.5))
	var sensor := sensor_of(spawn("sentry", Vector3(), Spatial.new()))
	var thief := spawn("thief", Vector3(0, 0, -6))
	listen(sensor, ["sighted", "lost_sight"])
	yield(frames(20), "completed")
	check([[], 0.0, true], [signals, sensor.meter(thief), sensor.contains(Vector3(0, 1, -6))])
	wall.translation.x = 50
	yield(frames(20), "completed")
	check(1.0, sensor.meter(thief))
	wall.translation.x = 0
	yield(frames(20), "completed")
	check(true, signals == [[thief, "sighted"], [thief, "lost_sight"]])
	check([], refusals)


func test_a_sensor_aims_the_senses_of_its_bone() -> void:
	open()
	var sensor := sensor_of(spawn("camera", Vector3(), Spatial.new()), "lens")
	sensor.translation = Vector3(2, 1, 0)
	var thief := spawn("thief", Vector3(8, 0, 0))
	listen(sensor, ["sighted"])
	yield(frames(20), "completed")
	check([[], true, false], [signals, sensor.contains(Vector3(2, 1, -2)), sensor.contains(Vector3(-2, 1, -2))])
	sensor.look_at(Vector3(8, 1, 0), Vector3.UP)
	yield(frames(20), "completed")
	check(true, signals == [[thief, "sighted"]])


func test_a_body_walks_round_a_wall_of_the_scene() -> void:
	open(WitsWorld.new(), "res://hello.yaml")
	var level := Spatial.new()
	world.add_child(level)
	var _floor := box(level, Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	var _wall := box(level, Vector3(6, 1.5, 0), Vector3(1, 3, 6))
	check(true, world.add_ground(level) != 0)
	var guard := spawn("guard", Vector3(0, 0.3, 0))
	var widest := 0.0
	for _i in 400:
		yield(get_tree(), "physics_frame")
		widest = max(widest, abs(guard.global_transform.origin.z))
		if guard.global_transform.origin.x > 11:
			break
	check([true, true, true], [guard.global_transform.origin.x > 11, widest > 3, abs(guard.global_transform.origin.y) < 0.1])
	check([true, []], [-guard.global_transform.basis.z.x > 0.5, refusals])


func test_values_events_actions_and_stimuli() -> void:
	open()
	var sentry := spawn("sentry", Vector3(), Spatial.new())
	listen(sentry, ["action_started", "action_aborted"])
	check([OK, 40.0], [sentry.set_value("health", 40), sentry.get_value("health")])
	yield(frames(2), "completed")
	check(OK, sentry.send_event("alarm"))
	yield(frames(2), "completed")
	var ticket: int = signals[0][2]
	check(OK, sentry.set_asleep(true))
	yield(frames(2), "completed")
	check([["wave", {}, ticket, "action_started"], ["wave", ticket, "action_aborted"]], signals)
	check([Wits.Result.ERROR_GONE, OK], [sentry.finish_action(ticket), sentry.set_asleep(false)])
	signals.clear()
	listen(sensor_of(sentry), ["noticed"])
	check(true, world.emit_stimulus("clatter", Vector3(3, 0, 3)) != 0)
	yield(frames(3), "completed")
	check([["clatter", Vector3(3, 0, 3), "noticed"]], signals)
	check([OK, 40.0, []], [world.reload(), sentry.get_value("health"), refusals])


func test_a_pack_file_and_a_fixture() -> void:
	var file := File.new()
	var c: Reference = preload("res://addons/wits/native.gdns").new()
	var path := ProjectSettings.globalize_path("res://tests/game.yaml")
	check(OK, file.open("res://tests/game.pack", File.WRITE))
	file.store_buffer(preload("res://addons/wits/packs.gd")._cook(c, path, "include: ../hello.yaml", {}))
	file.close()
	open(WitsWorld.new(), "res://tests/game.pack")
	var guard := spawn("guard", Vector3(), Spatial.new())
	var thief := spawn("thief", Vector3(0, 0, -6))
	var cart := world.add_fixture({position = Vector3(0, 0, -3), half_size = Vector3(3, 3, 0.5)})
	yield(frames(20), "completed")
	check([null, OK], [guard.get_value("target"), world.switch_fixture(cart, false)])
	yield(frames(20), "completed")
	check([true, OK], [guard.get_value("target") == thief, world.remove(cart)])
