// Preloaded into a measured process, to write what it used to descriptor 3.
const { existsSync, readFileSync, writeSync } = process.getBuiltinModule("node:fs");
const { isMainThread } = process.getBuiltinModule("node:worker_threads");

function report() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  // On Linux, maxRSS starts at the size of the parent.
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  const peakKb = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? maxRSS);
  writeSync(3, JSON.stringify({ cpuMs: (userCPUTime + systemCPUTime) / 1000, peakKb }));
}

if (isMainThread) process.on("exit", report);
