/** The bundler puts the package's version here. */
declare const CROSSFOOT_VERSION: string;

export const VERSION = CROSSFOOT_VERSION;
