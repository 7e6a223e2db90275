import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

const CHROMIUM_OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  "--no-first-run",
];

/** Playwright already turns off updates and safe browsing. With no name look-ups, nothing else can connect either. */
const FIREFOX_OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.server": "",
  "datareporting.healthreport.documentServerURI": "",
  "extensions.webservice.discoverURL": "",
  "extensions.systemAddon.update.enabled": false,
  "extensions.blocklist.enabled": false,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
};

function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

export const inFirefox = process.env.CROSSFOOT_BROWSER === "firefox";

const executablePath = inFirefox
  ? (process.env.CROSSFOOT_FIREFOX ?? onPath("firefox-esr", "firefox"))
  : (process.env.CROSSFOOT_CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"));

/** For `describe.skipIf(!hasBrowser)`. */
export const hasBrowser = executablePath !== undefined;

if (!hasBrowser && (inFirefox || process.env.CROSSFOOT_REQUIRE_SHARED)) {
  throw new Error(`there is no ${inFirefox ? "Firefox" : "Chromium"} on PATH, and the page's tests may not be skipped`);
}

/** The installed browser. Firefox is driven by WebDriver BiDi, so it needs no patched build. */
export function launch(): Promise<Browser> {
  if (!inFirefox) return chromium.launch({ executablePath, args: CHROMIUM_OFFLINE });
  // Without this, a release build ignores the setting above that turns off remote settings.
  const env = { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: FIREFOX_OFFLINE, env });
}
