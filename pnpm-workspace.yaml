packages:
  - packages/*
  - benchmarks
ignoredBuiltDependencies:
  - esbuild
  - msgpackr-extract
