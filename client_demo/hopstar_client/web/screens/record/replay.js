/** @import { Visit } from "../../base/navigation.js" */
import { hasString, t } from "../../base/areas.js";
import { preview } from "../../games/preview.js";
import { loadGame } from "../../games/registry.js";
import { offerRecord } from "../../replay/exporting.js";
import { Reel } from "../../replay/reel.js";
import { cpuName, Story } from "../../replay/story.js";
import { keepAddress, replayTheatre, tool } from "../../replay/theatre.js";
import { deadEnd } from "../../ui/dead-end.js";
import { h } from "../../ui/dom.js";
import { COLORS } from "../../ui/token.js";
import { readRecord } from "./importing.js";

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
