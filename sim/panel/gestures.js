// What a player's hands may do. Nothing that loses a game or a turn happens without a question.

let clock = null; // With the power off there is no clock and no game.
let game = null;
let controls = { rst: 0, wheels: 0, extended: 0, new_code: 0, mark: 0 };
let friendIsSetting = false;
let justHidden = false; // No wheel has turned since, so a MARK now may be half of a double press.
let setAside = null; // The player's own clock and game, while an example is shown in their place.
let note = ""; // Shown until the next move.

/** Do something if the player agrees. The first button, which has the focus, is the safe one. */
function ask(question, yes, action, no = "Cancel") {
  if (byId("question").open) return;
  [byId("question-text").textContent, byId("no").textContent, byId("yes").textContent] = [question, no, yes];
  byId("question").onsubmit = act((event) => event.submitter.id === "yes" && setTimeout(act(action)));
  byId("question").showModal();
}

/** Moving a control in the past starts a different future. */
function inThePresent(action) {
  if (!game?.hasFuture) return action();
  ask("This is the past. Moving a control here drops what came after it, guesses included.", "Drop it", () => {
    clock.set({});
    action();
  });
}

function move(changes) {
  note = "";
  if (clock) inThePresent(() => clock.set(changes));
  else controls = { ...controls, ...changes };
}

function switchOn(saved) {
  clock = new Clock(new Machine(wasm, { ...controls, new_code: 0, mark: 0 }));
  game = new Game(clock.machine);
  if (DESIGN.needsReset) {
    clock.pulse({ rst: 1 });
    clock.set({ rst: 0 });
  }
  if (saved) restore(saved, clock, game);
  else clock.tap("new_code");
}

function takeUpAgain() {
  if (setAside) [{ clock, game }, setAside] = [setAside, null];
}

function switchOff() {
  [clock, game, friendIsSetting, note] = [null, null, false, ""];
  controls = { ...controls, new_code: 0, mark: 0 };
  forget();
}

function offerToGiveUp() {
  ask(`A game is under way. Give up, and see the ${THING}?`, "Give up", () => game.giveUp(), "Keep playing");
}

function hideFriendsCode() {
  const code = asRead(positionsOf(controls.wheels));
  const isPossible = DICTIONARY ? DICTIONARY.playable.includes(written(code)) : Math.max(...code) < GAME.colours + controls.extended;
  note = isPossible ? "" : DICTIONARY ? "That is not in the dictionary." : "No code can hold that. Turn the wheels again.";
  if (!isPossible) return;
  clock.setCode(code);
  [game.deal.byFriend, friendIsSetting, justHidden] = [true, false, true];
  showLid(false);
}

function askIfMeant(doubt) {
  ask(`${doubt} The wheels are at ${namesOf(positionsOf(controls.wheels))}.`, "Press MARK", () => {
    justHidden = false;
    HANDS.press("mark");
    HANDS.release("mark");
  });
}

/** Whether a press can go straight to the machine. If not, this deals with it. */
function mayPress(button) {
  const guess = positionsOf(controls.wheels);
  const tap = () => clock.tap(button);
  if (game.hasFuture) inThePresent(() => mayPress(button) && tap());
  else if (friendIsSetting && button === "mark") hideFriendsCode();
  else if (button === "new_code" && game.isUnderWay && !friendIsSetting) offerToGiveUp();
  else if (button === "new_code" || game.isOver) return true;
  else if (DICTIONARY && !DICTIONARY.playable.includes(written(guess))) note = `${written(guess)} is not in the dictionary. It cost no turn.`;
  else if (justHidden) askIfMeant(`The ${THING} is hidden, and no wheel has been turned since.`);
  else if (game.doubtAbout(guess)) ask(`${game.doubtAbout(guess)} So this guess cannot win.`, "Play it all the same", tap);
  else return true;
  return false;
}

const HANDS = {
  turn(wheel, position) {
    justHidden = false;
    move({ wheels: contactsOf(positionsOf(controls.wheels).with(wheel, position)) });
  },
  toggle(extended = 1 - controls.extended) {
    if (extended !== controls.extended) move({ extended });
  },
  press(button) {
    note = "";
    if (!clock) return move({ [button]: 1 });
    if (!mayPress(button)) return;
    friendIsSetting = justHidden = false;
    clock.press(button);
  },
  mistyped() {
    askIfMeant(`Those keys did not spell one ${THING}.`);
  },
  release(button) {
    if (clock) clock.release(button);
    else move({ [button]: 0 });
  },
  power() {
    if (!clock) switchOn();
    else if (game.isUnderWay) ask(`Switching off loses the ${THING} and the game, as on the real box.`, "Switch off", switchOff);
    else switchOff();
  },
  friend() {
    note = "";
    if (game.hasFuture) inThePresent(HANDS.friend);
    else if (friendIsSetting) hideFriendsCode();
    else if (game.isUnderWay) offerToGiveUp();
    else friendIsSetting = true;
  },
  hint() {
    const { count, guess } = hintFor(game.rows, game.colours);
    const left = count === 1 ? `Just 1 ${THING} is` : `${count.toLocaleString("en")} ${THING}s are`;
    note = count ? `${left} still possible. Try ${namesOf(guess)}.` : "No code fits these marks, so the machine has marked wrongly.";
  },
  save() {
    const download = () => {
      const href = `data:text/plain;charset=utf-8,${encodeURIComponent(game.script)}`;
      Object.assign(document.createElement("a"), { href, download: "game.txt" }).click();
    };
    if (game.isOver) download();
    else ask(`The script has the ${THING} in it, so reading it gives the game away.`, "Save it", download);
  },
};
