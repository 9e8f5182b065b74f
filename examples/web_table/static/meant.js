// Keeps input that nobody meant from reaching the page.
//
// A click often puts something else under the pointer: the next card, or a whole new screen. An
// *echo* is another click on the same spot soon after, which was aimed at what has just gone. A key
// that is held down or struck twice is the same thing.

// In milliseconds. A player who knows the next move can press Enter on purpose quite soon.
const CLICK_ECHO = 900, KEY_ECHO = 250;
const ECHO_DISTANCE = 30;  // In pixels.
let lastClick, echoTime, echoesEnd = 0, isWorking = false;

const showBusy = () => { document.getElementById("table").ariaBusy = isWorking || performance.now() < echoesEnd };

// Call this when the last click has changed the page.
export function ignoreEchoes() {
  if (!lastClick) return;
  echoesEnd = performance.now() + echoTime;
  showBusy();
  setTimeout(showBusy, echoTime + 5);
}

// Runs a task that changes the page, and takes no click until it is done.
export async function once(task) {
  isWorking = true;
  showBusy();
  try {
    if (await task() !== "nothing changed") ignoreEchoes();
  } finally {
    isWorking = false;
    showBusy();
  }
}

addEventListener("click", event => {
  // A key's click has no place, so all such clicks count as on the same spot.
  const at = event.detail ? [event.screenX, event.screenY] : [-1000, -1000];
  const isNear = lastClick && Math.hypot(at[0] - lastClick[0], at[1] - lastClick[1]) < ECHO_DISTANCE;
  if (isWorking || (isNear && performance.now() < echoesEnd)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    [lastClick, echoTime, echoesEnd] = [at, event.detail ? CLICK_ECHO : KEY_ECHO, 0];
  }
}, true);

addEventListener("keydown", event => {
  if (!["Enter", " "].includes(event.key)) echoesEnd = 0;  // The player has moved to something else.
  else if (event.repeat) event.preventDefault();
}, true);
