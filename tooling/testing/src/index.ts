export { expectSameVerdicts, originalValidator } from "./differential.js";
export { scratchFolder } from "./scratch.js";
export { hasShared, readShared, repositoryPath, sharedPath } from "./shared.js";
export { mutations, SEED } from "./mutate.js";
