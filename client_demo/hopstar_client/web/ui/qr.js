import { t } from "../base/i18n.js";
import { connection } from "../net/session.js";
import { svg } from "./dom.js";
import { attempt } from "./refusals.js";

const QUIET_BORDER = 4;

/** @param {string} text @param {AbortSignal} signal */
export function qrCode(text, signal) {
  const picture = svg("svg", { class: "qr", role: "img", "aria-label": t("app.qr") });
  const draw = async () => {
    const { rows } = await connection.request("qr", { text }, signal);
    const runs = rows.flatMap((row, y) =>
      Array.from(
        row.matchAll(/1+/g),
        (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`,
      ),
    );
    const size = rows.length + 2 * QUIET_BORDER;
    picture.setAttribute("viewBox", `${-QUIET_BORDER} ${-QUIET_BORDER} ${size} ${size}`);
    picture.append(svg("path", { d: runs.join("") }));
  };
  attempt(draw());
  return picture;
}
