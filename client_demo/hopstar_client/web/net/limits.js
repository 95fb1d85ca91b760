/** The protocol's limits on what a request carries. */

export const NAME_LENGTH = 24;
export const TITLE_LENGTH = 48;
export const CODE_LENGTH = 64;
/** The most `moves` that `create` takes, and so that an analysis may have. */
export const MOST_MOVES = 1000;
