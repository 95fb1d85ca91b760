import assert from "node:assert/strict";
import { test } from "node:test";
import { Emitter } from "#web/base/emitter.js";

test("a listener hears each value until its signal is aborted", () => {
  const [emitter, listening, heard] = [new Emitter(), new AbortController(), []];
  emitter.on((value) => heard.push(value), listening.signal);
  emitter.on(() => heard.push("too late"), AbortSignal.abort());
  emitter.emit(1);
  listening.abort();
  emitter.emit(2);
  assert.deepEqual(heard, [1]);
});
