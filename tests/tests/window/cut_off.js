// Runs in the window. It lists what its container clips, and would not show by scrolling.
const SLACK = 2;
const AXES = [
  { overflow: "overflowX", from: "left", to: "right" },
  { overflow: "overflowY", from: "top", to: "bottom" },
];

function isClipped(element, { overflow, from, to }) {
  const own = element.getBoundingClientRect();
  const leaves = (box) => own[from] < box[from] - SLACK || own[to] > box[to] + SLACK;
  for (let parent = element.parentElement; parent; parent = parent.parentElement) {
    const style = getComputedStyle(parent);
    // Sideways, only a table or code is expected to scroll.
    const scrolls = /auto|scroll/.test(style[overflow]) && (from === "top" || parent.matches(":has(> table), .cm-scroller"));
    if (scrolls || style.textOverflow === "ellipsis") return false;
    if (style[overflow] !== "visible" && leaves(parent.getBoundingClientRect())) return true;
    if (style.position === "fixed") break;
  }
  return leaves({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
}

const overflows = (element) =>
  element.matches("button, h2") && element.scrollWidth > element.clientWidth + SLACK && getComputedStyle(element).textOverflow !== "ellipsis";

return [...document.querySelectorAll("button, input, select, textarea, h2, h3, [data-tone]")]
  .filter((element) => element.getClientRects().length > 0 && !element.closest(".visually-hidden, [data-sonner-toaster]"))
  .filter((element) => overflows(element) || AXES.some((axis) => isClipped(element, axis)))
  .map((element) => `${element.localName} ${element.getAttribute("aria-label") ?? element.innerText}`);
