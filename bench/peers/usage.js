// What some processes and all their descendants have used, as Linux tells it.
const { readdirSync, readFileSync } = require("node:fs");

const MICROSECONDS_A_TICK = 1e4;

/** Empty if the process has ended. @param {string} pid @param {string} file */
function read(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

/** The fields after the process's name. @param {string} pid */
const status = (pid) => read(pid, "stat").split(") ").at(-1)?.split(" ") ?? [];

/** @param {string[]} roots */
function family(roots) {
  /** @type {string[]} */
  const names = readdirSync("/proc");
  const all = names.filter((name) => /^\d+$/.test(name));
  const parents = all.map((pid) => [pid, status(pid)[1]]);
  const found = new Set(roots);
  for (const member of found) {
    for (const [pid, parent] of parents) if (parent === member) found.add(pid);
  }
  return found;
}

/**
 * CPU time, with that of children that have ended, and memory, in which a shared page counts once.
 * @param {string[]} roots
 */
function usage(roots) {
  const total = { micros: 0, kb: 0 };
  for (const pid of family(roots)) {
    for (const ticks of status(pid).slice(11, 15).map(Number))
      total.micros += ticks * MICROSECONDS_A_TICK;
    total.kb += Number(/^Pss:\s+(\d+)/m.exec(read(pid, "smaps_rollup"))?.[1] ?? 0);
  }
  return total;
}

module.exports = { usage };
