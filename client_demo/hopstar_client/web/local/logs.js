/** The local games of this tab's profile. None of this needs Python. */
import { gamesDatabase } from "../base/databases.js";
import { PROFILE } from "../base/profiles.js";
import { Shelf } from "./shelf.js";

export const DATABASE = gamesDatabase(PROFILE);
export const shelf = new Shelf(DATABASE);
