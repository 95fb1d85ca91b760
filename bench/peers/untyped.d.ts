// What this folder imports has no types here, so it checks the same with or without the peers.
declare module "@colyseus/core";
declare module "@colyseus/sdk";
declare module "@colyseus/ws-transport";
declare module "@msgpack/msgpack";
declare module "boardgame.io/core";
declare module "boardgame.io/server";
declare module "node:*";
declare module "socket.io-client";
declare module "ws";
