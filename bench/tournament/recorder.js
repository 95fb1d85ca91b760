/** Notes what the projector's page draws from now on. It gives the notes, which go on growing. */
() => {
  const now = () => performance.timeOrigin + performance.now();
  const piecesOn = (tile) =>
    Object.fromEntries(
      Array.from(tile.querySelectorAll("[data-piece]"), ({ dataset }) => [
        dataset.piece,
        dataset.seat,
      ]),
    );
  const notes = { first: {}, drawn: [], frames: [], longTasks: [] };
  for (const tile of document.querySelectorAll(".wall > li")) {
    notes.first[tile.dataset.room] = piecesOn(tile);
  }

  let unpainted = [];
  new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      const node = addedNodes[0];
      if (!node?.classList?.contains("trail")) continue;
      const tile = target.closest("[data-room]");
      // A move's path is a plan while its piece is on the way, and played once it has landed.
      const pieces = node.classList.contains("played") ? piecesOn(tile) : null;
      unpainted.push({ room: tile.dataset.room, pieces });
    }
  }).observe(document.querySelector(".wall"), { childList: true, subtree: true });

  const onFrame = (time) => {
    notes.frames.push(time);
    const painting = unpainted;
    unpainted = [];
    // A task that is queued here runs once this frame has been painted.
    setTimeout(() => notes.drawn.push(...painting.map((change) => ({ ...change, at: now() }))));
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);

  new PerformanceObserver((list) => {
    notes.longTasks.push(...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  return notes;
};
