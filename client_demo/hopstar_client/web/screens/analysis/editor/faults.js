/** @import { Failure } from "../../../net/protocol.js" */
/** @import { Editor } from "./editor.js" */
import { hasString, t } from "../../../base/i18n.js";
import { colorName } from "../../../ui/colors.js";

/**
 * What is wrong with the editor's position, in the person's language.
 * @param {Failure} fault @param {Editor} editor @param {string[]} colors
 */
export function describeFault({ reason, at = [], seat = 0, wanted = 0 }, editor, colors) {
  const { surface, setup } = editor;
  const [first = ""] = at;
  const letter = setup.cells.get(first);
  const key = `editor.fault.${reason}`;
  const side = reason?.endsWith("_count") ? (at.length > wanted ? ".over" : ".under") : "";
  return t(hasString(key + side) ? key + side : "editor.fault.bad_setup", {
    name: colorName(colors[seat]),
    piece: surface.palette.find((piece) => piece.letter === letter)?.label ?? "",
    king: surface.king ?? "",
    place: first && (surface.nameOf?.(first) ?? first),
    count: Math.abs(at.length - wanted),
    wanted,
  });
}
