// SHA-256, at once. Web Crypto would make every digest asynchronous.
export { sha256, sha256Hex, hashChunks } from "#sha256";
