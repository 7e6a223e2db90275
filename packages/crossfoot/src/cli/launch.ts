#!/usr/bin/env node
// Compiling costs more than checking a small file. From 22.8 on, Node can keep the compiled code of what is loaded next.
/* eslint-disable @typescript-eslint/no-require-imports -- this file is built as CommonJS */
(module.constructor as { enableCompileCache?: () => unknown }).enableCompileCache?.();
require("./main.cjs");
