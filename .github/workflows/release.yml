# Builds the sdist, the wheels, the C library and the npm package, and keeps them as artifacts.
# It publishes nothing. pyproject.toml has cibuildwheel's settings.
name: Release

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths:
      - .github/actions/**
      - .github/workflows/release.yml
      - CMakeLists.txt
      - cmake/**
      - cpp/**
      - js/**
      - pyproject.toml
      - scripts/wasm

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: &systems
          - ubuntu-24.04
          - ubuntu-24.04-arm
          - macos-15-intel
          - macos-15
          - windows-2025
          - windows-11-arm
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install cibuildwheel==4.4.0
      - run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  c-library:
    strategy:
      fail-fast: false
      matrix:
        os: *systems
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: cmake -S . -B build/c -DSUPERTRIS_BUILD_TESTS=ON -DSUPERTRIS_UNITY_BUILD=ON
      - run: cmake --build build/c --config Release --parallel 4
      - run: ctest --test-dir build/c -C Release --output-on-failure --no-tests=error
      - run: cmake --install build/c --config Release --prefix build/supertris
      # An artifact would not keep the library's symbolic links, so they go into an archive.
      - run: cmake -E tar czf supertris-${{ matrix.os }}.tar.gz supertris
        working-directory: build
      - uses: actions/upload-artifact@v6
        with:
          name: c-library-${{ matrix.os }}
          path: build/supertris-*.tar.gz
          if-no-files-found: error

  npm-package:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/wasm
      - uses: actions/upload-artifact@v6
        with:
          name: npm-package
          path: dist/*.tgz
          if-no-files-found: error
