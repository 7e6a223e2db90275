import { defineConfig } from "vitest/config";

/** In CI, a test that did not run is a failure. */
const noSkips = {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      console.error(`Skipped, which is not allowed here: ${test.module.moduleId} > ${test.fullName}`);
      process.exitCode = 1;
    }
  },
};

export default defineConfig({
  test: {
    // Built code is loaded by Node as it is, which is quicker and is what users get.
    server: { deps: { external: [/\/dist\//] } },
    include: ["test/**/*.test.ts"],
    // Many tests wait for a process or a socket, so no core is kept free.
    maxWorkers: "100%",
    // No test is timed: the limits only end a hang, even on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...(process.env.CROSSFOOT_NO_SKIPS && { reporters: ["default", noSkips] }),
  },
});
