// A time-stamping authority of our own, made with openssl, which is the second implementation of RFC 3161 here.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, onTestFinished } from "vitest";

const CONFIG = `
[req]
distinguished_name = name
[name]
[root]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign
[stamping]
extendedKeyUsage = critical, timeStamping
[server]
extendedKeyUsage = serverAuth
[tsa]
default_tsa = own
[own]
serial = serial
signer_cert = signer.pem
signer_key = signer.key
default_policy = 1.2.3.4
digests = sha1, sha256, sha384, sha512
ess_cert_id_alg = sha256
`;
const EC = "ec -pkeyopt ec_paramgen_curve:P-256";

/** Call it at the top of a test file. `between` puts an intermediate certificate under the root. */
export function createAuthority({ key = EC, digest = "sha256", between = false } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "authority-"));
  afterAll(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "config"), `${CONFIG}signer_digest = ${digest}\n`);
  writeFileSync(join(cwd, "serial"), "01\n");
  const openssl = (line: string, files: Record<string, string | Uint8Array> = {}) => {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
    return execFileSync("openssl", line.split(" "), { cwd, stdio: "pipe" });
  };
  const issue = (name: string, type: string, extensions: string, issuer?: string) =>
    openssl(
      `req -x509 -config config -nodes -newkey ${type} -keyout ${name}.key -out ${name}.pem -subj /CN=${name} -extensions ${extensions}` +
        (issuer ? ` -CA ${issuer}.pem -CAkey ${issuer}.key` : ""),
    );
  issue("root", EC, "root");
  if (between) issue("between", EC, "root", "root");
  issue("signer", key, "stamping", between ? "between" : "root");
  const reply = (query: Uint8Array, flags = "") =>
    openssl(`ts -reply -config config -queryfile query${between ? " -chain between.pem" : ""}${flags}`, { query });
  const read = (name: string) => readFileSync(join(cwd, name), "utf8");
  const stamp = (data: string, query = "-sha256 -cert", flags = "") =>
    reply(openssl(`ts -query -data data ${query}`, { data }), flags);

  return {
    root: read("root.pem"),
    signer: read("signer.pem"),
    reply,
    stamp,
    /** What openssl says of a stamp. It throws if that is not valid. */
    verify: (data: string, stamp: Uint8Array) =>
      openssl("ts -verify -data data -in stamp -CAfile root.pem", { data, stamp }).toString(),
    /** A token whose content is a stamp's, signed by a web server's certificate from the same root. */
    stampAsServer(data: string) {
      issue("server", EC, "server", "root");
      const info = openssl("cms -verify -noverify -inform DER -in token", {
        token: stamp(data, undefined, " -token_out"),
      });
      const signing = "-signer server.pem -inkey server.key -econtent_type 1.2.840.113549.1.9.16.1.4";
      return openssl(`cms -sign -binary -nodetach -outform DER -in info ${signing}`, { info });
    },
    /** Answers on loopback until the test ends, and gives its address. */
    async serve(answer: (query: Uint8Array) => Uint8Array | number = reply) {
      const server = createServer((request, response) => {
        void buffer(request).then((query) => {
          const body = request.headers["content-type"] === "application/timestamp-query" ? answer(query) : 415;
          if (typeof body === "number") response.writeHead(body).end();
          else response.writeHead(200, { "content-type": "application/timestamp-reply" }).end(body);
        });
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => {
        server.close().closeAllConnections();
      });
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}/stamp`;
    },
  };
}
