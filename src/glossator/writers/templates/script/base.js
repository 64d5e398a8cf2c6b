"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Whether it stays on the screen while the page scrolls. */
const floats = (element) => ["sticky", "fixed"].includes(getComputedStyle(element).position);

/** How far down the screen the page is covered by the bar. */
const topOfScreen = () => parseFloat(getComputedStyle(document.querySelector("main")).scrollMarginTop);

function giveFocus(element, focusVisible) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true, focusVisible });
}

/** A click that neither opens another tab nor has been answered already. */
const isPlain = (click) => !(click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey);

if (matchMedia("(max-width: 56rem)").matches) all(".collapses").forEach((panel) => (panel.open = false));
