// node run.cjs PEER SCHEMA FILE: exits 1 if the peer finds a record invalid.
const { readFileSync } = require("node:fs");
const { forEachChunk, forEachLine } = require("./chunks.cjs");

const [peer, schemaPath, path] = process.argv.slice(2);
const schema = JSON.parse(readFileSync(schemaPath, "utf8"));

function expectValid(valid) {
  if (!valid) process.exitCode = 1;
}

function ajv() {
  const instance = new (require("ajv/dist/2020").default)({ strict: false });
  require("ajv-formats")(instance);
  return instance.compile(schema);
}

const ata = () => new (require("ata-validator").Validator)(schema);

const peers = {
  floor: () => forEachLine(path, (line) => expectValid(JSON.parse(line))),
  ajv(validate = ajv()) {
    forEachLine(path, (line) => expectValid(validate(JSON.parse(line))));
  },
  ata(validator = ata()) {
    forEachLine(path, (line) => expectValid(validator.isValidObject(JSON.parse(line))));
  },
  "ata-ndjson"(validator = ata()) {
    forEachChunk(path, (chunk) => expectValid(validator.isValidNDJSON(chunk).every(Boolean)));
  },
  "ata-document": () => expectValid(ata().validateJSON(readFileSync(path, "utf8")).valid),
};

peers[peer]();
