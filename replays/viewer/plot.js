// Scales, axes and shapes for charts.
"use strict";

/** @typedef {(value: number) => number} Scale */
/** @typedef {[number, number]} Pair */

/** @param {Pair} values @param {Pair} pixels @returns {Scale} */
function scale([low, high], [start, end]) {
  return (value) => start + ((end - start) * (value - low)) / (high - low || 1);
}

/**
 * Round numbers within a range.
 * @param {Pair} range @param {number} most
 */
function ticks([low, high], most) {
  const rough = (high - low || 1) / Math.max(most, 1);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= rough) || 10);
  const values = [];
  for (let i = Math.ceil(low / step); i * step <= high; i++) values.push(i * step);
  return values;
}

/** @param {number[]} values @param {number} slack a share of the range @returns {Pair} */
function extent(values, slack = 0) {
  const low = Math.min(...values);
  const high = Math.max(...values);
  return [low - slack * (high - low), high + slack * (high - low)];
}

/** @param {string} classes @param {Pair[]} points */
function path(classes, points) {
  const d = points.map(([x, y], i) => `${i ? "L" : "M"}${x.toFixed(1)},${y.toFixed(1)}`).join("");
  return svg("path", { class: classes, d });
}

/** @param {string} classes @param {Pair} across @param {Pair} down @param {Child[]} children */
function box(classes, across, down, ...children) {
  const [x, right] = extent(across);
  const [y, bottom] = extent(down);
  return svg("rect", { class: classes, x, y, width: right - x, height: bottom - y }, ...children);
}

/** @param {string} classes @param {number} x @param {number} y @param {string} text */
function caption(classes, x, y, text) {
  return svg("text", { class: classes, x, y }, text);
}

/** @param {string} text */
function tooltip(text) {
  return svg("title", {}, text);
}

/**
 * Level lines, each labelled on its left.
 * @param {number[]} values @param {Scale} y @param {Pair} across
 * @param {(value: number) => string} word
 */
function levelLines(values, y, [left, right], word) {
  return values.flatMap((value) => [
    path(value === 0 ? "axis" : "grid", [[left, y(value)], [right, y(value)]]),
    caption("end", left - 6, y(value), word(value)),
  ]);
}

/**
 * Upright lines, each labelled below.
 * @param {number[]} values @param {Scale} x @param {Pair} down
 * @param {(value: number) => string} word
 */
function uprightLines(values, x, [top, bottom], word) {
  return values.flatMap((value) => [
    path(value === 0 ? "axis" : "grid", [[x(value), top], [x(value), bottom]]),
    caption("middle", x(value), bottom + 12, word(value)),
  ]);
}

/**
 * A chart is drawn again whenever its width changes, so that its text keeps one size.
 * @param {string} description
 * @param {number} height
 * @param {(width: number) => Child[]} draw
 */
function chart(description, height, draw) {
  const picture = svg("svg", { width: "100%", height, role: "img", "aria-label": description });
  const element = html("div", "chart", picture);
  const redraw = () => fill(picture, ...(element.clientWidth ? draw(element.clientWidth) : []));
  new ResizeObserver(redraw).observe(element);
  return { element, redraw };
}

/** @param {[string, Child][]} entries the classes of a line, and what it stands for */
function legend(entries) {
  const sample = (/** @type {string} */ classes) =>
    svg("svg", { width: 24, height: 10 }, path(classes, [[1, 5], [23, 5]]));
  const items = entries.map(([classes, text]) => html("li", "", sample(classes), text));
  return html("ul", "legend", ...items);
}
