/** The least cost of each grade, in moves. The coach tells of nothing that costs less than a slip. */
export const GRADES = { blunder: 1.5, mistake: 0.8, slip: 0.25 };

/** As it is shown. @param {number} cost */
export const rounded = (cost) => Math.round(cost * 10) / 10;

/** By the figure shown, so that two buttons with one figure have one word. @param {number} cost */
export function gradeOf(cost) {
  if (rounded(cost) >= GRADES.blunder) return "blunder";
  return rounded(cost) >= GRADES.mistake ? "mistake" : "slip";
}

/** How a new try compares with the move of the game. @param {number} cost @param {number} before */
export function verdictOf(cost, before) {
  if (cost < GRADES.slip) return "good";
  if (Math.abs(cost - before) < GRADES.slip) return "level";
  return cost < before ? "better" : "worse";
}
