# rattler-build build --recipe conda/recipe.yaml
package:
  name: gudhi-ext
  version: 0.2.0

source:
  path: ..

build:
  script: python -m pip install . --no-deps --no-build-isolation

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=4.4
    - ninja
  host:
    - python >=3.11
    - pip
    - scikit-build-core >=1.1
    - pybind11 >=3.1
    - gudhi >=3.11
    - cgal-cpp
    - gmp
    - mpfr
    - libboost-devel
    - eigen
    - libhwy
    - libzip
    - nlohmann_json
  run:
    - python
    - gudhi >=3.11
    - numpy >=1.26
    - scipy >=1.11
    - scikit-learn >=1.6
    - joblib >=1.3
    - networkx >=3
    - matplotlib-base >=3.10
    - pandas >=2.2
    - pooch >=1.8
    - tqdm

tests:
  - script: python tests/smoke.py
    requirements:
      run: [bokeh]
    files:
      source: [tests/smoke.py]

about:
  summary: Fast Atol vectorisation, Mapper and the SPINE classifier for GUDHI
  license: MIT AND GPL-3.0-or-later
  license_file: LICENSE
