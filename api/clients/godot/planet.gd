## Godot 4: attach to a Node3D. Loads a planet as plain GLB, the only kind that Godot reads.
extends Node3D

@export var server: String = "http://127.0.0.1:8080"
@export var planet_seed: String = "42"
@export var radius: float = 50.0
@export var edition: int = 1


func _ready() -> void:
	var request := HTTPRequest.new()
	# Without a thread, Godot reads one chunk a frame.
	request.use_threads = true
	add_child(request)
	request.request_completed.connect(_show_planet)
	var query := "seed=%s&radius=%s&texture=1024" % [planet_seed.uri_encode(), radius]
	if request.request("%s/v%d/planet.glb?%s" % [server, edition, query]) != OK:
		push_error("Cannot send a request to %s" % server)


func _show_planet(
	result: int, status: int, _headers: PackedStringArray, body: PackedByteArray
) -> void:
	if result != HTTPRequest.RESULT_SUCCESS or status != 200:
		push_error("planetd: result %d, status %d %s" % [result, status, body.get_string_from_utf8()])
		return
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_buffer(body, "", state) == OK:
		add_child(document.generate_scene(state))
	else:
		push_error("Cannot read the planet")
