// Runs in the window. It finds things as a person does: by what is shown, or by their accessible name.
const [question, wanted] = arguments;

const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
const shown = (element) => element.getClientRects().length > 0 && getComputedStyle(element).visibility !== "hidden";
const topLayer = [...document.querySelectorAll("[role=dialog], [role=menu]")].findLast(shown) ?? document.body;
const all = (selector) => [...topLayer.querySelectorAll(selector)].filter((element) => shown(element) && !element.disabled);

function names(element) {
  const labels = [...(element.labels ?? [])].map((label) => label.innerText.trim().split("\n")[0]);
  return [element.getAttribute("aria-label"), ...labels, element.placeholder, element.innerText].map(tidy);
}

function named(selector) {
  const candidates = all(selector);
  const hasPart = (element) => [...element.querySelectorAll("*")].some((part) => tidy(part.innerText) === wanted);
  // The rail comes last, so that a screen's own "Tests" or "Data" is not mistaken for it.
  const ordered = [...candidates.filter((element) => !element.closest("nav")), ...candidates];
  return (
    ordered.find((element) => names(element).includes(wanted)) ??
    ordered.find(hasPart) ??
    ordered.find((element) => names(element).some((name) => name.includes(wanted)))
  );
}

// A click on a toast that is still sliding in would land beside it.
function isMoving(element) {
  const moves = (animation) => animation.playState === "running" && animation.effect.target.contains(element);
  return !!element.closest("[data-mounted=false]") || document.getAnimations().some(moves);
}

function inView(element) {
  if (element && isMoving(element)) return null;
  element?.scrollIntoView({ block: "nearest" });
  return element ?? null;
}

const CLICKABLE = "button, summary, input[type=checkbox], input[type=radio], [role=option], [role=treeitem], [role=menuitem], tr[aria-selected] > td";

switch (question) {
  case "clickable":
    return inView(named(CLICKABLE));
  case "field":
    return inView(named("input, textarea, select, [contenteditable=true], button[aria-haspopup=dialog]"));
  case "screen":
    return all("nav button").find((button) => tidy(button.innerText) === wanted) ?? null;
  case "element":
    return inView([...document.querySelectorAll(wanted)].find(shown));
  case "texts":
    return [...document.querySelectorAll(wanted)].filter(shown).map((element) => tidy(element.innerText));
  case "text":
    return tidy(document.body.innerText);
  case "editor":
    return all(".cm-content[contenteditable=true]")[0]?.cmTile.root.view.state.doc.toString() ?? null;
  case "point": {
    const view = all(".cm-content").at(-1)?.cmTile.root.view;
    const offset = view?.state.doc.toString().indexOf(wanted) ?? -1;
    if (offset < 0 || isMoving(view.dom)) return null;
    const [place, box] = [view.coordsAtPos(offset + 1), view.scrollDOM.getBoundingClientRect()];
    if (place && place.top >= box.top && place.bottom <= box.bottom) return [place.left, (place.top + place.bottom) / 2];
    view.dispatch({ effects: view.constructor.scrollIntoView(offset, { y: "center" }) });
    return null;
  }
  case "select": {
    const view = all(".cm-content[contenteditable=true]")[0]?.cmTile.root.view;
    const anchor = view?.state.doc.toString().indexOf(wanted) ?? -1;
    if (anchor < 0) return null;
    view.dispatch({ selection: { anchor, head: anchor + wanted.length }, scrollIntoView: true });
    view.focus();
    return true;
  }
}
