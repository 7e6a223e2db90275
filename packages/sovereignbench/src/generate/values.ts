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
    return inFours(body + String(luhnDigit(body)), random.pick(["", " ", "-"]));
  },
  IBAN_CODE(random, { iban: [country, pattern] }) {
    const account = random.digits(pattern);
    const asDigits = `${account}${country}00`.replace(/[A-Z]/g, (letter) => String(parseInt(letter, 36)));
    const check = String(98n - (BigInt(asDigits) % 97n)).padStart(2, "0");
    return inFours(country + check + account, random.pick(["", " "]));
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
    return inFours(body + String((luhnDigit(body) + random.between(1, 9)) % 10), random.pick(["", " "]));
  },
};

function luhnDigit(body: string): number {
  const terms = Array.from(body, Number)
    .reverse()
    .map((digit, index) => (index % 2 === 0 ? ((digit * 2) % 10) + Number(digit > 4) : digit));
  return (10 - (terms.reduce((sum, term) => sum + term) % 10)) % 10;
}

function inFours(text: string, separator: string): string {
  return text.replace(/(.{4})(?=.)/g, `$1${separator}`);
}
