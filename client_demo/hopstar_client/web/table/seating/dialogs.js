export { openHandover } from "./handover.js";
export { openRoomSettings } from "./room-settings.js";
export { openSeats } from "./seats.js";
