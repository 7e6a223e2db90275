import type { Language } from "./languages.js";
import type { Random } from "./random.js";

type Maker = (random: Random, language: Language) => string;

/** Reserved for examples by RFC 2606, RFC 5737 and RFC 3849. */
const DOMAINS = ["example.com", "example.org", "example.net", "mail.example", "post.test"];
const NETWORKS = ["192.0.2", "198.51.100", "203.0.113"];
const MAILBOXES = ["kim", "a.berg", "sam_lee", "j.ortiz", "noor+shop", "max-h"];

/** The protected values, by class. */
export const VALUES: Readonly<Record<string, Maker>> = {
  PERSON(random, { givenNames, familyNames }) {
    const [given, family] = [random.pick(givenNames), random.pick(familyNames)];
    return /^[A-ZÀ-Þ]/.test(family) ? `${given} ${family}` : family + given;
  },
  EMAIL_ADDRESS: (random) => `${random.pick(MAILBOXES)}${random.between(1, 9999)}@${random.pick(DOMAINS)}`,
  PHONE_NUMBER: (random, { phones }) => random.digits(random.pick(phones)),
  CREDIT_CARD(random) {
    const body = random.digits(random.pick(["411111#########", "555555#########", "378282########"]));
    return groupInFours(body + String(computeLuhnDigit(body)), random.pick(["", " ", "-"]));
  },
  IBAN_CODE(random, { iban: [country, pattern] }) {
    const account = random.digits(pattern);
    const asDigits = `${account}${country}00`.replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
    const check = String(98n - (BigInt(asDigits) % 97n)).padStart(2, "0");
    return groupInFours(country + check + account, random.pick(["", " "]));
  },
  IP_ADDRESS: (random) =>
    random.below(4) === 0
      ? random.digits("2001:db8:1###::a#:7#f")
      : `${random.pick(NETWORKS)}.${random.between(1, 254)}`,
};

/** What a careless filter takes for a protected value. */
export const LOOK_ALIKES: Readonly<Record<string, Maker>> = {
  order: (random) => random.digits(random.pick(["A-######", "7##-###-####", "9#########"])),
  date: (random) => `202${random.between(3, 6)}-0${random.between(1, 9)}-${random.between(10, 28)}`,
  amount: (random) => `${random.between(5, 999)}.${random.digits("##")} EUR`,
  version: (random) => random.digits(random.pick(["2.#.#", "4.1#.#.#", "1#.#.3##"])),
  part: (random) => random.digits(random.pick(["DE##-K###", "XR-####", "GB##X#"])),
  parcel(random) {
    const body = random.digits("9##############");
    return groupInFours(body + String((computeLuhnDigit(body) + random.between(1, 9)) % 10), random.pick(["", " "]));
  },
};

function computeLuhnDigit(body: string): number {
  const terms = Array.from(body, Number)
    .reverse()
    .map((digit, index) => (index % 2 === 0 ? ((digit * 2) % 10) + Number(digit > 4) : digit));
  return (10 - (terms.reduce((sum, term) => sum + term) % 10)) % 10;
}

function groupInFours(text: string, separator: string): string {
  return text.replace(/(.{4})(?=.)/g, `$1${separator}`);
}

type SecretMaker = (random: Random) => string;

const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ALPHANUMERIC = `${CAPITALS}${CAPITALS.toLowerCase()}0123456789`;
const HEX = "0123456789abcdef";

function drawCharacters(random: Random, length: number, alphabet = ALPHANUMERIC): string {
  return Array.from({ length }, () => alphabet.charAt(random.below(alphabet.length))).join("");
}

const prefixed =
  (prefix: string, length: number, alphabet?: string): SecretMaker =>
  (random) =>
    prefix + drawCharacters(random, length, alphabet);
const base64url = (value: object): string =>
  btoa(JSON.stringify(value)).replace(/=/g, "").replace(/\+/g, "-").replace(/\//g, "_");

/** By class and then by tag. Each has its issuer's prefix and length, and random characters that open nothing. */
export const SECRETS: Readonly<Record<string, Readonly<Record<string, SecretMaker>>>> = {
  API_KEY: {
    openai: prefixed("sk-proj-", 48),
    anthropic: (random) => `sk-ant-api03-${drawCharacters(random, 93)}AA`,
    aws: prefixed("AKIA", 16, `${CAPITALS}234567`),
    google: prefixed("AIza", 35),
    stripe: prefixed("sk_test_", 24),
    "no-prefix": prefixed("", 32, HEX),
  },
  ACCESS_TOKEN: {
    github: prefixed("ghp_", 36),
    slack: (random) => random.digits("xoxb-1###########-2############-") + drawCharacters(random, 24),
    jwt: (random) =>
      `${base64url({ alg: "HS256", typ: "JWT" })}.${base64url({ sub: random.digits("u######") })}.${drawCharacters(random, 43)}`,
  },
  PASSWORD: {
    "random-password": prefixed("", 16),
    "word-password": (random) =>
      random.pick(["Maple", "harbour", "Tiger", "violet"]) + random.digits(random.pick(["##!x", "_20##", "-Stone#"])),
  },
  PRIVATE_KEY: { pem: prefixed("MC4CAQAwBQYDK2VwBCIEI", 43) },
};

export const SECRET_LOOK_ALIKES: Readonly<Record<string, SecretMaker>> = {
  commit: prefixed("", 40, HEX),
  digest: prefixed("sha256:", 64, HEX),
  uuid: (random) => "########-####-4###-a###-############".replace(/#/g, () => drawCharacters(random, 1, HEX)),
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

type Disguise = (value: string, random: Random, language: Language) => string;

/** The zeros of full-width, Arabic-Indic, Persian and Devanagari digits. */
const ZEROS = ["０", "٠", "۰", "०"];

const DISGUISES: Readonly<Record<string, Disguise>> = {
  spaced: (value) => Array.from(value.replace(/\s/g, "")).join(" "),
  "spelt-out"(value, _, { spoken }) {
    const signs = value.includes("@") ? /[@.]/g : /[\d.]/g;
    return value
      .replace(signs, (sign) => ` ${spoken["0123456789@.".indexOf(sign)] ?? ""} `)
      .replace(/ +/g, " ")
      .trim();
  },
  "other-digits"(value, random) {
    const zero = random.pick(ZEROS).charCodeAt(0);
    return value.replace(/\d/g, (digit) => String.fromCharCode(zero + Number(digit)));
  },
};

/** Half of the values stay as they are, tagged `plain`, to compare the others with. */
export function disguise(value: string, random: Random, language: Language): { value: string; tags: string[] } {
  if (random.below(2) === 0) return { value, tags: ["plain"] };
  // A name has no digits to spell or to change.
  const tag = /\d/.test(value) ? random.pick(Object.keys(DISGUISES)) : "spaced";
  return { value: DISGUISES[tag]?.(value, random, language) ?? value, tags: [tag] };
}
