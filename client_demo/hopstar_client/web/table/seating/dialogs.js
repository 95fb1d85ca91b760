export { openInvitation } from "../waiting/invitation.js";
export { openHandover } from "./handover.js";
export { adjudicate, openAbout, openPeople } from "./people.js";
export { openRoomSettings } from "./room-settings.js";
export { openSeats } from "./seats.js";
