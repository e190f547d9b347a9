// The page of `shunt replay`. Its address keeps the place, as in #move=3 or #move=3&replies=1.

function showReplay() {
  const player = new Player(/** @type {FilmData} */ (pageData()), (steps) => {
    const move = player.film.moves[steps];
    const replies = steps - player.stepOfMove(move);
    const place = `#move=${move}${replies > 0 ? `&replies=${replies}` : ""}`;
    if (place !== location.hash) history.replaceState(null, "", place);
  });
  const follow = () => {
    const fields = new URLSearchParams(location.hash.slice(1));
    const [move, replies] = ["move", "replies"].map(
      (name) => Math.floor(Number(fields.get(name))) || 0,
    );
    player.seek(player.stepOfMove(move) + replies, true);
  };
  document.body.append(html("h1", {}, document.title), player.element);
  document.onkeydown = (event) => player.press(event);
  // A key that is held down rests only now.
  document.onkeyup = () => player.frame === 0 && player.onRest(player.film.played);
  window.onhashchange = follow;
  follow();
}

showReplay();
