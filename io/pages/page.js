"use strict";
// What both pages use. Text enters the page only as text nodes, never as markup.
/* exported html, svg, pageData, colourOf, shapeOf, legend, note */

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} text */
function note(text) {
  return html("p", { class: "note" }, text);
}

/** @returns {unknown} */
function pageData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

// Okabe and Ito's palette for colour-blind readers, and three more. Each also has its own shape.
const COLOURS = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#f0e442",
  "#8c8c8c",
  "#6f4bb8",
  "#a87c4f",
];

// Paths that fit the square from -1 to 1.
const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M-.88-.88H.88V.88H-.88Z",
  "M0-1.1L1.1 0L0 1.1L-1.1 0Z",
  "M0-1.05L1.05 .9H-1.05Z",
  "M-.5-1H.5L1.05 0L.5 1H-.5L-1.05 0Z",
  "M0 1.05L1.05-.9H-1.05Z",
  "M-.5-1H.5V-.5H1V.5H.5V1H-.5V.5H-1V-.5H-.5Z",
  "M-1-.62H1V.62H-1Z",
  "M-.62-1H.62V1H-.62Z",
  "M0-1.05L1-.2V.95H-1V-.2Z",
];

/** @param {number} index */
function colourOf(index) {
  return COLOURS[index % COLOURS.length];
}

/** @param {number} index */
function shapeOf(index) {
  return SHAPES[index % SHAPES.length];
}

/** @param {[number, string][]} entries A colour's index and its label. */
function legend(entries) {
  const items = entries.map(([index, label]) => {
    const mark = svg("path", { d: shapeOf(index), fill: colourOf(index) });
    return html("li", {}, svg("svg", { viewBox: "-1.2 -1.2 2.4 2.4" }, mark), label);
  });
  return html("ul", { class: "legend" }, ...items);
}
