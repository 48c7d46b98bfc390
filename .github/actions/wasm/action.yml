name: WebAssembly
description: Builds the npm package and the static site into dist/, on Ubuntu.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 20
    - shell: bash
      run: |
        export EMSCRIPTEN_PREFIX="$RUNNER_TEMP/emscripten"
        "$CONDA/bin/conda" create --yes --prefix "$EMSCRIPTEN_PREFIX" \
          --override-channels --channel conda-forge emscripten=4.0.9
        scripts/wasm
