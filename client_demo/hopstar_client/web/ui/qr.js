import { t } from "../base/i18n.js";
import { connection } from "../net/session.js";
import { svg } from "./dom.js";
import { attempt } from "./refusals.js";

const QUIET_BORDER = 4;

const blank = () => svg("svg", { class: "qr", role: "img", "aria-label": t("app.qr") });

/** It is blank until the server has made the code. @param {string} text @param {AbortSignal} signal */
export function qrCode(text, signal) {
  const picture = blank();
  attempt(connection.request("qr", { text }, signal).then(({ rows }) => qrPicture(rows, picture)));
  return picture;
}

/** @param {string[]} rows Of 0 and 1. @param {SVGSVGElement} [picture] To draw in. */
export function qrPicture(rows, picture = blank()) {
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const size = rows.length + 2 * QUIET_BORDER;
  picture.setAttribute("viewBox", `${-QUIET_BORDER} ${-QUIET_BORDER} ${size} ${size}`);
  picture.append(svg("path", { d: runs.join("") }));
  return picture;
}
