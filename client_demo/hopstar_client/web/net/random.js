/**
 * Random text in hexadecimal. `crypto.randomUUID` would be withheld over plain HTTP.
 * @param {number} bytes
 */
export function randomText(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}
