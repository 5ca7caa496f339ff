# shellcheck shell=bash disable=SC2154
# The addon for Godot 3, inside its sample project. A part of scripts/bindings.

build_godot() {
    local addon=$out/godot/addons/wits
    build_native wits_godot
    rm -rf "$out/godot"
    mkdir -p "$addon"
    cp bindings/godot/addon/* "$out/native/libwits_godot.so" "$addon"
    tool godot-constants "$out/api.json" "$addon/wits.gd"
    write_licences "$addon/LICENSES.txt"
    cp bindings/godot/sample/* samples/hello.yaml "$out/godot"
}

# Runs the project with no display, as fast as it can, and leaves what it prints in $log. Godot goes on after an error
# in a script, so those are looked for.
run_godot() {
    local -x HOME=$out/godot-home
    mkdir -p "$HOME"
    if ! timeout 60 godot3-server --path "$out/godot-test" --language en --fixed-fps 30 "$@" \
        >"$log" 2>&1 </dev/null || grep -q 'SCRIPT ERROR\|leaked\|still in use' "$log"; then
        head -n 200 "$log" >&2
        return 1
    fi
}

# A copy of the project, with the tests in it.
prepare_godot() {
    require "godot3-server program godot3-server"
    rm -rf "$out/godot-test"
    cp -r "$out/godot" "$out/godot-test"
    cp -r bindings/godot/tests "$out/godot-test"
    cp bindings/tests/data/game.yaml "$out/godot-test/tests"
}

# Godot's parser checks the types. It has no linter of its own.
lint_godot() {
    local log=$out/godot.log script
    build_godot
    prepare_godot
    for script in "$out"/godot-test/{.,addons/wits,tests}/*.gd; do
        run_godot --check-only --script "$script"
    done
}

test_godot() {
    local log=$out/godot.log
    prepare_godot
    run_godot
    # Godot's bodies move a little differently from the C sample's, so the times are left out.
    diff <(sed 's/^[0-9.]* s  //; s/#1 at.*//' bindings/tests/data/hello.txt) \
        <(sed -n 's/^[0-9.]* s  //p; /^ERROR.*[Ww]its/p' "$log")
    run_godot --script res://tests/run.gd
    grep '^godot: [0-9]* passed, 0 failed' "$log"
}
