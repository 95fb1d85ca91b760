/** The local games of this tab's profile. None of this needs Python. */
import { gamesDatabase } from "../base/databases.js";
import { PROFILE } from "../base/profiles.js";
import { Shelf } from "./shelf.js";

export const DATABASE = gamesDatabase(PROFILE);
export const shelf = new Shelf(DATABASE);

/** Its entries, in the stored format. @param {string} code */
export const readLog = (code) => shelf.read(code);

/** Each room as it was last shown. */
export const listRooms = () => shelf.rooms();

/** @param {string} code */
export const removeRoom = (code) => shelf.remove(code);
