/** What kind of device this is. The first match counts, since each browser also names older ones. */

const DEVICES = /** @type {const} */ ([
  [/iPhone/, "iPhone"],
  [/iPad/, "iPad"],
  [/Android/, "Android"],
  [/CrOS/, "Chromebook"],
  [/Macintosh/, "Mac"],
  [/Windows/, "Windows"],
  [/Linux/, "Linux"],
]);
const BROWSERS = /** @type {const} */ ([
  [/ Line\//, "LINE"],
  [/Edg(A|iOS)?\//, "Edge"],
  [/SamsungBrowser/, "Samsung Internet"],
  [/Firefox|FxiOS/, "Firefox"],
  [/Chrome|CriOS/, "Chrome"],
  [/Safari/, "Safari"],
]);

/** @param {typeof DEVICES | typeof BROWSERS} kinds */
const find = (kinds) => kinds.find(([pattern]) => pattern.test(navigator.userAgent))?.[1];

/** An iPad says that it is a Mac, but no Mac has a touch screen. */
const device = () =>
  find(DEVICES) === "Mac" && navigator.maxTouchPoints > 1 ? "iPad" : find(DEVICES);

export const isIos = () => device() === "iPhone" || device() === "iPad";

/** Its name in the list of a player's devices, which reads the same in both languages. */
export const deviceLabel = () => [device(), find(BROWSERS)].filter(Boolean).join(" · ") || null;
