// What the page says in words.

const THING = DESIGN.secretIsCalled;

function introduce() {
  const meanings = GAME.marks.map((kind) => `A ${kind} is for ${DESIGN.meanings[kind]}.`).join(" ");
  fill(byId("intro"), `The box has hidden ${DESIGN.description}. Set the wheels and press MARK. ${meanings}`);
  fill(byId("keys"), `Or type a guess, such as ${DESIGN.example}, and press <kbd>Enter</kbd>.`);
}

/** The line under the box, which screen readers announce. */
function statusOf(clock, game) {
  if (!clock) return "The power is off.";
  const { sample, cycle, horizon } = clock.machine;
  const time = cycle < horizon ? "This is the past. " : "";
  if (clock.paused) {
    const waiting = sample.racing ? " The counters will race when it runs." : sample.busy ? " A marking is under way." : "";
    return `${time}The clock is stopped.${waiting || ` ${stateOfPlay(game)}`}`;
  }
  if (sample.racing) return `${time}The counters are racing. Let go to stop them.`;
  return time + (sample.busy ? "Marking…" : stateOfPlay(game));
}

function stateOfPlay(game) {
  const { rows, latest, deal, machine: { sample } } = game;
  const moved = deal.extended === sample.extended ? "" : " The toggle counts from the next NEW CODE.";
  const last = rows.at(-1);
  if (latest?.spoilt) return `A wheel moved during that marking, so its ${markInWords(latest.mark)} is of no one guess. It cost no turn.`;

  const isOnBoard = latest && sameCode(asRead(latest.guess), asRead(last?.guess ?? []));
  const heading = isOnBoard ? `Guess ${rows.length}` : "After the game";
  const mark = latest ? `${heading}: ${namesOf(latest.guess)}. <b>${markInWords(latest.mark)}.</b> ` : "";
  if (game.isOver) {
    const ending = "givenUp" in deal ? "The" : "Out of guesses: the";
    const result = rows.some(wins) ? "You broke the code!" : `${ending} ${THING} was ${namesOf(codeOf(sample))}.`;
    return `${mark}${result} Press NEW CODE to play again.`;
  }
  if (latest) return mark + moved;
  const colours = COLOURS.slice(0, game.colours).map((colour) => colour.name).join(", ");
  const hidden = deal.byFriend ? `Your friend's ${THING} is hidden.` : `A ${THING} is hidden.`;
  return DESIGN.isNumbered ? `${hidden} It may repeat any of ${colours}.${moved}` : hidden;
}

/** A word about any wheel that is at an odd position. */
function noteOn(positions, game) {
  const wheel = positions.findIndex((position) => position >= 2 ** GAME.bits);
  const twin = wheel < 0 ? "" : `${positions[wheel]} reads as ${asRead(positions)[wheel]}: as on the original, the 8 contact is not wired.`;
  return game?.doubtAbout(positions) || twin;
}
