// Runs one of the peers: node serve.js colyseus|boardgameio PORT
const { argv } = require("node:process");

const [name, port] = argv.slice(2);
require(`./${name}`).serve(Number(port));
