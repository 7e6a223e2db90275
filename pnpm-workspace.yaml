packages:
  - packages/*
  - tooling/*

catalog:
  "@noble/hashes": ^2.0.1
  "@types/node": ^20.19.0
  ajv: ^8.20.0
  ajv-formats: ^3.0.1
  esbuild: ^0.28.2
  # Later versions depend on a package that needs Node 22.
  eslint: ~10.9.1
  fast-check: ^4.11.1
  jose: ^6.3.1
  typebox: ^1.4.7
  typescript: ~6.0.3
  vitest: ^4.1.12
  yaml: ^2.9.1

# esbuild's binary comes in a platform package, so its install script has nothing to do.
ignoredBuiltDependencies:
  - esbuild
