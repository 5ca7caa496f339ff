# shellcheck shell=bash disable=SC2154
# Fetches the source of libyaml and of Godot 3, which also has Recast. A part of scripts/bindings.

# Downloads source packages into a folder. The lists of sources are its own, so the system's apt is left as it is.
download_sources() {
    local folder=$1 file
    local options=(-o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$folder/parts"
        -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder")
    mkdir -p "$folder/parts" "$folder/lists/partial"
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
        [[ ! -f $file ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$folder/parts/${file##*/}"
    done
    quietly apt-get "${options[@]}" update || true
    (cd "$folder" && quietly apt-get "${options[@]}" source --download-only "${@:2}")
}

fetch_sources() {
    [[ ! -f $sources/libyaml/include/yaml.h || ! -d $sources/godot/thirdparty/recastnavigation ]] || return 0
    if ! has program apt-get; then
        say "unpack the source of libyaml 0.2.5 in $sources/libyaml and of Godot 3 in $sources/godot, then try again"
        exit 2
    fi
    say "fetching the source packages libyaml and godot into .cache/sources"
    download_sources "$sources/apt" libyaml godot
    mkdir -p "$sources/libyaml" "$sources/godot"
    tar -xf "$sources"/apt/libyaml_*.orig.tar.?z -C "$sources/libyaml" --strip-components=1
    tar -xf "$sources"/apt/godot_*.orig.tar.?z -C "$sources/godot" --strip-components=1 \
        --wildcards '*/modules/gdnative' '*/thirdparty/recastnavigation'
    rm -r "$sources/apt"
}

# Writes the licences of all that is in a native library.
write_licences() {
    {
        cat LICENSE
        printf '\n\nlibyaml\n\n' && cat "$sources/libyaml/License"
        printf '\n\nRecast\n\n' && cat "$sources/godot/thirdparty/recastnavigation/License.txt"
    } >"$1"
}
