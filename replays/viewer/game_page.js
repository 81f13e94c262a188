// The page of one game.
"use strict";

{
  const viewer = new Viewer(/** @type {Game} */ (pageData()), "", null);
  const followAddress = () => viewer.goTo(addressed("step"));
  document.body.append(viewer.element);
  addEventListener("keydown", (event) => viewer.press(event));
  addEventListener("hashchange", followAddress);
  followAddress();
}
