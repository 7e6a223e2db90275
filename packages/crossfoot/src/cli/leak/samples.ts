export const aboutSample = {
  "about.json": [
    "{",
    '  "system": {"name": "My filter", "version": "1.0.0", "build": "4f2a9c1",',
    '             "channel": "development", "configuration": "defaults"},',
    '  "testSet": {"name": "My requests", "languages": ["en"], "origin": "synthetic",',
    '              "frozenBeforeMeasurement": true, "usedForTuning": false},',
    '  "provenance": {"evaluatedBy": "My team", "independent": false}',
    "}",
  ],
};

export const measureSamples = {
  "requests.jsonl": [
    '{"text": "Write to ann@example.com", "spans": [{"class": "EMAIL", "value": "ann@example.com"}]}',
    '{"text": "Where is order 4821?", "spans": []}',
  ],
  ...aboutSample,
  "filter.mjs": [String.raw`export default (text) => text.replace(/\S+@\S+/g, "[EMAIL]");`],
};
