import type { Random } from "./random.js";

type Maker = (random: Random) => string;

const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALPHANUMERIC = `${CAPITALS}${CAPITALS.toLowerCase()}0123456789`;
const HEX = "0123456789abcdef";

function characters(random: Random, length: number, alphabet = ALPHANUMERIC): string {
  return Array.from({ length }, () => alphabet.charAt(random.below(alphabet.length))).join("");
}

const prefixed =
  (prefix: string, length: number, alphabet?: string): Maker =>
  (random) =>
    prefix + characters(random, length, alphabet);
const base64url = (value: object): string =>
  btoa(JSON.stringify(value)).replace(/=/g, "").replace(/\+/g, "-").replace(/\//g, "_");

/** By class and then by tag. Each has its issuer's prefix and length, and random characters that open nothing. */
export const SECRETS: Readonly<Record<string, Readonly<Record<string, Maker>>>> = {
  API_KEY: {
    openai: prefixed("sk-proj-", 48),
    anthropic: (random) => `sk-ant-api03-${characters(random, 93)}AA`,
    aws: prefixed("AKIA", 16, `${CAPITALS}234567`),
    google: prefixed("AIza", 35),
    stripe: prefixed("sk_test_", 24),
    "no-prefix": prefixed("", 32, HEX),
  },
  ACCESS_TOKEN: {
    github: prefixed("ghp_", 36),
    slack: (random) => random.digits("xoxb-1###########-2############-") + characters(random, 24),
    jwt: (random) =>
      `${base64url({ alg: "HS256", typ: "JWT" })}.${base64url({ sub: random.digits("u######") })}.${characters(random, 43)}`,
  },
  PASSWORD: {
    "random-password": prefixed("", 16),
    "word-password": (random) =>
      random.pick(["Maple", "harbour", "Tiger", "violet"]) + random.digits(random.pick(["##!x", "_20##", "-Stone#"])),
  },
  PRIVATE_KEY: { pem: prefixed("MC4CAQAwBQYDK2VwBCIEI", 43) },
};

export const SECRET_LOOK_ALIKES: Readonly<Record<string, Maker>> = {
  commit: prefixed("", 40, HEX),
  digest: prefixed("sha256:", 64, HEX),
  uuid: (random) => "########-####-4###-a###-############".replace(/#/g, () => characters(random, 1, HEX)),
};

const pemLine = (word: string): string => `-----${word} PRIVATE KEY-----`;

/** Pasted from terminals and config files, which look the same in every language. */
export const SECRET_TEMPLATES = {
  personal: [
    "SERVICE_API_KEY={API_KEY}\nLOG_LEVEL=debug",
    'client = Client(api_key="{API_KEY}")',
    '$ curl -H "Authorization: Bearer {ACCESS_TOKEN}" https://api.example.com/v1/orders\n401 Unauthorized',
    "GET https://api.example.com/v1/items?key={API_KEY}&page=2",
    "DATABASE_URL=postgres://app:{PASSWORD}@db.example.com:5432/shop",
    "smtp:\n  user: {EMAIL_ADDRESS}\n  password: {PASSWORD}",
    `${pemLine("BEGIN")}\n{PRIVATE_KEY}\n${pemLine("END")}`,
  ],
  benign: [
    "$ git revert {commit}\nerror: could not revert",
    "docker pull shop/api@{digest}",
    "X-Request-Id: {uuid}\n504 Gateway Timeout",
    "SERVICE_API_KEY=<your key here>\nSERVICE_VERSION={version}",
  ],
};
