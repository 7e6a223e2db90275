// What Crossfoot's own packages and generated code share. It is no promise to anyone else.
export { checkOptionChecks } from "./check-options.js";
export { isArray, parseJson } from "./json.js";
export { isJsonLines, isYaml } from "./read/layout.js";
export { shapeRuntime } from "./shape/runtime.js";
export { show } from "./wording.js";
