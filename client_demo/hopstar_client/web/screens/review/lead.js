/** @import { Frame } from "../../net/protocol.js" */

/** @param {number[]} values */
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/**
 * How many moves each seat is ahead of the table's average, in each frame. Somebody alone is
 * measured against their own first estimate.
 * @param {Frame[]} frames @param {number[][]} toGo After each move, each seat's moves to finish.
 */
export function leads(frames, toGo) {
  const made = frames[0].finished.map(() => 0);
  // Counting the moves made keeps the lead from changing hands with every turn.
  const totals = toGo.map((left, index) => {
    made[frames[index + 1].seat ?? 0] += 1;
    return left.map((moves, seat) => moves + made[seat]);
  });
  const ahead = totals.map((each) => {
    const par = each.length > 1 ? mean(each) : totals[0][0];
    return each.map((total) => par - total);
  });
  // An estimate favours whoever has just moved, which the mean over one round evens out.
  const steadied = ahead.map((each, index) => {
    const round = ahead.slice(Math.max(0, index + 1 - each.length), index + 1);
    return each.map((_, seat) => mean(round.map((then) => then[seat])));
  });
  return [made.map(() => 0), ...steadied];
}

/** The seat in front and its margin over the next, in moves. @param {number[]} ahead */
export function leader(ahead) {
  const [seat, second] = [...ahead.keys()].sort((a, b) => ahead[b] - ahead[a]);
  return { seat, by: ahead[seat] - (ahead[second] ?? 0) };
}
