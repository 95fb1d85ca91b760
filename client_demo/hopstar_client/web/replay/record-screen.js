/** @import { Visit } from "../app/routes.js" */
import { hasString, t } from "../app/areas.js";
import { deadEnd } from "../app/dead-end.js";
import { preview } from "../games/preview.js";
import { loadGame } from "../games/registry.js";
import { readRecord } from "../record/importing.js";
import { h } from "../ui/dom.js";
import { COLORS } from "../ui/token.js";
import { offerRecord } from "./exporting.js";
import { Reel } from "./reel.js";
import { cpuName, Story } from "./story.js";
import { keepAddress, replayTheatre, tool } from "./theatre.js";

/**
 * The replay of an opened record. The record is in the tab's history entry, so that it outlasts a
 * reload and is stored nowhere else.
 * @param {Visit} visit
 */
export async function mount({ root, params: [ply], signal }) {
  const data = history.state?.record;
  if (typeof data !== "string") {
    const way = h("a", { class: "button primary", href: "/#/record" }, t("replay.open_record"));
    root.append(deadEnd(t("replay.no_record"), way));
    return;
  }
  const {
    game: id,
    options,
    players,
    colors,
    frames,
    places,
    reason,
    record,
  } = await readRecord(data, signal);
  const [game, { layout }] = await Promise.all([loadGame(id), preview(id, { options }, signal)]);
  const usable = new Set(colors.filter((color) => COLORS.includes(color)));
  const paints = usable.size === players.length ? colors : COLORS.slice(0, players.length);
  const story = Object.assign(new Story(game, options, layout, paints), {
    frames,
    players: players.map(translated),
    places,
    reason,
  });
  const reel = new Reel(story, Number(ply), signal);
  keepAddress(reel, () => `/#/record/${reel.ply}`);
  root.append(
    replayTheatre(reel, [
      tool("download", t("export.action"), () => offerRecord(record, `hopstar-${id}`)),
      tool("file", t("replay.another"), "/#/record"),
    ]),
  );
}

/** A record names a CPU in English, whoever saved it. @param {string} name */
function translated(name) {
  const level = /^CPU \((\w+)\)$/.exec(name)?.[1];
  return hasString(`level.${level}`) ? cpuName(level) : name;
}
