const { openSync, readSync } = require("node:fs");

/** The quickest plain way that we know to read JSON Lines in bounded memory: large reads, cut at a line end. */
exports.forEachChunk = (path, visit) => {
  const descriptor = openSync(path, "r");
  const buffer = Buffer.allocUnsafe(64 * 1024);
  for (let kept = 0, count; (count = readSync(descriptor, buffer, kept, buffer.length - kept, null)) > 0;) {
    const end = buffer.lastIndexOf(10, kept + count - 1) + 1;
    visit(buffer.subarray(0, end));
    kept = buffer.copy(buffer, 0, end, kept + count);
  }
};

exports.forEachLine = (path, visit) =>
  exports.forEachChunk(path, (chunk) => {
    for (const line of chunk.toString().split("\n")) if (line !== "") visit(line);
  });
