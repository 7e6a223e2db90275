// A filter that writes a keyed hash in place of each e-mail address. A real one would keep its key secret.
import { createHmac } from "node:crypto";

const hash = (value) => createHmac("sha256", "example key").update(value).digest("hex").slice(0, 16);

export default (text) => text.replace(/[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g, (address) => `[EMAIL:${hash(address)}]`);
