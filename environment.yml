# Everything that building, testing, linting, benchmarking and documenting gudhi-ext needs.
name: gudhi-ext
channels:
  - conda-forge
dependencies:
  # Build
  - python=3.12
  - pip
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - pybind11>=3
  - scikit-build-core>=0.11
  # C++ libraries
  - gudhi>=3.11
  - cgal-cpp
  - libboost-devel
  - eigen
  - libhwy>=1.0.3
  - tbb-devel
  - libzip
  - nlohmann_json
  # Python libraries
  - numpy
  - scipy
  - scikit-learn>=1.6
  - networkx
  - pandas
  - matplotlib-base
  - pooch
  - tqdm
  - dask-core
  - distributed
  # Tests and linters
  - doctest
  - pytest
  - hypothesis
  - imbalanced-learn
  - rdkit
  - python-igraph
  - ruff
  - mypy
  - clang-format=22
  - clang-tools=22
  - clang-22
  # Manual
  - sphinx
  - myst-nb
  - breathe
  - doxygen
  - furo
