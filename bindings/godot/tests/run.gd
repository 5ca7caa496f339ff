# Runs each method of the suites whose name starts with test_, in a world of its own.
extends SceneTree


func _initialize() -> void:
	var counts := [0, 0]
	for script in [preload("nodes.gd"), preload("misuse.gd"), preload("low_layer.gd")]:
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			yield(self, "physics_frame")
			var suite: Node = script.new()
			root.add_child(suite)
			var running = suite.call(method.name)
			while running is GDScriptFunctionState:
				running = yield(running, "completed")
			var failed: bool = suite.checks == 0 or not suite.faults.empty()
			print("%s %s %s" % ["FAILED" if failed else "ok", method.name, suite.faults if failed else ""])
			counts[int(failed)] += 1
			suite.free()
	print("godot: %d passed, %d failed" % counts)
	quit(1 if counts[1] or not counts[0] else 0)
