import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "#web/net/game-list.js";

const [ME, BEN, CPU] = [
  { kind: "person", player: "me" },
  { kind: "person", player: "ben" },
  { kind: "cpu" },
];
const game = (room, fields) => ({
  room,
  status: "playing",
  seats: [ME, BEN],
  updated_at: 1,
  ...fields,
});
const rooms = (listed, bookmarks = []) => arrange(listed, bookmarks, "me").map(({ room }) => room);

test("what waits for the player is first, and two games without people are last", () => {
  const solo = (at) => game(`cpu${at}`, { seats: [ME, CPU], my_turn: true, updated_at: at });
  const listed = [
    ...[1, 3, 2].map(solo),
    game("ended", { status: "ended" }),
    game("theirs"),
    game("mine", { my_turn: true }),
    game("asked", { status: "waiting", seats: [BEN, { kind: "open", player: "me" }] }),
  ];
  assert.deepEqual(rooms(listed), ["mine", "asked", "theirs", "ended", "cpu3", "cpu2"]);
});

test("what the table showed later wins, unless the game has ended", () => {
  const bookmarks = [{ room: "A", summary: game("A", { ply: 5, updated_at: 10 }) }];
  const ply = (fields) =>
    arrange([game("A", { ply: 4, ...fields })], bookmarks, "me")[0].summary.ply;
  assert.deepEqual(
    [{ updated_at: 9 }, { updated_at: 11 }, { status: "ended" }].map(ply),
    [5, 4, 4],
  );
});

test("an early release's bookmarks are listed with the rest", () => {
  const bookmarks = [
    { room: "cpu", mode: "cpu", at: 3 },
    { room: "friends", mode: "friends", at: 2 },
    { room: "mine", mode: "friends", at: 1 },
  ];
  assert.deepEqual(rooms([game("mine", { my_turn: true })], bookmarks), ["mine", "friends", "cpu"]);
});
