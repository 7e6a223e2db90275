// Preloaded into a measured process, to write its peak resident memory in kilobytes to descriptor 3.
const { writeSync } = process.getBuiltinModule("node:fs");
const { isMainThread } = process.getBuiltinModule("node:worker_threads");

if (isMainThread) process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
