/** @import { Chapter, Game } from "../game.js" */
import { t } from "../../base/i18n.js";
import { questions } from "../../ui/faq.js";
import { goal, topics } from "../lessons/cards.js";

const RULES = {
  take: { position: "3/5/7 a", moves: ["c3"] },
  last: { position: "0/1/4 a", moves: ["c4", "b1"] },
};
const TIPS = {
  twins: { position: "0/3/6 a", moves: ["c3", "b1", "c1"] },
  singles: { position: "1/1/5 a", moves: ["c4", "a1", "b1", "c1"] },
};

/** @param {Game} game @param {AbortSignal} signal @returns {Promise<Chapter[]>} */
export async function writeChapters(game, signal) {
  const [aim, rules, tips] = await Promise.all([
    goal(game, signal),
    topics(game, "nim357", RULES, signal),
    topics(game, "nim357", TIPS, signal),
  ]);
  const asked = questions(`${game.id}.help`, ["first", "secret", "rulings"]);
  return Object.entries({ aim, rules, tips, asked }).map(([name, content]) => ({
    title: t(`nim357.help.${name}`),
    content: [content],
  }));
}
