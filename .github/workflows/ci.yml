name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, make doc, make wheel-check]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: matrix.command == 'make wheel-check'
        run: >
          sudo apt-get update && sudo apt-get install -y
          libcgal-dev libboost-dev libeigen3-dev libhwy-dev libzip-dev nlohmann-json3-dev
      - run: ${{ matrix.command }}
