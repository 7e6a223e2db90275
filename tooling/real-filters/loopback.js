// Preloaded into Portkey, which has no option for its address: binds it to a free port on loopback, and says which.
import { Server } from "node:net";

const { listen } = Server.prototype;

Server.prototype.listen = function (...args) {
  this.once("listening", () => process.send(this.address()));
  return listen.call(this, 0, "127.0.0.1", ...args.filter((argument) => typeof argument === "function"));
};

process.on("disconnect", () => process.exit());
