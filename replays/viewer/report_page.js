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
    const game = report.replays.find(({ id }) => id === addressed("game"));
    if (viewer) viewer.pause();
    else scrolled = scrollY;
    const back = having(html("a", "back", "← Back to the report"), { href: "#report" });
    viewer = game ? new Viewer(game, `game=${game.id}&`, back) : null;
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
