// The page of one game.
"use strict";

{
  const viewer = new Viewer(/** @type {Game} */ (pageData()), "", null);
  document.body.append(viewer.element);
  addEventListener("keydown", (event) => viewer.press(event));
  addEventListener("keyup", (event) => viewer.release(event));
  addEventListener("hashchange", () => viewer.followAddress());
  viewer.followAddress();
}
