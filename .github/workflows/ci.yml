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
        command: [.ci/run, make doc]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: ${{ matrix.command }}
  wheel:
    runs-on: ubuntu-latest
    container: gcc:16
    steps:
      - uses: actions/checkout@v4
      - run: >
          apt-get update && apt-get install -y python3-dev python3-venv
          libcgal-dev libboost-dev libeigen3-dev libhwy-dev libzip-dev nlohmann-json3-dev
      - run: make wheel-check
