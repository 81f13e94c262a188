// The page of a run. It shows the report, or the game that the address names.
"use strict";

{
  const report = /** @type {Report} */ (pageData());
  const summary = reportView(report);
  const place = document.body.appendChild(html("div", ""));
  /** @type {Viewer | null} */
  let viewer = null;
  let scrolled = 0;

  const followAddress = () => {
    const wanted = { id: addressed("game"), part: addressed("part") };
    const game = location.hash.includes("game=") &&
      report.replays.find((each) => isSameGame(each, wanted));
    if (viewer) viewer.pause();
    else scrolled = scrollY;
    const back = having(html("a", "back", "← Back to the report"), { href: "#report" });
    viewer = game ? new Viewer(game, gameAddress(game), back) : null;
    fill(place, viewer ? viewer.element : summary);
    if (viewer) viewer.goTo(addressed("step"));
    else document.title = `Report on ${report.folder}`;
    scrollTo(0, viewer ? 0 : scrolled);
  };
  history.scrollRestoration = "manual";
  addEventListener("keydown", (event) => {
    if (viewer && event.key === "Escape") location.hash = "report";
    else if (viewer) viewer.press(event);
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}
