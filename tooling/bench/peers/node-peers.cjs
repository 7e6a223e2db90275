// Usage: node-peers.cjs parse PATH…, which is the floor, or node-peers.cjs ajv|ata|ata-ndjson SCHEMA PATH…
const { isAscii } = require("node:buffer");
const { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } = require("node:fs");

const [peer, ...paths] = process.argv.slice(2);
const readSchema = () => JSON.parse(readFileSync(paths.shift(), "utf8"));
const createAta = () => new (require("ata-validator").Validator)(readSchema());
const buffer = Buffer.allocUnsafe(16 * 1024 * 1024);

/** The quickest plain way that we know to read JSON Lines in bounded memory: 64 KiB at a time, cut at a line end. */
function readChunks(path, visit) {
  const descriptor = openSync(path, "r");
  for (let kept = 0, count; (count = readSync(descriptor, buffer, kept, 64 * 1024, null)) > 0;) {
    const end = buffer.lastIndexOf(10, kept + count - 1) + 1;
    visit(buffer.subarray(0, end));
    kept = buffer.copy(buffer, 0, end, kept + count);
  }
  closeSync(descriptor);
}

/** Line by line unless all is ASCII: one other character would make V8 keep the whole chunk in two bytes for each. */
function splitLines(chunk) {
  if (isAscii(chunk)) return chunk.toString("latin1").split("\n");
  const lines = [];
  for (let start = 0, end; (end = chunk.indexOf(10, start)) >= 0; start = end + 1)
    lines.push(chunk.toString("utf8", start, end));
  return lines;
}

let [records, invalid] = [0, 0];

function count(isValid) {
  records++;
  if (!isValid) invalid++;
}

function parse(path, isValid) {
  if (path.endsWith(".json")) count(isValid(JSON.parse(readFileSync(path, "utf8"))));
  else if (path.endsWith(".jsonl")) {
    readChunks(path, (chunk) => {
      for (const line of splitLines(chunk)) if (line !== "") count(isValid(JSON.parse(line)));
    });
  } else if (statSync(path).isDirectory()) for (const name of readdirSync(path)) parse(`${path}/${name}`, isValid);
}

const parseAll = (isValid) => paths.forEach((path) => parse(path, isValid));

const peers = {
  parse: () => parseAll(Boolean),
  ajv: () => parseAll(require("ajv-formats")(new (require("ajv/dist/2020"))({ strict: false })).compile(readSchema())),
  ata: (ata = createAta()) => parseAll((record) => ata.isValidObject(record)),
  "ata-ndjson": (ata = createAta()) => readChunks(paths[0], (chunk) => ata.isValidNDJSON(chunk).forEach(count)),
};

peers[peer]();
if (records === 0) throw new Error(`${paths.join(" ")}: no record`);
require("node:fs").writeSync(1, `${records} records, ${invalid} invalid\n`);
