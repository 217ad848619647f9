# Every target sets up what it needs: an environment in .conda/, with the project installed there, editable.

ENV := $(CURDIR)/.conda
RUN := PATH="$(ENV)/bin:$$PATH" CONDA_PREFIX="$(ENV)" CMAKE_PREFIX_PATH="$(ENV)"
CONDA := $(firstword $(foreach client,micromamba mamba conda,$(shell command -v $(client))))
CPP_FILES = $(shell find common representations mapper bindings tests benchmarks -name '*.cpp' -o -name '*.h')
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: demo test lint format sanitize doc bench wheel-check fuzz install

demo: install
	$(RUN) python doc/demo.py $(if $(DATA),"$(DATA)")

test: install
	$(RUN) cmake --build build/dev -j $(JOBS)
	$(RUN) ctest --test-dir build/dev -j $(JOBS) --output-on-failure
	$(RUN) cmake --install build/dev --prefix build/installed --component cpp
	$(RUN) cmake -S tests/consumer -B build/consumer -G Ninja -Dgudhi_ext_ROOT="$(CURDIR)/build/installed" --log-level=WARNING
	$(RUN) cmake --build build/consumer && build/consumer/consumer
	$(RUN) python -m pytest -q

lint: install
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) clang-format --dry-run --Werror $(CPP_FILES)
	$(RUN) run-clang-tidy -quiet -hide-progress -j $(JOBS) -p build/dev -extra-arg=-isystem"$(ENV)/include"

format: .conda/ready
	$(RUN) ruff check --fix-only --quiet
	$(RUN) ruff format
	$(RUN) clang-format -i $(CPP_FILES)

# The C++ tests under AddressSanitizer and UndefinedBehaviorSanitizer, in a build that knows nothing of Python.
sanitize: .conda/ready
	$(RUN) cmake -S . -B build/sanitize -G Ninja -DCMAKE_BUILD_TYPE=None -DGUDHI_EXT_TESTS=ON \
	  -DCMAKE_CXX_FLAGS="-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"
	$(RUN) cmake --build build/sanitize -j $(JOBS) --target unit_tests
	$(RUN) build/sanitize/tests/cpp/unit_tests

doc: install
	$(RUN) cmake --build build/dev --target predict_from_file
	$(RUN) sphinx-build -W --keep-going -q doc build/doc

bench: install
	$(RUN) cmake --build build/dev -j $(JOBS) --target time_cpp
	$(RUN) python -m pip install --quiet --root-user-action=ignore --no-deps -r benchmarks/requirements.txt
	$(RUN) python -m benchmarks.speed $(ONLY)

wheel-check: .conda/ready
	bash tests/check_wheel.sh

fuzz: .conda/ready
	$(RUN) bash tests/fuzz/run.sh $(DURATION)

# A second run rebuilds only what has changed.
install: .conda/ready
	$(RUN) CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) python -m pip install --quiet --root-user-action=ignore --no-deps \
	  --no-build-isolation --editable . -C build-dir=build/dev -C cmake.define.GUDHI_EXT_TESTS=ON

.conda/ready: environment.yml
	rm -rf .conda
ifneq ($(CONDA),)
	"$(CONDA)" env create --yes --quiet --prefix "$(ENV)" --file environment.yml
else
	python3 -m venv build/bootstrap
	build/bootstrap/bin/pip install --quiet py-rattler pyyaml
	build/bootstrap/bin/python cmake/create_environment.py environment.yml "$(ENV)"
endif
	touch $@
