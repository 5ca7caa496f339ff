# Opens a pack's file, or cooks YAML.

const Api = preload("wits.gd")


# The pack's address; or 0, with `result` and `message` in `error`.
static func open(c: Reference, path: String, error: Dictionary) -> int:
	var file := File.new()
	if file.open(path, File.READ) != OK:
		error.result = Api.Result.ERROR_FILE
		error.message = "cannot read '%s'" % path
		return 0
	var bytes := file.get_buffer(file.get_len())
	if path.get_extension() in ["yaml", "yml", "json"]:
		bytes = _cook(c, ProjectSettings.globalize_path(path), bytes.get_string_from_utf8(), error)
		if bytes.empty():
			return 0
	var def := {}
	c.wits_pack_defaults(def, c.size_of("wits_pack_def"))
	def.bytes = bytes
	def.byte_count = bytes.size()
	return c.wits_pack_create(def, error)


static func _cook(c: Reference, path: String, text: String, error: Dictionary) -> PoolByteArray:
	var def := {}
	c.wits_cook_defaults(def, c.size_of("wits_cook_def"))
	def.path = path
	def.text = text
	var cooked: int = c.wits_cook(def, error)
	if not cooked:
		return PoolByteArray()
	var errors := PoolStringArray()
	var fault := {}
	var index := 0
	while c.wits_cooked_diagnostic(cooked, index, fault):
		var line := "{file}:{line}:{column}: {message}".format(fault)
		if fault.is_error:
			errors.append(line)
		else:
			push_warning(line)
		index += 1
	error.result = Api.Result.ERROR_DATA
	error.message = errors.join("\n")
	var size := [0]
	var start: int = c.wits_cooked_bytes(cooked, size)
	var bytes: PoolByteArray = c.read_bytes(start, size[0] if start else 0)
	c.wits_cooked_destroy(cooked)
	return bytes
