# Between GDScript's values and wits_value. A name is its text, a place is a Vector3, and an entity is its agent.

const Api = preload("wits.gd")


# `type` is the Wits.Type that is wanted, if that is known. Null for a value that has no counterpart.
static func lower(c: Reference, value, type := Api.Type.NONE):
	match typeof(value):
		TYPE_BOOL:
			return c.wits_bool_value(value)
		TYPE_INT, TYPE_REAL:
			return c.wits_number_value(value)
		TYPE_STRING:
			return c.wits_name_value(value)
		TYPE_VECTOR3:
			return c.wits_vector_value(value) if type == Api.Type.VECTOR else c.wits_place_value(value, 0)
		TYPE_OBJECT:
			return c.wits_entity_value(value.entity) if is_instance_valid(value) and "entity" in value else null
		TYPE_NIL:
			return c.wits_place_value(Vector3(), Api.NOWHERE) if type == Api.Type.PLACE else c.wits_entity_value(0)
	return null


# `agents` are by their entities.
static func lift(simulation: Reference, agents: Dictionary, value: Dictionary):
	var payload: Dictionary = value.get("as", {})
	match value.get("type"):
		Api.Type.BOOL:
			return payload.number != 0
		Api.Type.NUMBER:
			return payload.number
		Api.Type.VECTOR:
			return payload.vector
		Api.Type.PLACE:
			return null if payload.place.frame == Api.NOWHERE else payload.place.point
		Api.Type.ENTITY:
			return agents.get(payload.entity)
		Api.Type.NAME:
			return simulation.text(payload.name)
	return null
