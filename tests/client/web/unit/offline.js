/** Import this before a module that opens the shared connection. Its socket never opens. */
import { mock } from "node:test";
import "./browser.js";

// The connection's timers would keep the process alive.
mock.timers.enable({ apis: ["setInterval", "setTimeout"] });
globalThis.location = { origin: "http://localhost", pathname: "/" };
globalThis.WebSocket = class extends EventTarget {};
