/** The longest that the usual desktops allow between the presses of a double click. */
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 5;

/** These take every press, as long as it is they that took the one before. */
const REPEATABLE = ".cm-editor, [role=separator], [data-repeats=true]";

let lastPress: PointerEvent | undefined;
/** What the first press of a double click landed on. Undefined during a single click. */
let firstTarget: EventTarget | null | undefined;

function notePress(press: PointerEvent) {
  const isRepeat =
    lastPress?.button === press.button &&
    press.timeStamp - lastPress.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(press.clientX - lastPress.clientX, press.clientY - lastPress.clientY) <= DOUBLE_CLICK_PIXELS;
  firstTarget = isRepeat ? (firstTarget ?? lastPress?.target) : undefined;
  lastPress = press;
}

function repeatableOf(target: EventTarget | null) {
  return target instanceof Element ? target.closest(REPEATABLE) : null;
}

function drop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function dropIfRepeated(event: MouseEvent) {
  const isByKeyboard = event.type === "click" && event.detail === 0;
  const repeatable = repeatableOf(event.target);
  // The user may have set a longer interval for their desktop, which `detail` follows.
  if (isByKeyboard || (firstTarget === undefined && event.detail < 2)) return;
  if (repeatable && (firstTarget === undefined || repeatable === repeatableOf(firstTarget))) return;
  if (event.type.startsWith("pointer")) return event.stopImmediatePropagation();
  // A second press on the same text selects a word. On a button it would take the focus, and so close its menu.
  const isOnButton = event.target instanceof Element && event.target.closest("button") !== null;
  if (event.type === "click" || isOnButton || (firstTarget !== undefined && event.target !== firstTarget)) drop(event);
}

/**
 * Makes a double click, or a held Enter, act once anywhere in the window. A control cannot do this for itself: by the
 * second press, another card or a dialog may have taken its place.
 */
export function actOnce() {
  addEventListener("pointerdown", notePress, true);
  for (const type of ["pointerdown", "mousedown", "pointerup", "click"] as const) {
    addEventListener(type, dropIfRepeated, true);
  }
  addEventListener(
    "keydown",
    (event) => {
      const inText = event.target instanceof Element && event.target.closest("textarea, [contenteditable=true]");
      if (event.repeat && event.key === "Enter" && (!inText || event.ctrlKey || event.metaKey)) drop(event);
    },
    true,
  );
}
