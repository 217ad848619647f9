# What conda-forge's own pinning would give the recipe.
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
python: ["3.12"]
cxx_compiler: [gxx]
cxx_compiler_version: ["16"]
