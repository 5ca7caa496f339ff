# Owns a C world and its pack, and refuses the calls that they could not survive.
extends Reference

signal failed(result, message)

const Api = preload("wits.gd")
const Packs = preload("packs.gd")

var c: Reference = preload("native.gdns").new()
var world := 0
var pack := 0
var busy := false


# `settings` are fields of wits_world_def.
func open(path: String, settings: Dictionary) -> int:
	var result := close()
	if result != OK:
		return result
	var error := {}
	var def := defaults("wits_world_defaults", "wits_world_def", settings)
	pack = Packs.open(c, path, error)
	def.pack = pack
	var made = c.wits_world_create(def, error) if pack else 0
	if made:
		world = made
		return OK
	result = close()
	return fail(error.get("result", Api.Result.ERROR_ARGUMENT), error.get("message", "a setting is out of range"))


func reload(path: String) -> int:
	var error := {}
	var spare: int = Packs.open(c, path, error)
	if not spare:
		return fail(error.result, error.message)
	var result := change("wits_reload", [spare])
	c.wits_pack_destroy(pack if result == OK else spare)
	if result == OK:
		pack = spare
	return result


func close() -> int:
	if busy:
		return refusal()
	c.wits_world_destroy(world)
	c.wits_pack_destroy(pack)
	world = 0
	pack = 0
	return OK


func _notification(what: int) -> void:
	# By now a Reference can no longer call its own methods.
	if what == NOTIFICATION_PREDELETE and c:
		c.wits_world_destroy(world)
		c.wits_pack_destroy(pack)


func fail(result: int, message: String) -> int:
	push_error("Wits: " + message)
	emit_signal("failed", result, message)
	return result


# Reports why the world can take no call now, or gives OK.
func refusal() -> int:
	if busy:
		return fail(Api.Result.ERROR_BUSY, "the world is in the middle of a step; use call_deferred")
	return OK if world else fail(Api.Result.ERROR_GONE, "the world is not open")


# Calls a function whose first parameter is the world. Null if it could not be called.
func invoke(function: String, arguments := []):
	if refusal() != OK:
		return null
	busy = true
	var returned = c.callv(function, [world] + arguments)
	busy = false
	if returned == null:
		var _result := fail(Api.Result.ERROR_ARGUMENT, "an argument of %s has the wrong type" % function)
	return returned


# For functions that change the world, and give a result.
func change(function: String, arguments := []) -> int:
	var result = refusal()
	if result == OK:
		result = invoke(function, arguments)
		if result:
			return fail_as_world()
	return Api.Result.ERROR_ARGUMENT if result == null else result


# For functions that give an entity or a handle. 0 on failure.
func make(function: String, arguments: Array) -> int:
	var made = invoke(function, arguments)
	if made == 0:
		var _result := fail_as_world()
	return made if made else 0


# For functions that fill a struct, their last parameter. Empty on failure.
func fetch(function: String, arguments: Array) -> Dictionary:
	var found := {}
	var result = invoke(function, arguments + [found])
	if result:
		result = fail(result, c.wits_result_text(result))
	return found if result == OK else {}


# For functions that list by index.
func list(function: String, arguments := []) -> Array:
	var items := []
	var item := {}
	while invoke(function, arguments + [items.size(), item]):
		items.append(item)
		item = {}
	return items


func defaults(function: String, type: String, changes: Dictionary) -> Dictionary:
	var def := {}
	c.call(function, def, c.size_of(type))
	for key in changes:
		if key != "size":
			def[key] = changes[key]
	return def


func text(name: int) -> String:
	return c.wits_pack_text(pack, name) if pack else ""


func fail_as_world() -> int:
	var error: Dictionary = c.read("wits_error", c.wits_world_error(world), 1)[0]
	return fail(error.result, error.message)
