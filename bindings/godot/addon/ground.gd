# Bakes the meshes under a node into a tile of navmesh.


# The tile's handle, or 0 on failure. `walker` has fields of wits_walker.
static func add(simulation: Reference, node: Node, archetype: String, walker: Dictionary) -> int:
	var c: Reference = simulation.c
	var corners := []
	_gather(node, corners)
	var def: Dictionary = simulation.defaults("wits_bake_defaults", "wits_bake_def", {})
	for key in walker:
		def.walker[key] = walker[key]
	# warning-ignore:integer_division
	def.triangles = {vertices = corners, indices = range(corners.size()), vertex_count = corners.size(), triangle_count = corners.size() / 3}
	var error := {result = simulation.Api.Result.ERROR_ARGUMENT, message = "a walker has a radius, a height, a step and a slope"}
	var baked = c.wits_bake(def, error)
	if not baked:
		simulation.fail(error.result, error.message)
		return 0
	var tile := {archetype = archetype if archetype else null, polygons = c.wits_baked_polygons(baked)}
	var handle: int = simulation.make("wits_add_tile", [simulation.defaults("wits_tile_defaults", "wits_tile", tile)])
	c.wits_baked_destroy(baked)
	return handle


static func _gather(node: Node, corners: Array) -> void:
	if node is MeshInstance and node.mesh:
		var faces: PoolVector3Array = node.mesh.get_faces()
		# Godot's front faces are clockwise, unless they are mirrored.
		if node.global_transform.basis.determinant() > 0:
			faces.invert()
		for corner in faces:
			corners.append(node.global_transform.xform(corner))
	for child in node.get_children():
		_gather(child, corners)
