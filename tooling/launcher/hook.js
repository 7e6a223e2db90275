#!/usr/bin/env node
// The entry of .pre-commit-hooks.yaml. File names count from the repository's root, even if an npm script commits.
delete process.env.INIT_CWD;
await import("./start.js");
