// The page of `shunt replay`. Its address keeps the place, as in #move=3&replies=1 or
// #move=3&zoom=2.

function showReplay() {
  const player = new Player(/** @type {ReplayData} */ (pageData()), (steps) => {
    if (placeOf(steps) !== location.hash) history.replaceState(null, "", placeOf(steps));
  });
  const placeOf = (/** @type {number} */ steps) => {
    const move = player.replay.moves[steps];
    const replies = steps - player.stepOfMove(move);
    const { zoom } = player.drawing;
    return `#move=${move}${replies > 0 ? `&replies=${replies}` : ""}${zoom > 1 ? `&zoom=${zoom}` : ""}`;
  };
  const follow = () => {
    const fields = new URLSearchParams(location.hash.slice(1));
    const [move, replies, zoom] = ["move", "replies", "zoom"].map(
      (name) => Math.floor(Number(fields.get(name))) || 0,
    );
    player.setZoom(zoom);
    player.seek(player.stepOfMove(move) + replies, true);
  };
  document.body.append(html("h1", {}, document.title), player.element);
  document.onkeydown = (event) => player.press(event);
  // A key that is held down rests only now.
  document.addEventListener(
    "keyup",
    () => player.frame === 0 && player.onRest(player.replay.played),
  );
  // Browsers limit how often the address may change, so during play the place is saved on leaving.
  window.onpagehide = () =>
    sessionStorage.setItem(location.pathname, placeOf(player.replay.played));
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const saved = navigation?.type === "reload" && sessionStorage.getItem(location.pathname);
  if (saved) history.replaceState(null, "", saved);
  window.onhashchange = follow;
  follow();
}

showReplay();
