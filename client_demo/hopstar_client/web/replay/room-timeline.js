/** @import { Failure, Frame, Room } from "../net/protocol.js" */
import { t } from "../base/i18n.js";
import { preview } from "../games/preview.js";
import { loadGame } from "../games/registry.js";
import { Refusal } from "../net/connection.js";
import { Feed } from "../net/feed.js";
import { me } from "../net/my-games.js";
import { readCode } from "../net/room.js";
import { connection } from "../net/session.js";
import { h } from "../ui/dom.js";
import { errorPage } from "../ui/error-page.js";
import { cpuName } from "../ui/names.js";
import { attempt, explain } from "../ui/refusals.js";
import { Timeline } from "./timeline.js";

/**
 * Watch a room, and keep its timeline up with every move and takeback.
 * @param {string} typed Its code, from the address.
 * @param {HTMLElement} root Shows "loading", or an error if the room is gone.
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
    root.replaceChildren(errorPage(explain(failure)));
  }, signal);
  await new Promise((resolve) => feed.events.on(resolve, signal));

  const current = () => /** @type {Room} */ (feed.room);
  const { game: id, options, seats } = current();
  const [game, { layout }] = await Promise.all([loadGame(id), preview(id, { options }, leaving)]);
  const colors = seats.map(({ color }) => color);
  const timeline = new Timeline(game, options, layout, colors);

  const fetchFrames = async () => (await connection.request("export", { room }, leaving)).frames;
  let isFetching = false;
  const update = async () => {
    if (isFetching) return;
    let frames = matchingFrames(timeline.frames, current());
    // The room may move on, or back, while its frames are on their way.
    while (frames.length <= current().ply && !signal.aborted) {
      isFetching = true;
      const fetched = await fetchFrames().finally(() => {
        isFetching = false;
      });
      frames = matchingFrames(fetched, current());
    }
    updateTimeline(timeline, current(), frames);
  };
  await update();
  feed.events.on(() => attempt(update()), signal);
  return { room, timeline, signal };
}

/**
 * The frames that still match the room's moves, plus its last move if that comes next.
 * @param {Frame[]} frames @param {Room} room
 */
function matchingFrames(frames, { moves, ply, last, mark }) {
  const firstDifference = frames.findIndex(
    (frame, index) => index > 0 && frame.move !== moves[index - 1],
  );
  const kept = firstDifference < 0 ? frames : frames.slice(0, firstDifference);
  // Between a takeback and its snapshot the room has no mark, and `last` is the undone move.
  return mark && ply > 0 && kept.length === ply ? [...kept, last] : kept;
}

/** @param {Timeline} timeline @param {Room} room @param {Frame[]} frames */
function updateTimeline(timeline, { seats, places, reason, status, clocks }, frames) {
  timeline.frames = frames;
  timeline.places = places;
  timeline.reason = reason;
  timeline.resigned = [...seats.keys()].filter((seat) => seats[seat].resigned);
  timeline.forfeited = [...seats.keys()].filter((seat) => seats[seat].forfeited);
  timeline.timedOut = timeline.resigned.filter((seat) => clocks?.left_ms[seat] === 0);
  timeline.ownSeats = [...seats.keys()].filter((seat) => seats[seat].player === me());
  timeline.isLive = status !== "ended";
  timeline.players = seats.map(({ kind, player, name, level }) =>
    kind === "cpu" && !player ? cpuName(level) : (name ?? ""),
  );
  timeline.levels = seats.map(({ player, level }) => (player ? undefined : level));
  timeline.changed.emit();
}
