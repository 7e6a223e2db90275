/** The bundled CLI swaps this module for one that names its own bundled worker. */
export const workerFile: URL | string = new URL("./worker.js", import.meta.url);
