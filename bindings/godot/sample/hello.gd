# samples/hello.c in Godot: a guard patrols, sees a thief and arrests him.
extends Label

var _time := 0.0


func _physics_process(delta: float) -> void:
	_time += delta
	var thief := get_node_or_null("../Thief") as KinematicBody
	if thief:
		var _slid := thief.move_and_slide(Vector3.FORWARD)
	if _time > 10:
		get_tree().quit()


func _on_guard_event(event: Dictionary) -> void:
	if event.type == Wits.EventType.BRANCH_STARTED:
		_say("guard " + event.text)


func _on_guard_sighted(other: WitsAgent) -> void:
	_say("guard sees " + other.archetype)


# Our own action. The brain waits for the ticket's answer, which could also come many frames later.
func _on_guard_action(action: String, arguments: Dictionary, ticket: int) -> void:
	if action == "arrest":
		_say('"You are under arrest!"')
		arguments.who.get_parent().queue_free()
		var _result: int = $"../Guard/Agent".finish_action(ticket)


func _say(words: String) -> void:
	var line := "%.1f s  %s" % [_time, words]
	print(line)
	text += line + "\n"
