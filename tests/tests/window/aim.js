// Runs in the window. WebDriver clicks a point, and the layout may shift under it: this makes such a click miss whole.
const [element, isDouble] = arguments;

if (!("aim" in window)) {
  window.addEventListener("mouseup", ({ clientX: x, clientY: y }) => (window.lastPress = { x, y, at: performance.now() }), true);
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const watch = (event) => {
      if (!window.aim || !event.isTrusted) return;
      window.aim.isPressed ||= type === "pointerdown";
      if (window.aim.element.contains(event.target)) return void window.aim.met.add(type);
      // The rest of a double click goes to whatever is under the pointer by then.
      if (window.aim.met.has(window.aim.isDouble ? "pointerdown" : "click")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    window.addEventListener(type, watch, true);
  }
}

// A click on the spot of the last one waits, since the window would take the two for a double click.
const isTooSoon = (press) => performance.now() - press.at < 600 && element.contains(document.elementFromPoint(press.x, press.y));
if (element && window.lastPress && isTooSoon(window.lastPress)) return null;

// Without an element, it tells whether the last click landed.
const last = window.aim;
window.aim = element && { element, isDouble, met: new Set() };
if (element || !last) return true;
const actsOnPress = last.isDouble || !last.element.isConnected || last.element.matches("[aria-haspopup=menu]");
return last.met.has("click") || (last.met.has("pointerdown") && actsOnPress) || null;
