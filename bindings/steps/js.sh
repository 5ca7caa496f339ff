# shellcheck shell=bash disable=SC2154
# The npm package and the playground. A part of scripts/bindings.

generate_js() {
    install_node_packages
    tool typescript "$out/api.json" bindings/js/src/generated/api.ts
}

build_wasm() {
    require "emscripten program emcc"
    # Debian's Emscripten looks for its own modules there, which a Node from elsewhere would not do.
    local -x NODE_PATH=/usr/share/nodejs
    tool wasm-exports "$out/api.json" "$generated/exports.json"
    configure_native wasm emcmake
    quietly cmake --build "$out/wasm" -j "$jobs"
}

build_js() {
    local package=$out/js/package
    generate_js
    build_wasm
    rm -rf "$out/js"
    bindings/node_modules/.bin/tsc -p bindings/js/tsconfig.package.json --outDir "$package"
    cp "$out/wasm/wits.js" "$package/glue.js"
    cp "$out/wasm/wits.wasm" bindings/js/src/glue.d.ts "$package"
    cp docs/bindings-js.md "$package/README.md"
    write_licences "$package/LICENSE"
    sed "s/\"0.0.0\"/\"$version\"/" bindings/js/package.json >"$package/package.json"
    quietly npm pack "$package" --pack-destination "$out"
    build_playground
}

# It is built as a user's game would be, in a project that has installed the package.
build_playground() {
    local project=$out/js/project
    mkdir -p "$project" "$out/playground"
    echo '{"type": "module"}' >"$project/package.json"
    (cd "$project" && quietly npm install --offline --no-audit "$out/wits-ai-$version.tgz")
    cp -r bindings/playground "$project"
    cp bindings/playground/index.html "$out/playground"
    # The page gives load() its bytes, so the address from import.meta is never needed.
    esbuild "$project/playground/main.ts" --bundle --minify --loader:.wasm=binary --loader:.yaml=text \
        --log-level=error --outfile="$out/playground/playground.js"
}

test_js() {
    local project=$out/js/project
    require "chromium program chromium"
    cp bindings/js/samples/hello.ts bindings/tests/js.test.mjs "$project"
    (cd "$project" && "$OLDPWD/bindings/node_modules/.bin/tsc" hello.ts --strict --module nodenext --target es2022 \
        --types node --typeRoots "$OLDPWD/bindings/node_modules/@types")
    timeout 60 node "$project/hello.js" | diff bindings/tests/data/hello.txt -
    timeout 240 node --test "$project/js.test.mjs" bindings/tests/browser.test.mjs
}
