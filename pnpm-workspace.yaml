packages:
  - packages/*
  - tooling/*

catalog:
  "@exodus/bytes": ^1.16.0
  "@marcbachmann/cel-js": ^8.0.0
  "@noble/curves": ^2.0.1
  "@noble/hashes": ^2.0.1
  "@types/node": ^20.19.0
  ajv: ^8.20.0
  ajv-formats: ^3.0.1
  asn1js: ^4.1.0
  big.js: ^7.0.1
  csv-parse: ^7.0.3
  d3-dsv: ^3.0.2
  esbuild: ^0.28.2
  # Later versions depend on a package that needs Node 22.
  eslint: ~10.9.1
  fast-check: ^4.11.1
  hyparquet: ^1.35.0
  hyparquet-compressors: ^1.1.2
  jose: ^6.3.1
  js-yaml: ^5.6.2
  p-limit: ^7.3.3
  pkijs: ^4.0.1
  re2js: ^2.12.0
  typebox: ^1.4.7
  typescript: ~7.1.2
  # Version 8 needs Node 22.
  undici: ^7.30.4
  vitest: ^4.1.12
  yaml: ^2.9.1

catalogs:
  # The native compiler lacks the JavaScript API that ESLint calls.
  compiler-api:
    typescript: ~6.0.3

# esbuild's binary comes in a platform package, so its install script has nothing to do.
ignoredBuiltDependencies:
  - esbuild

# The tools of tooling/dev-tools can be run and imported from anywhere in the workspace.
publicHoistPattern:
  - "@changesets/cli"
  - "@vitest/coverage-v8"
  - "eslint"
  - "knip"
  - "prettier"
  - "turbo"
  - "vitest"
confirmModulesPurge: false

overrides:
  # Later versions need Node 22.
  knip>strip-json-comments: ~5.0.3
