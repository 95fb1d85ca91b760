import { attempt } from "../../ui/refusals.js";

/**
 * What to call after every change, to have `work` done for the latest only. It waits for the changes
 * to pause, and never has two under way, so a held key asks the server for almost nothing.
 * @param {number} pauseMs @param {() => Promise<unknown>} work @param {AbortSignal} signal
 */
export function latestOnly(pauseMs, work, signal) {
  let timer = 0;
  let underWay = Promise.resolve();
  let isQueued = false;
  const run = () => {
    if (isQueued) return;
    isQueued = true;
    underWay = underWay.then(() => {
      isQueued = false;
      return signal.aborted ? undefined : attempt(work());
    });
  };
  return (waitMs = pauseMs) => {
    clearTimeout(timer);
    timer = setTimeout(run, waitMs);
  };
}
