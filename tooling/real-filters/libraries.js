import { join } from "node:path";
import { install } from "./environments.js";
import { expectLeaks } from "./measure.js";
import { SIX_CLASSES } from "./test-sets.js";

/** The figures come from a measurement with another scorer. */
const LIBRARIES = [
  {
    name: "redact-pii",
    version: "3.4.0",
    placeholder:
      "CREDIT_CARD_NUMBER|CREDENTIALS|DIGITS|EMAIL_ADDRESS|IP_ADDRESS|PASSWORD|PERSON_NAME|PHONE_NUMBER|STREET_ADDRESS|URL|USERNAME|US_SOCIAL_SECURITY_NUMBER|ZIPCODE",
    six: 94,
    all: 1083,
    restricted: 0,
  },
  {
    name: "openredaction",
    version: "1.1.5",
    placeholder: String.raw`\[[A-Z0-9_]+_\d+\]`,
    six: 100,
    all: 925,
    restricted: 81,
  },
];

export function measureLibraries() {
  const home = install("libraries");
  for (const library of LIBRARIES) {
    const { name, placeholder, six, all, restricted } = library;
    for (const [how, pattern] of Object.entries({ given: ["--placeholder", placeholder], learnt: [] })) {
      const args = ["--module", join(home, `${name}.mjs`), ...pattern];
      expectLeaks(`${name}, six classes, placeholders ${how}`, library, [...args, ...SIX_CLASSES], {
        k: six,
        restricted,
      });
      expectLeaks(`${name}, all classes, placeholders ${how}`, library, args, { k: all, restricted });
    }
  }
}
