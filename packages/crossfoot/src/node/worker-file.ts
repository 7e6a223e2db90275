/** The bundled CLI swaps this module for one that names its own bundled worker. */
export function findWorkerFile(): URL | string {
  return new URL("./worker.js", import.meta.url);
}
