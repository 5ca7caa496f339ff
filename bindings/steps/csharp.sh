# shellcheck shell=bash disable=SC2154
# The NuGet package. A part of scripts/bindings.

# The system's dotnet if it has the SDK, or else conda-forge's. Debian has none.
find_dotnet() {
    local own=$PWD/.cache/dotnet
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    if [[ ! -x $own/lib/dotnet/dotnet ]]; then
        [[ $(dotnet --list-sdks 2>/dev/null) != *8.0.* ]] || return 0
        has program micromamba || { say "install the .NET 8 SDK or micromamba, then try again" && exit 2; }
        say "installing the .NET 8 SDK from conda-forge in .cache/dotnet"
        quietly micromamba create -y -p "$own" --override-channels -c conda-forge dotnet-sdk=8
    fi
    export DOTNET_ROOT=$own/lib/dotnet PATH=$own/lib/dotnet:$PATH
}

# Runs a verb of dotnet on one project. Its compiler also runs .NET's analyzers, with warnings as errors.
msbuild() {
    quietly dotnet "$1" "bindings/csharp/$2" -c Release --disable-build-servers \
        -p:WitsBuild="$out" -p:WitsVersion="$version" "${@:3}"
}

build_csharp() {
    find_dotnet
    build_native wits
    tool csharp "$out/api.json" "$generated/Native.g.cs"
    write_licences "$generated/LICENSES.txt"
    msbuild pack Wits -o "$out"
}

build_csharp_programs() {
    # NuGet would keep an earlier package of the same version.
    rm -rf "$out"/csharp/{packages,Hello,Tests}
    msbuild build Hello -o "$out/csharp/Hello/run"
    msbuild build Tests -o "$out/csharp/Tests/run"
}

lint_csharp() {
    build_csharp
    build_csharp_programs
}

test_csharp() {
    build_csharp_programs
    timeout 60 dotnet "$out/csharp/Hello/run/Hello.dll" | diff bindings/tests/data/hello.txt -
    timeout 120 dotnet "$out/csharp/Tests/run/Tests.dll"
}
