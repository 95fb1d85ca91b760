/** WebAuthn, to and from its JSON form. Safari 16 cannot yet convert that by itself. */
import { fromBase64, toBase64 } from "../../net/base64.js";
import { deviceLabel } from "../../net/device.js";
import { connection } from "../../net/session.js";

/** Browsers withhold it over plain HTTP, and it takes no IP address for a site's name. */
export const hasPasskeys = () =>
  "PublicKeyCredential" in window && !/^([\d.]+|\[.*\])$/.test(location.hostname);

/** @param {{id: string}[]} [listed] */
const withBytes = (listed = []) => listed.map((one) => ({ ...one, id: fromBase64(one.id) }));

/** It rejects with a `DOMException` if the person or the device says no. @param {AbortSignal} signal */
export async function addPasskey(signal) {
  const { options } = await connection.request("passkey_options", { purpose: "add" }, signal);
  const publicKey = {
    ...options,
    challenge: fromBase64(options.challenge),
    user: { ...options.user, id: fromBase64(options.user.id) },
    excludeCredentials: withBytes(options.excludeCredentials),
  };
  const credential = asText(await navigator.credentials.create({ publicKey, signal }));
  await connection.request("add_passkey", { credential, device: deviceLabel() });
}

/** A code that makes this a device of a passkey's player. @param {AbortSignal} signal */
export async function codeFromPasskey(signal) {
  const { options } = await connection.request("passkey_options", { purpose: "sign_in" }, signal);
  const publicKey = {
    ...options,
    challenge: fromBase64(options.challenge),
    allowCredentials: withBytes(options.allowCredentials),
  };
  const credential = asText(await navigator.credentials.get({ publicKey, signal }));
  return (await connection.request("use_passkey", { credential }, signal)).code;
}

/** @param {any} credential */
function asText({ id, rawId, type, response }) {
  const parts = [
    "clientDataJSON",
    "attestationObject",
    "authenticatorData",
    "signature",
    "userHandle",
  ]
    .filter((part) => response[part])
    .map((part) => [part, toBase64(response[part])]);
  return JSON.stringify({ id, rawId: toBase64(rawId), type, response: Object.fromEntries(parts) });
}
