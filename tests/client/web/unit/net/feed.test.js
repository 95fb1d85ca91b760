import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Emitter } from "#web/base/emitter.js";
import { Feed } from "#web/net/feed.js";

async function watching() {
  const asked = [];
  const request = async (type, fields) => asked.push({ type, ...fields });
  const connection = { status: "online", messages: new Emitter(), changed: new Emitter(), request };
  const feed = new Feed(connection, "ROOM", new AbortController().signal);
  const send = (message) => connection.messages.emit({ room: "ROOM", ...message });
  send({ type: "snapshot", seq: 3, mark: "m3" });
  await settled();
  return { feed, send, asked };
}

test("each event of this room is applied once", async () => {
  const { feed, send } = await watching();
  const applied = [];
  feed.events.on(({ seq }) => applied.push(seq));
  for (const seq of [4, 4, 3, 5]) send({ type: "noted", seq });
  send({ type: "noted", seq: 6, room: "OTHER" });
  assert.deepEqual(applied, [4, 5]);
});

test("after a gap, the room is watched again from its last event", async () => {
  const { feed, send, asked } = await watching();
  send({ type: "noted", seq: 5 });
  assert.equal(feed.room.seq, 3);
  assert.deepEqual(asked.at(-1), { type: "watch", room: "ROOM", after: 3, mark: "m3" });
});

test("the last 200 lines of chat are kept, and none is said twice", async () => {
  const { feed, send } = await watching();
  let said = 0;
  feed.said.on(() => said++);
  const lines = Array.from({ length: 201 }, (_, key) => ({ key }));
  send({ type: "chat", lines: [...lines, lines[200]] });
  assert.deepEqual([said, feed.chat.size, feed.chat.has(0)], [201, 200, false]);
});
