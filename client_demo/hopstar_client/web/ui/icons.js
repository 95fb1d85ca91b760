import { svg } from "./dom.js";

const SPEAKER = "M4 9.5v5h3.5l4.5 4v-13l-4.5 4z";

const OUTLINES = {
  book: "M12 6.5c-2-1.5-5-2-8.5-1.5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5v-13c-3.5-.5-6.5 0-8.5 1.5v13",
  bulb: "M9 17.5c0-3.5-3.5-4-3.5-8a6.5 6.5 0 0 1 13 0c0 4-3.5 4.5-3.5 8zM10 21h4",
  chart: "M4 4v16h16M8 15l3.5-4.5 3 2.5 5-6.5",
  chat: "M6 4.5h12a3 3 0 0 1 3 3v6.5a3 3 0 0 1-3 3h-6l-4.5 4v-4h-1.5a3 3 0 0 1-3-3v-6.5a3 3 0 0 1 3-3z",
  check: "M5 12.5l4.5 4.5 9.5-10",
  close: "M6 6l12 12M18 6l-12 12",
  copy: "M9 9h11v11h-11zM15 5v-1h-11v11h1",
  cpu: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-10a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8v-4M10.5 4h3M9 13v1.5M15 13v1.5M1.5 13v2M22.5 13v2",
  device: "M8 2.5h8a2 2 0 0 1 2 2v15a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2v-15a2 2 0 0 1 2-2zM11 18h2",
  equal: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M8.5 10h7M8.5 14h7",
  exit: "M10 4h-5v16h5M10 12h10M16 8l4 4-4 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  flag: "M5 21v-17c5-3 9 3 14 0v10c-5 3-9-3-14 0",
  friends:
    "M9 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20c0-7 13-7 13 0M16 5a3.3 3.3 0 0 1 0 6.2M18.5 15.2c2 .8 3 2.4 3 4.8",
  menu: "M4 6.5h16M4 12h16M4 17.5h16",
  mute: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  next: "M9 5l7 7-7 7",
  pencil: "M4 20l1-4.5 11.5-11.5 3.5 3.5-11.5 11.5zM14 6.5l3.5 3.5",
  play: "M8 5v14l11-7z",
  puzzle: "M4 8h4.5c-2-6 7-6 5 0h4.5v4c5.5-2 5.5 6 0 4v4h-14v-4c5 2 5-6 0-4z",
  rotate: "M20 12a8 8 0 1 1-3-6.2M18 2v4.5h-4.5",
  send: "M12 19v-14M6 11l6-6 6 6",
  share: "M12 15v-12M8 6.5l4-3.5 4 3.5M7.5 10h-2.5v11h14v-11h-2.5",
  sliders:
    "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M9.5 14.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  sound: `${SPEAKER}M15.5 9.5c1.3 1.5 1.3 3.5 0 5M18.5 6.5c3 3.2 3 7.8 0 11`,
  undo: "M8.5 4.5l-4.5 4.5 4.5 4.5M4 9h10.5a5.2 5.2 0 0 1 0 10.5h-4.5",
};

/** @typedef {keyof typeof OUTLINES} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: OUTLINES[name] }));
}
