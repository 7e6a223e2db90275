const EVERY_MS = 2000;

let lastShown = performance.now();

/** Says what is being measured, at most every two seconds. Call it between timings, never within one. */
export function progress(step: string): void {
  if (performance.now() - lastShown < EVERY_MS) return;
  lastShown = performance.now();
  console.error(`  ${Math.round(lastShown / 1000)} s: ${step}`);
}
