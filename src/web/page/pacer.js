// Newer work cancels older work. But a slider moves faster than any answer comes, so the older work
// first gets a moment to show something.

const MOMENT = 120;

/**
 * @param {(signal: AbortSignal, shown: () => void) => void} work
 * @returns {() => void} Starts the work afresh.
 */
export function pace(work) {
  let controller = new AbortController();
  let [isFresh, isWanted] = [false, false];

  function start() {
    isWanted = isFresh;
    if (isFresh) return;
    controller.abort();
    const own = (controller = new AbortController());
    const shown = () => {
      if (own !== controller) return;
      isFresh = false;
      if (isWanted) start();
    };
    isFresh = true;
    setTimeout(shown, MOMENT);
    work(own.signal, shown);
  }
  return start;
}
