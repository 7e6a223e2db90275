import { cpSync } from "node:fs";
import { join } from "node:path";
import { ENVIRONMENTS, install, pythonOf, root } from "../real-filters/environments.js";

const ownAdapter = (file) => join(import.meta.dirname, "adapters", file);
const exampleAdapter = (file) => join(root, "examples/leak/adapters", file);

function python(environment, script) {
  install(environment);
  return ["--command", `"${pythonOf(environment)}" "${script}"`, "--timeout", "300"];
}

function module(environment, file, isOwn = false) {
  const path = join(install(environment), file);
  // An adapter must stand beside the packages that it imports.
  if (isOwn) cpSync(ownAdapter(file), path);
  return ["--module", path, "--concurrency", "1"];
}

/** The version at which a package is pinned. */
function pinOf(name) {
  const pins = Object.values(ENVIRONMENTS).flatMap(({ npm = [], pip = [] }) => [...npm, ...pip]);
  return pins.find((pin) => pin.startsWith(`${name}@`) || pin.startsWith(`${name}==`)).replace(/.*[@=]/, "");
}

/** Each with its default settings. `system` installs it, and gives the arguments that name it to `leak measure`. */
export const FILTERS = [
  {
    name: "Presidio",
    version: pinOf("presidio-analyzer"),
    system: () => python("presidio", exampleAdapter("presidio_filter.py")),
  },
  { name: "openredaction", version: pinOf("openredaction"), system: () => module("libraries", "openredaction.mjs") },
  { name: "redact-pii", version: pinOf("redact-pii"), system: () => module("libraries", "redact-pii.mjs") },
  { name: "compromise", version: pinOf("compromise"), system: () => module("redactors", "compromise.mjs", true) },
  {
    name: "@redactpii/node",
    version: pinOf("@redactpii/node"),
    system: () => module("redactors", "redactpii.mjs", true),
  },
  {
    name: "scrubadub",
    version: pinOf("scrubadub"),
    system: () => python("scrubbers", ownAdapter("scrubadub_filter.py")),
  },
  { name: "DataFog", version: pinOf("datafog"), system: () => python("scrubbers", ownAdapter("datafog_filter.py")) },
];
