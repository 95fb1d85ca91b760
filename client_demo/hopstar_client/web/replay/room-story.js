/** @import { Failure, Frame, Room } from "../net/protocol.js" */
import { t } from "../base/areas.js";
import { preview } from "../games/preview.js";
import { loadGame } from "../games/registry.js";
import { Refusal } from "../net/connection.js";
import { Feed } from "../net/feed.js";
import { readCode } from "../net/room.js";
import { connection } from "../net/session.js";
import { deadEnd } from "../ui/dead-end.js";
import { h } from "../ui/dom.js";
import { attempt, explain } from "../ui/refusals.js";
import { cpuName, Story } from "./story.js";

/**
 * Watch a room, and keep its story up with every move and takeback.
 * @param {string} typed Its code, from the address.
 * @param {HTMLElement} root Told of the wait, and if the room is gone.
 * @param {AbortSignal} leaving
 */
export async function openRoom(typed, root, leaving) {
  const room = readCode(typed);
  if (!room) throw new Refusal({ code: "unknown_room", message: typed });
  const life = new AbortController();
  const { signal } = life;
  leaving.addEventListener("abort", () => life.abort());
  root.append(h("h1", { class: "loading" }, t("replay.loading")));
  const feed = new Feed(connection, room, signal);
  feed.closed.on((/** @type {Failure} */ failure) => {
    life.abort();
    root.replaceChildren(deadEnd(explain(failure)));
  }, signal);
  await new Promise((resolve) => feed.events.on(resolve, signal));

  const current = () => /** @type {Room} */ (feed.room);
  const { game: id, options, seats } = current();
  const [game, { layout }] = await Promise.all([loadGame(id), preview(id, { options }, leaving)]);
  const colors = seats.map(({ color }) => color);
  const story = new Story(game, options, layout, colors);
  const mine = seats.findIndex(({ player }) => player === connection.greeting?.player);
  story.ownSeat = mine < 0 ? null : mine;

  const fetchFrames = async () => (await connection.request("export", { room }, leaving)).frames;
  let isFetching = false;
  const update = async () => {
    if (isFetching) return;
    let frames = agreeing(story.frames, current());
    // The room may move on, or back, while its frames are on their way.
    while (frames.length <= current().ply && !signal.aborted) {
      isFetching = true;
      const fetched = await fetchFrames().finally(() => {
        isFetching = false;
      });
      frames = agreeing(fetched, current());
    }
    retell(story, current(), frames);
  };
  await update();
  feed.events.on(() => attempt(update()), signal);
  return { room, story, signal };
}

/**
 * As many of the room's frames as are known from these and from its last move.
 * @param {Frame[]} frames @param {Room} room
 */
function agreeing(frames, { moves, ply, last, mark }) {
  const parting = frames.findIndex((frame, index) => index > 0 && frame.move !== moves[index - 1]);
  const kept = parting < 0 ? frames : frames.slice(0, parting);
  // Between a takeback and its snapshot the room has no mark, and `last` is the undone move.
  return mark && ply > 0 && kept.length === ply ? [...kept, last] : kept;
}

/** @param {Story} story @param {Room} room @param {Frame[]} frames */
function retell(story, { seats, places, reason, status }, frames) {
  story.frames = frames;
  story.places = places;
  story.reason = reason;
  story.isLive = status !== "ended";
  story.players = seats.map(({ kind, player, name, level }) =>
    kind === "cpu" && !player ? cpuName(level) : (name ?? ""),
  );
  story.changed.emit();
}
