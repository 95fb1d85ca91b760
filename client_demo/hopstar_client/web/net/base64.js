/** As the protocol takes a file. @param {ArrayBuffer | Uint8Array} bytes */
export const toPlainBase64 = (bytes) =>
  btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));

/** The URL-safe kind, of Web Push and WebAuthn. @param {ArrayBuffer} bytes */
export const toBase64 = (bytes) =>
  toPlainBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** @param {string} text */
export const fromBase64 = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
