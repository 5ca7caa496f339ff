name: build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        command: [test, packages, platforms]
    steps:
      - uses: actions/checkout@v4
      - run: ./dev ${{ matrix.command }}

  tools:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: macos-14, shell: bash}
          - {os: windows-2022, shell: "msys2 {0}"}
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with: {repository: recastnavigation/recastnavigation, ref: v1.6.0, path: .cache/recast}
      - uses: actions/checkout@v4
        with: {repository: nothings/stb, path: .cache/stb}
      - uses: actions/checkout@v4
        with: {repository: civetweb/civetweb, ref: v1.15, path: .cache/civetweb}
      - if: runner.os == 'macOS'
        run: brew install ninja pkgconf libyaml assimp jansson zstd
      - if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: gcc:p cmake:p ninja:p pkgconf:p libyaml:p assimp:p jansson:p expat:p zlib:p zstd:p nodejs:p
      - name: Build what has no package
        run: |
          npm install --prefix .cache/esbuild esbuild
          cmake -S .cache/recast -B .cache/recast/build -G Ninja -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
            -DRECASTNAVIGATION_DEMO=OFF -DRECASTNAVIGATION_TESTS=OFF -DRECASTNAVIGATION_EXAMPLES=OFF
          cmake --build .cache/recast/build
          cmake --install .cache/recast/build --prefix .cache/prefix
          cc -O2 -fPIC -DNO_SSL -DNO_CGI -I.cache/civetweb/include -c .cache/civetweb/src/civetweb.c -o .cache/civetweb.o
          ar rcs .cache/prefix/lib/libcivetweb.a .cache/civetweb.o
          cp .cache/civetweb/include/civetweb.h .cache/prefix/include
      - name: Build the tools
        run: |
          cmake --preset release -DWITS_TESTS=OFF -DWITS_WERROR=OFF -DCMAKE_PREFIX_PATH="$PWD/.cache/prefix" \
            -DSTB_INCLUDE_DIR="$PWD/.cache/stb" \
            -DESBUILD="$(find "$PWD/.cache/esbuild/node_modules/@esbuild" -type f -name 'esbuild*')"
          cmake --build --preset release
          build/wits test scenarios/first_contact.yaml
          cpack --config build/CPackConfig.cmake -B packages
      - uses: actions/upload-artifact@v4
        with:
          name: wits-${{ matrix.os }}
          path: packages/*.tar.gz

  msvc-runtime:
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - run: cmake -B build -DWITS_TOOLS=OFF -DWITS_TESTS=OFF -DWITS_WERROR=OFF
      - run: cmake --build build --config Release
