/** Getting ready for a quick start with no network, after a download or an update. */
import { planTable, savedChoices } from "../games/choices.js";
import { GAME_IDS, loadGame } from "../games/registry.js";
import { rememberBoard } from "./boards.js";
import { LocalConnection } from "./connection.js";
import { recall } from "./derived.js";
import { fetchSource } from "./runtime.js";

/** Start Python once, and keep its bytecode and each game's first boards. Tabs take turns. */
export const prepare = () =>
  navigator.locks.request("hopstar.prepare", async () => {
    if ((await recall("edition")) === (await fetchSource()).edition) return;
    // Compiling takes seconds and much memory, so a table's worker never does it.
    const worker = new LocalConnection();
    try {
      for (const variation of await firstBoards()) {
        await rememberBoard(variation, await worker.request("preview", variation));
      }
      await worker.compile();
    } finally {
      worker.stop();
    }
  });

async function firstBoards() {
  const games = await Promise.all(GAME_IDS.map(loadGame));
  return games.flatMap((game) => [
    { game: game.id, options: planTable(game, savedChoices(game, "cpu")).options },
    ...(game.showcase ? [{ game: game.id, ...game.showcase }] : []),
  ]);
}
