/** The first boards, which are kept so that they can be drawn before Python is up. */
/** @import { PreviewOk } from "../net/protocol.js" */
import { recall, remember } from "./derived.js";

/** @typedef {{game: string, options?: object, position?: string, moves?: string[]}} Variation */

/** @param {Variation} variation */
const keyOf = ({ game, options = {}, position, moves }) =>
  JSON.stringify(["preview", game, Object.entries(options).sort(), position, moves]);

/** @param {Variation} variation @returns {Promise<PreviewOk | undefined>} */
export const recallBoard = (variation) => recall(keyOf(variation));

/**
 * A table asks by its options in full, and a set-up by those that were chosen.
 * @param {Variation} variation @param {PreviewOk} reply
 */
export const rememberBoard = (variation, reply) =>
  remember({
    [keyOf(variation)]: reply,
    [keyOf({ ...variation, options: reply.options })]: reply,
  });
