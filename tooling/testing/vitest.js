import { basename } from "node:path";
import { fileURLToPath } from "node:url";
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

/** In percent. The umbrella and the page have none: they are tested from outside, as processes and in a browser. */
const FLOORS = {
  core: { lines: 85, branches: 77 },
  sovereignbench: { lines: 90, branches: 80 },
  "aap-verification": { lines: 90, branches: 80 },
  fidelity: { lines: 90, branches: 80 },
  // Its proxy is tested from outside too, between real clients and servers.
  "admission-conformance": { lines: 83, branches: 79 },
};
const floor = FLOORS[basename(process.cwd())];

/** What a package's own tests run in their own process. */
const coverage = {
  enabled: Boolean(process.env.CROSSFOOT_COVERAGE) && floor !== undefined,
  include: ["src/**/*.ts"],
  exclude: ["src/generated/**"],
  reporter: ["text-summary", "html"],
  reportOnFailure: true,
  // The floors hold for a run in which no test is skipped.
  thresholds: process.env.CROSSFOOT_COVERAGE === "hold" ? floor : undefined,
};

export default defineConfig({
  test: {
    // Built code is loaded by Node as it is, which is quicker and is what users get.
    server: { deps: { external: [/\/dist\//] } },
    include: ["test/**/*.test.ts"],
    // A process for each file would load Vitest, TypeBox and Ajv again each time.
    isolate: false,
    setupFiles: [fileURLToPath(new URL("fresh-modules.js", import.meta.url))],
    // Many tests wait for a process or a socket, so no core is kept free.
    maxWorkers: "100%",
    // No test is timed: the limits only end a hang, even on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node reads these certificates at each start, which can double the time of a spawned command. No test needs them.
    env: { NODE_EXTRA_CA_CERTS: "" },
    coverage,
    ...(process.env.CROSSFOOT_NO_SKIPS && { reporters: ["default", noSkips] }),
  },
});
