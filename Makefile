# Every target installs what it needs, and no more, into an environment in .conda/. The project goes there too, editable.

ENV := $(CURDIR)/.conda
RUN := PATH="$(ENV)/bin:$$PATH" CONDA_PREFIX="$(ENV)" CMAKE_PREFIX_PATH="$(ENV)"
PIP_INSTALL := $(RUN) python -m pip install --quiet --root-user-action=ignore --no-deps
# Threads of scikit-learn and OpenBLAS that spin while they wait make a busy machine many times slower.
PYTEST := OMP_WAIT_POLICY=passive OPENBLAS_NUM_THREADS=1 python -m pytest -q
CPP_FILES = $(shell find common representations mapper bindings tests benchmarks -name '*.cpp' -o -name '*.h')
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

# The groups of packages in conda/ that each target needs beside "run".
GROUPS_test := test
GROUPS_test-newest-gudhi := test
GROUPS_lint := test lint
GROUPS_format := lint
GROUPS_doc := test doc
GROUPS_bench := test
GROUPS_fuzz := fuzz

.PHONY: demo test test-newest-gudhi lint format sanitize doc bench wheel-check fuzz programs install environment

demo: install
	$(RUN) python doc/demo.py $(if $(DATA),"$(DATA)")

test: programs
	$(RUN) ctest --test-dir build/dev -j $(JOBS) --output-on-failure
	$(RUN) cmake --install build/dev --prefix build/installed --component cpp
	$(RUN) cmake -S tests/consumer -B build/consumer -G Ninja -Dgudhi_ext_ROOT="$(CURDIR)/build/installed" --log-level=WARNING
	$(RUN) cmake --build build/consumer && build/consumer/consumer
	$(RUN) $(PYTEST)

test-newest-gudhi: programs
	rm -rf build/newest-gudhi
	$(PIP_INSTALL) --target build/newest-gudhi gudhi
	$(RUN) PYTHONPATH="$(CURDIR)/build/newest-gudhi" python -c "import gudhi; print('GUDHI', gudhi.__version__)"
	$(RUN) PYTHONPATH="$(CURDIR)/build/newest-gudhi" $(PYTEST)

lint: environment
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) clang-format --dry-run --Werror $(CPP_FILES)
	$(RUN) cmake -S . -B build/lint -G Ninja --log-level=WARNING -DGUDHI_EXT_PYTHON=ON -DGUDHI_EXT_TESTS=ON
	$(RUN) run-clang-tidy -quiet -hide-progress -j $(JOBS) -p build/lint -extra-arg=-isystem"$(ENV)/include"

format: environment
	$(RUN) ruff check --fix-only --quiet
	$(RUN) ruff format
	$(RUN) clang-format -i $(CPP_FILES)

# The C++ tests under AddressSanitizer and UndefinedBehaviorSanitizer, in a build that knows nothing of Python.
sanitize: environment
	$(RUN) cmake -S . -B build/sanitize -G Ninja -DCMAKE_BUILD_TYPE=None -DGUDHI_EXT_TESTS=ON \
	  -DCMAKE_CXX_FLAGS="-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"
	$(RUN) cmake --build build/sanitize -j $(JOBS) --target unit_tests
	$(RUN) build/sanitize/tests/cpp/unit_tests

doc: programs
	$(RUN) sphinx-build -W --keep-going -q doc build/doc

bench: programs
	$(PIP_INSTALL) -r benchmarks/requirements.txt
	$(RUN) python -m benchmarks.speed $(ONLY)

wheel-check: environment
	bash tests/check_wheel.sh

fuzz: install
	$(RUN) bash tests/fuzz/run.sh $(DURATION)

programs: install
	$(RUN) cmake --build build/dev -j $(JOBS)

# A second run rebuilds only what has changed.
install: environment
	CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) $(PIP_INSTALL) --no-build-isolation --editable . -C build-dir=build/dev \
	  -C cmake.define.GUDHI_EXT_TESTS=ON

environment:
	@conda/provide.sh run $(foreach goal,$(MAKECMDGOALS),$(GROUPS_$(goal)))
