// Each address keeps its own elements for a while, so that Back finds them as they were left.

const SCREENS_KEPT = 20;

/** @type {Map<string, {element: HTMLElement, returnTo?: () => void}>} The one that is shown comes last. */
const screens = new Map();

/** Returns a function that puts the focus and the selected text back where they are now. */
function markSpot(scroll = Number.NaN) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0, isCollapsed } = getSelection() ?? {};
  return () => {
    focused.focus({ preventScroll: true });
    if (!isCollapsed && anchorNode?.isConnected && focusNode?.isConnected && getSelection()?.isCollapsed) {
      const within = (/** @type {Node} */ node, /** @type {number} */ offset) =>
        Math.min(offset, node.nodeValue?.length ?? node.childNodes.length);
      getSelection()?.setBaseAndExtent(
        anchorNode,
        within(anchorNode, anchorOffset),
        focusNode,
        within(focusNode, focusOffset),
      );
    }
    if (scroll >= 0) scrollTo(0, scroll);
  };
}

/** Returns what to call once the rest of the page is drawn too. @param {HTMLElement} main @param {string} key @param {Child} content @param {boolean} back whether Back or Forward led here */
export function showScreen(main, key, content, back) {
  const left = [...screens.values()].at(-1);
  const screen = screens.get(key) ?? { element: document.createElement("div") };
  // A row that changes its rank is moved, which takes the focus and the selection from it.
  let returnTo = markSpot();
  if (screen !== left) {
    if (left) left.returnTo = markSpot(scrollY);
    if (main.contains(document.activeElement)) main.focus({ preventScroll: true });
    main.replaceChildren(screen.element);
    returnTo = (back && screen.returnTo) || (() => scrollTo(0, 0));
    screens.delete(key);
    screens.set(key, screen);
  }
  preact.render(content, screen.element);
  for (const [oldKey, { element }] of [...screens].slice(0, -SCREENS_KEPT)) {
    preact.render(null, element);
    screens.delete(oldKey);
  }
  return returnTo;
}
