// Installs the outside systems at pinned versions, each apart from the workspace and from the others.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");
/** Git ignores the default. */
export const folder = resolve(process.env.CROSSFOOT_FILTERS ?? join(root, ".launcher/real-filters"));

const ENVIRONMENTS = {
  libraries: { npm: ["redact-pii@3.4.0", "openredaction@1.1.5"] },
  portkey: { npm: ["@portkey-ai/gateway@1.15.2"] },
  presidio: {
    conda: ["python=3.11", "pip", "spacy-model-en_core_web_sm=3.8.0"],
    pip: ["presidio-analyzer==2.2.366", "presidio-anonymizer==2.2.366"],
  },
  ner: { conda: ["python=3.11", "pip"], pip: ["torch==2.13.0", "transformers==5.27.1"] },
  redactors: { npm: ["@redactpii/node@1.0.17", "compromise@14.17.0"] },
  scrubbers: { conda: ["python=3.11", "pip"], pip: ["scrubadub==2.0.1", "phonenumbers==9.0.45", "datafog==4.9.0"] },
  // Never unpinned: a later release of LiteLLM is reported to have been compromised.
  litellm: {
    conda: ["python=3.12", "pip", "litellm=1.82.6"],
    // What its proxy server imports.
    pip: [
      ...["apscheduler==3.11.3", "backoff==2.2.1", "boto3==1.45.8", "cryptography==51.0.1", "fastapi==0.168.4"],
      ...["fastapi-sso==0.23.0", "orjson==3.13.0", "pyjwt==2.15.1", "python-multipart==0.0.37", "rich==15.0.0"],
      ...["starlette==1.11.2", "uvicorn==0.58.0", "uvloop==0.24.0", "websockets==17.4"],
    ],
  },
};

const locateHome = (name) => join(folder, name);
export const locatePython = (name) => join(locateHome(name), "bin/python");

function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed`, { cause: error });
}

/** Installs one environment, unless it is there already with the same pins. Returns its folder. */
export function install(name) {
  const { npm, conda, pip } = ENVIRONMENTS[name];
  const [home, pins] = [locateHome(name), JSON.stringify(ENVIRONMENTS[name])];
  const stamp = `${home}.installed`;
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== pins) {
    mkdirSync(folder, { recursive: true });
    const quietly = ["--no-audit", "--no-fund", "--loglevel=error"];
    if (npm) run("npm", "install", "--prefix", home, "--save-exact", "--ignore-scripts", ...quietly, ...npm);
    const channel = ["--override-channels", "--channel", "conda-forge"];
    if (conda) run("micromamba", "create", "--yes", "--quiet", "--prefix", home, ...channel, ...conda);
    if (pip) run(locatePython(name), "-m", "pip", "install", "--quiet", "--no-compile", ...pip);
    writeFileSync(stamp, pins);
  }
  // An adapter must stand beside the packages that it imports.
  if (npm) cpSync(join(import.meta.dirname, "adapters"), home, { recursive: true });
  return home;
}

/** The version at which a package is pinned. */
export function findPin(name) {
  const pins = Object.values(ENVIRONMENTS).flatMap(({ npm = [], pip = [] }) => [...npm, ...pip]);
  return pins.find((pin) => pin.startsWith(`${name}@`) || pin.startsWith(`${name}==`)).replace(/.*[@=]/, "");
}
