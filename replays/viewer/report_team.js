// The panels that a team's logs open with: where its margin comes from, and whom it lost to.
"use strict";

/** @param {Team} team */
function marginSplitPanel({ parts, analysed }) {
  if (parts.length === 0) return null;
  const most = Math.max(...parts.map(({ value }) => Math.abs(value))) || 1;
  const rows = parts.map(({ heading, value, text }) => {
    const bar = html("span", value < 0 ? "bar lost" : "bar gained");
    bar.style.width = `${(50 * Math.abs(value)) / most}%`;
    return html("tr", "",
      html("th", "", spoken(heading)), html("td", "swing", bar), estimateCell(text));
  });
  return panel("margin-split", "Luck and mistakes",
    html("table", "rows", html("tbody", "", ...rows)),
    note(`Points a game. They add up to its margin in ${counted(analysed, "finished game")}.`));
}

/** @param {Team} team */
function victorsPanel({ name, lost_to: victors, lost_to_count: count }) {
  const items = victors.map(({ name: other, wins, draws, losses, margin_text: margin }) => {
    const isOneGame = wins + draws + losses === 1 && margin !== "-";
    return html("li", "", entrantName(other),
      html("span", "", isOneGame ? typeset(margin) : recordText({ wins, draws, losses })));
  });
  return count > 0 && panel("victors", `${name} lost to ${counted(count, "opponent")}`,
    html("ul", "", ...items),
    note("Each has the margin if they played once, or the W–D–L if they played more often.",
      count > victors.length && ` These are the ${victors.length} that it did worst against.`));
}
